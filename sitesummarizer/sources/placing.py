"""Where a folder stands on the web: by the user's word, by its name, or by what its first page says."""

import logging
import os
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.extraction.limits import Limits, PageTooComplexError
from sitesummarizer.models.extraction.metadata import stated_addresses
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.records.urls import NO_PUBLIC_ADDRESS, folder_of, origin, path_of, resolve, site_of
from sitesummarizer.models.wording import count
from sitesummarizer.naming import is_host
from sitesummarizer.sources.page_files import HTML_SUFFIXES, INDEX_NAMES, Mount, is_file_within

logger = logging.getLogger(__name__)

# wget writes a port as :8000 (+8000 on Windows), and HTTrack as _8000.
_HOST_AND_PORT = re.compile(r"([a-z0-9.-]+)(?:[:+_](\d{1,5}))?", re.IGNORECASE)
_MIRRORED_FROM = re.compile(r"<!-- Mirrored from ([^\s/]+)")  # HTTrack's
_FILES_THAT_NAME_THE_HOST = {
    "CNAME": re.compile(r"\A\s*([\w.-]+\.\w+)\s*\Z"),
    "sitemap.xml": re.compile(r"<loc>\s*(https?://[^/<\s]+)"),
    "robots.txt": re.compile(r"(?im)^sitemap:\s*(https?://[^/\s]+)"),
}
_DISALLOWED = re.compile(r"(?im)^disallow:[ \t]*/([^\s*#]+/)")  # a folder
_MOST_BYTES = 1024 * 1024  # of a file that is read for clues
_MOST_LINKS = 100  # tried against each possible place
_DEEPEST_PLACE = 3  # folders, as in /project/en/latest/
_NOWHERE = "/-/-/-/-/-/-/-/"  # a page read as if it stood here keeps its relative links apart from the others


@dataclass
class Place:
    mounts: list[Mount]  # the site's own first, then a mirror's other hosts
    start: str
    is_mirror: bool  # the folder is named after the host, as a mirroring program names it
    former_origin: str | None = None  # which the pages' links name in place of the public one


def place_folder(top: Path, files: list[Path], url: str) -> Place:
    """`files` are the folder's pages, and there is at least one. `url` is empty if the user gave none."""
    hosts = _mirrored_hosts(top, files)
    named = [root for root, host in hosts.items() if url and site_of(host) == site_of(url)]
    root = next(iter(named or hosts), top)
    files = [file for file in files if file.is_relative_to(root)]
    first = _first_page(files, root)
    whole = Path(os.path.commonpath([file.parent for file in files]))  # the deepest folder that has every page
    clues = _Clues.of(first, root)
    host = hosts.get(root) or _origin_named(root.name)
    stated = clues.origins[0] if clues.origins else None
    if host and (root in hosts or not stated):
        # The folder's name has no scheme, so the pages' own spelling of that host is better.
        stated = next((each for each in clues.origins if site_of(each) == site_of(host)), host)
    is_mirror = bool(host and site_of(host) == site_of(url or stated or host))

    if url:
        mount = _mount_at(url, root, whole, clues, is_mirror=is_mirror)
        _refuse_wrong_place(url, mount, root, clues)
    else:
        folders = [_folder_holding(first, root)] if root in hosts else _possible_folders(first, root, clues)
        mounts = [_aligned(root, first, (stated or NO_PUBLIC_ADDRESS) + folder) for folder in folders]
        mount = max(mounts, key=lambda mount: (clues.links_that_work(mount), whole.is_relative_to(mount.root)))
    if left_out := sum(not file.is_relative_to(mount.root) for file in files):
        part = mount.root.relative_to(top).as_posix()
        logger.warning(
            "The links show %s/ to be the site, so %s outside it went unread.", part, count(left_out, "page")
        )
    others = [Mount(other, host + "/") for other, host in hosts.items() if other != root]
    former = stated if stated and site_of(stated) != site_of(mount.base) else None
    return Place([mount, *others], url if url and mount.file(url) else mount.address(first), is_mirror, former)


def is_a_site(top: Path, files: list[Path]) -> bool:
    """Whether the first page links to another, as a note that lies beside other things does not."""
    place = place_folder(top, files, "")
    mount = place.mounts[0]
    first = mount.file(place.start)
    links = (first and _links(_opening(first, top), place.start)) or []
    return not (set(files) - {first}).isdisjoint(
        mount.file(url) for url in links if site_of(url) == site_of(mount.base)
    )


@dataclass
class _Clues:
    """What a folder's first page, and the files beside it, say about its address."""

    page: Path
    origins: list[str] = field(default_factory=list)  # the most trusted first
    own_paths: list[str] = field(default_factory=list)  # that the page gives for itself
    link_paths: list[str] = field(default_factory=list)  # of its links that are spelt from the site's root
    relative_links: int = 0  # which work wherever it stands

    @classmethod
    def of(cls, page: Path, root: Path) -> "_Clues":
        html, here = _opening(page, root), NO_PUBLIC_ADDRESS + _NOWHERE
        if (links := _links(html, here)) is None:
            return cls(page)  # the crawl will say so
        own = [url for text in stated_addresses(html) if (url := resolve(here, text)) and "/-/" not in url]
        hosts = _MIRRORED_FROM.findall(html)[:1]
        for name, pattern in _FILES_THAT_NAME_THE_HOST.items():
            hosts += pattern.findall(_opening(page.with_name(name), root))[:1]
        named = [resolve("", host if "://" in host else _with_scheme(host)) for host in hosts]
        origins = [origin(url) for url in (*own, *named) if url and origin(url) != NO_PUBLIC_ADDRESS]
        sites = {site_of(url) for url in (here, *origins)}
        paths = dict.fromkeys(path_of(url) for url in links if site_of(url) in sites and "/-/" not in url)
        relative = {url for url in links if "/-/" in url}
        return cls(page, origins, list(map(path_of, own)), list(paths)[:_MOST_LINKS], len(relative))

    def links_that_work(self, mount: Mount) -> int:
        """Wherever the page is put, a link to that place leads to it. So only links to other files count."""
        return sum(mount.file(origin(mount.base) + path) not in (None, self.page) for path in self.link_paths)


def _mount_at(url: str, root: Path, whole: Path, clues: _Clues, *, is_mirror: bool) -> Mount:
    """The address is the folder's own, unless the links show that it names a page further down."""
    path = path_of(url)
    folder = folder_of(path) if path.lower().endswith(("/", *HTML_SUFFIXES)) else path + "/"
    above = _folders_above(folder)
    mounts = [Mount(root, origin(url) + each) for each in (above if is_mirror else reversed(above))]
    starts = {mount: file for mount in mounts if (file := mount.file(url))}
    if not starts:
        # No page is at the address. All of them stay in place, unless the links fit a part of the folder better.
        base = origin(url) + folder
        aligned = _aligned(root, clues.page, base)
        mounts = [aligned] * whole.is_relative_to(aligned.root) + [Mount(whole, base), Mount(root, base), aligned]
        if is_mirror and (in_place := Mount(root, origin(url) + "/")).address(clues.page).startswith(base):
            mounts.insert(0, in_place)
        return max(mounts, key=clues.links_that_work)
    if len(starts) == 1:
        return next(iter(starts))
    return max(starts, key=lambda mount: _Clues.of(starts[mount], root).links_that_work(mount))


def _refuse_wrong_place(url: str, mount: Mount, root: Path, clues: _Clues) -> None:
    """With every link leading astray, the audit would call each page an orphan."""
    if clues.links_that_work(mount):
        return
    folders = _possible_folders(clues.page, root, clues)
    best = max((_aligned(root, clues.page, origin(url) + folder) for folder in folders), key=clues.links_that_work)
    if clues.links_that_work(best) > max(1, clues.relative_links, len(clues.link_paths) / 2):
        raise InputError(
            f"url: the folder's links are written for {best.base}, and none works at {url}; "
            "give that address, or build the site for this one"
        )


def _possible_folders(first: Path, root: Path, clues: _Clues) -> list[str]:
    """Where the first page may be published, the likeliest first."""
    stated = [folder_of(path) for path in clues.own_paths]
    # A home page may name another page of the folder as its canonical, such as /en/.
    here = Mount(first.parent, NO_PUBLIC_ADDRESS + "/")
    stated = [folder for folder in stated if here.file(NO_PUBLIC_ADDRESS + folder) in (None, first)]
    linked = [folder for path in clues.link_paths for folder in _folders_above(path)[: _DEEPEST_PLACE + 1]]
    shared = [folder for folder in linked if linked.count(folder) > len(clues.link_paths) / 2]
    return list(dict.fromkeys([*stated, _folder_holding(first, root), "/", *shared]))


def _aligned(root: Path, first: Path, base: str) -> Mount:
    """Puts the first page's folder at `base`, with as much of what lies above it as the address has room for."""
    folder = first.parent
    while folder != root and path_of(base) != "/":
        above = Mount(folder.parent, folder_of(base[:-1]))
        if not above.address(first).startswith(base):
            break
        folder, base = above.root, above.base
    return Mount(folder, base)


def _mirrored_hosts(top: Path, files: list[Path]) -> dict[Path, str]:
    """wget and HTTrack make a folder for each host. Each is given with its origin, the largest first."""
    # HTTrack adds an index page of its own.
    if any(file.parent == top for file in files) and not any(top.glob("hts-*")):
        return {}
    pages: dict[str, int] = {}
    for file in files:
        if file.parent != top:
            name = file.relative_to(top).parts[0]
            pages[name] = pages.get(name, 0) + 1
    names = sorted(pages, key=lambda name: (-pages[name], name))
    return {top / name: host for name in names if (host := _origin_named(name))}


def _origin_named(name: str) -> str | None:
    if not (match := _HOST_AND_PORT.fullmatch(name)) or not is_host(match[1]):
        return None
    host, port = match[1].lower(), match[2]
    url = resolve("", _with_scheme(f"{host}:{port}" if port else host))
    return origin(url) if url else None


def _with_scheme(host: str) -> str:
    is_for_trials = ":" in host or host == "localhost" or host.replace(".", "").isdigit()
    return f"{'http' if is_for_trials else 'https'}://{host}"


def _first_page(files: list[Path], root: Path) -> Path:
    """The highest page; of those an index, and of those the largest section's. A section kept private comes last."""
    banned = tuple(_DISALLOWED.findall(_opening(root / "robots.txt", root)))
    sizes = Counter(file.relative_to(root).parts[0] for file in files)

    def order(file: Path) -> tuple[bool, int, bool, bool, int, Path]:
        parts = file.relative_to(root).parts
        is_banned, is_a_draft = "/".join(parts).startswith(banned), parts[0].startswith("_")
        return is_banned, len(parts), file.name not in INDEX_NAMES, is_a_draft, -sizes[parts[0]], file

    ordered = sorted(files, key=order)
    # 404.html is no start, and nor is a search engine's proof of ownership, which has no link.
    likely = (
        file
        for file in ordered
        if file.name in INDEX_NAMES or (not file.stem.isdigit() and "href" in _opening(file, root).lower())
    )
    return next(likely, min(ordered, key=lambda file: file.stem.isdigit()))


def _folder_holding(file: Path, root: Path) -> str:
    return folder_of(path_of(Mount(root, NO_PUBLIC_ADDRESS + "/").address(file)))


def _folders_above(path: str) -> list[str]:
    """/a/b/c gives /, /a/ and /a/b/."""
    return [path[: slash.end()] for slash in re.finditer("/", path)]


def _links(html: str, url: str) -> list[str] | None:
    """None for a page that is past the parser's limits."""
    try:
        return [link.url for link in parse_html(html, url, Limits()).links]
    except PageTooComplexError:
        return None


def _opening(file: Path, root: Path) -> str:
    try:
        if is_file_within(file, root):
            with file.open("rb") as stream:
                return stream.read(_MOST_BYTES).decode("utf-8-sig", errors="replace")
    except OSError:
        pass  # a clue the less; if it is a page, the crawl will say why it cannot be read
    return ""
