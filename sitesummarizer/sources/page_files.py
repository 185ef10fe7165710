"""Which files of a folder are pages, and which file an address names."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from urllib.parse import quote, unquote_to_bytes

from w3lib.encoding import html_to_unicode

from sitesummarizer.models.records.urls import path_of

HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
# A mirror keeps the names of a server's scripts, with the HTML that they wrote inside.
SCRIPT_SUFFIXES = (".php", ".asp", ".aspx", ".jsp", ".cfm", ".cgi", ".do")
INDEX_NAMES = ("index.html", "index.htm", "index.xhtml", "index.shtml", "index.php", "default.html", "default.htm")
_TOOLS_FOLDERS = ("node_modules", "hts-cache", "__MACOSX")
_OPENS_AS_HTML = re.compile(
    rb"(?:\xef\xbb\xbf|\s|<\?xml[^>]*>|<!--.*?-->)*+<(?:!doctype\s+html|html|head|body|title|meta)\b",
    re.IGNORECASE | re.DOTALL,
)
_START_OF_QUERY = re.compile(r"\?|@(?=[\w%-]+=)")  # wget writes @ on Windows
OUR_OWN_REPORT = b'<meta name="generator" content="sitesummarizer'
SNIFFED = 1024  # bytes, about what browsers look at
_NEEDS_NO_ESCAPE = "/!$&'()*+,;=:@~"


@dataclass(frozen=True)
class Mount:
    """A folder, at the address under which it is published."""

    root: Path  # with no symbolic link in it
    base: str  # ends in a slash

    def covers(self, url: str) -> bool:
        return (path_of(url) + "/").startswith(path_of(self.base))

    def hides(self, url: str) -> bool:
        return any(map(is_hidden, re.split(r"[/\\]", self._name(url))))

    def file(self, url: str) -> Path | None:
        """As static hosts have it: /a is the file a, a/index.html or a.html. wget keeps the query in the name."""
        if not self.covers(url) or self.hides(url):
            return None
        name = self._name(url)
        bare = name.rstrip("/")
        indexes = [f"{bare}/{index}".lstrip("/") for index in INDEX_NAMES]
        names = [name, *indexes, bare, f"{bare}.html", f"{bare}.htm"]
        if query := url.partition("?")[2]:
            stem = name if name and name == bare else indexes[0]
            spellings = (query, _decoded(query).replace("/", "%2F"))
            names[:0] = map("".join, product([stem], "?@", spellings, ("", ".html")))
        return next(filter(None, (self._own_file(name) for name in names if name and name[-1] != "/")), None)

    def address(self, file: Path) -> str:
        folder, slash, _ = file.relative_to(self.root).as_posix().rpartition("/")
        last, query = name_and_query(file.name)
        name, mark = folder + slash + last, "?" if query else ""
        if last == "index.html" or (last in INDEX_NAMES and self.file(self.base + _encoded(folder + slash)) == file):
            name = folder + slash
        return self.base + _encoded(name) + mark + _encoded(query.removesuffix(".html"), also="%?")

    def text(self, name: str) -> str:
        """Of a file of settings, or nothing if there is none. Raises OSError."""
        file = self._own_file(name)
        return html_to_unicode("text/plain; charset=utf-8", file.read_bytes())[1] if file else ""

    def _name(self, url: str) -> str:
        return _decoded(path_of(url)[len(path_of(self.base)) :])

    def _own_file(self, name: str) -> Path | None:
        file = f"{self.root}/{name}"  # most names are not there, and making a Path costs more than looking
        return Path(file) if is_file_within(file, self.root) else None


def is_hidden(name: str) -> bool:
    """Most hosts do not serve a file or folder whose name starts with a dot."""
    return name.startswith(".") and name != ".well-known"


def name_and_query(file_name: str) -> tuple[str, str]:
    name, *query = _START_OF_QUERY.split(file_name, maxsplit=1)
    return name, "".join(query)


def is_file_within(file: Path | str, root: Path) -> bool:
    """Neither `..` nor a symbolic link may lead out. A pipe or a device is no file, and might never end."""
    return os.path.isfile(file) and Path(os.path.realpath(file)).is_relative_to(root)  # noqa: PTH113  it never raises


def files_in(root: Path, is_wanted: Callable[[str], bool]) -> Iterator[Path]:
    """By their names in lower case. Neither hidden files nor those of tools are listed."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not is_hidden(name) and name not in _TOOLS_FOLDERS]
        yield from (Path(folder, name) for name in names if not is_hidden(name) and is_wanted(name.lower()))


def page_files(root: Path) -> Iterator[Path]:
    """A symbolic link is another name for a page, or leads out of the folder, so none is listed."""
    for file in files_in(root, _may_be_a_page):
        if os.path.isfile(file) and not file.is_symlink() and is_page(file):  # noqa: PTH113  it never raises
            yield file


def is_page(file: Path) -> bool:
    if file.name.lower().endswith(HTML_SUFFIXES):
        return True
    try:
        with file.open("rb") as stream:
            return opens_as_html(stream.read(SNIFFED))
    except OSError:
        return False


def opens_as_html(content: bytes) -> bool:
    return bool(_OPENS_AS_HTML.match(content[:SNIFFED]))


def _may_be_a_page(name: str) -> bool:
    """So that pictures are not opened, and backups such as wget's about.html.orig are not taken for pages."""
    if name.endswith(HTML_SUFFIXES):
        return True
    stem = name_and_query(name)[0]
    return not name.endswith((".orig", "~")) and ("." not in stem or stem.endswith(HTML_SUFFIXES + SCRIPT_SUFFIXES))


def _decoded(text: str) -> str:
    return unquote_to_bytes(text).decode(errors="surrogateescape")


def _encoded(text: str, also: str = "") -> str:
    return quote(text, safe=_NEEDS_NO_ESCAPE + also, errors="surrogateescape")
