"""The lists of sites, their copies, and the categories that their authors gave the pages."""

import io
import posixpath
import re
import subprocess
import tarfile
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urljoin

from parsel import Selector

from benchmarks.manuals import read_pages
from benchmarks.serving import file_name

LISTS = {name: Path(__file__).with_name(f"{name}.toml") for name in ("tuned", "untuned")}
_SMALLEST_CATEGORY = 3  # pages
_NOINDEX = re.compile(rb"<meta[^>]*noindex[^>]*>")


@dataclass(frozen=True)
class Site:
    """An entry of a list. docs/benchmarks.md describes the keys."""

    name: str
    kind: str
    repository: str
    commit: str
    lead: str
    folder: str = ""
    start: str = ""
    address: str = ""
    pages: str = ""
    category: str = ""
    links: str = ""
    ignore: list[str] = field(default_factory=list)

    def fetch(self, copies: Path) -> None:
        with tempfile.TemporaryDirectory() as git_dir:
            remote = f"https://github.com/{self.repository}.git"
            subprocess.run(["git", "init", "--quiet", "--bare", git_dir], check=True)
            subprocess.run(["git", "--git-dir", git_dir, "fetch", "-q", "--depth=1", remote, self.commit], check=True)
            self.unpack(Path(git_dir), copies)

    def unpack(self, git_dir: Path, copies: Path) -> None:
        """Only plain HTML files are kept. The copy gets its name once it is whole."""
        command = ["git", "--git-dir", str(git_dir), "archive", self.commit, posixpath.join(self.folder, "*.html")]
        archive = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        copies.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=copies) as work, tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(Path(work, "files"), [member for member in tar if member.isfile()], filter="data")
            Path(work, "files").rename(copies / self.name)

    def read(self, copies: Path) -> dict[str, bytes]:
        """The pages by file name."""
        folder = copies / self.name / self.folder
        pages = read_pages(folder)
        if file_name(self.start) not in pages:
            raise FileNotFoundError(f"{folder} has no {file_name(self.start)}. Run `fetch` first.")
        # A copy that was saved from a staging server says noindex throughout, and would get no summary.
        if _NOINDEX.search(pages[file_name(self.start)]):
            return {name: _NOINDEX.sub(b"", html) for name, html in pages.items()}
        return pages

    def moved(self, pages: Mapping[str, bytes], url: str) -> dict[str, bytes]:
        """The pages, with the site's own address changed to `url`, so that its absolute links stay on the copy."""
        if not self.address:
            return dict(pages)
        slash = r"\\?/"  # JSON-LD may escape it
        host, _, folder = self.address.partition("/")
        starts = [rf"(?:https?:{slash}{slash}|//)(?:www\.)?{re.escape(self.address).replace('/', slash)}"] * bool(host)
        starts += [rf"""(?<=["'])/{re.escape(folder)}"""] * bool(folder)
        own = re.compile(rf"(?:{'|'.join(starts)})(?![\w.-])(?:{slash})?".encode())
        return {name: own.sub(url.encode(), html) for name, html in pages.items()}

    def categories(self, pages: Mapping[str, bytes]) -> dict[str, str]:
        """File name -> the first category that the authors give that page."""
        found: dict[str, str] = {}
        for name, category in self._filings(pages):
            category = " ".join(category.split())
            if name in pages and category and category not in self.ignore:
                found.setdefault(name, category)
        sizes = Counter(found.values())
        return {name: category for name, category in found.items() if sizes[category] >= _SMALLEST_CATEGORY}

    def _filings(self, pages: Mapping[str, bytes]) -> Iterator[tuple[str, str]]:
        for name, html in pages.items():
            if not (self.pages or self.category) or not (match := re.match(self.pages, name)):
                continue
            if not self.links:
                yield from ((name, each) for each in self._named(match, parsed(html) if self.category else None))
                continue
            for link in parsed(html).xpath(self.links):
                target = file_name(urljoin(f"/{name}", link.attrib["href"]), pages)
                yield from ((target, each) for each in self._named(match, link))

    def _named(self, address: re.Match[str], node: Selector | None) -> list[str]:
        return node.xpath(self.category).getall() if node is not None and self.category else [address[1]]


def parsed(html: bytes) -> Selector:
    return Selector(html.decode(errors="replace"), type="html")


def load(which: str) -> dict[str, Site]:
    """`which` is the name of one of our lists, or the path of another."""
    entries = tomllib.loads(LISTS.get(which, Path(which)).read_text("utf-8"))["sites"]
    return {name: Site(name, **entry) for name, entry in entries.items()}
