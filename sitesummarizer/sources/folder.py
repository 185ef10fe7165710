"""A site's build folder or a mirror of it, served as a static host would serve it."""

import mimetypes
import os
import re
from collections import Counter
from pathlib import Path
from urllib.parse import quote, urljoin

from scrapy import Request
from scrapy.exceptions import DownloadCancelledError
from scrapy.http import Response

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.crawl import NOT_ARCHIVED, NOT_HTML, OUTSIDE_FOLDER, PRIVATE_AREA
from sitesummarizer.models.records.urls import NO_PUBLIC_ADDRESS, origin, page_key, path_of, resolve, site_of
from sitesummarizer.sources.hosting import Hosting
from sitesummarizer.sources.page_files import (
    HTML_SUFFIXES,
    INDEX_NAMES,
    OUR_OWN_REPORT,
    SCRIPT_SUFFIXES,
    SNIFFED,
    Mount,
    is_page,
    name_and_query,
)
from sitesummarizer.sources.placing import place_folder
from sitesummarizer.sources.source import Source, make_response, redirect
from sitesummarizer.web.outcome import RefusedError
from sitesummarizer.web.responses import REDIRECTS

HIDDEN = "hidden file, which hosts do not serve"
# A mirror saves /feed/ and /wp-json/ as index.html too.
_FEED_OR_DATA = re.compile(rb"""(?:\xef\xbb\xbf|\s|<\?[^>]*>|<!--[^>]*>)*+(?:<(?:rss|feed|urlset|rdf:RDF)\b|\[?\{")""")
# wget's --convert-links turns a link to post?id=7 into one to the file post%3Fid=7.html.
_CONVERTED_QUERY = re.compile(rb"""(href=["'][^"'?<>]*?)(?:%3F|(?:@|%40)(?=[\w-]+=))([^"'#<>]*?)(?:\.html)?(?=["'#])""")
_STATED_ADDRESS = re.compile(rb"""(?:og:url["'] content=["']|<!-- Mirrored from )([^"'\s>]+)""")  # or HTTrack's note
_CANONICAL = re.compile(rb"""<link\s(?=[^<>]*?rel=["']?canonical)[^<>]*?href=["']?([^"'\s<>]+)""", re.IGNORECASE)


class Folder(Source):
    is_a_folder = True

    def __init__(self, top: Path, files: list[Path], url: str) -> None:
        """`files` are its pages, as `page_files` lists them."""
        super().__init__()
        place = place_folder(top, files, url)
        self.start = place.start
        self._mounts = {site_of(mount.base): mount for mount in reversed(place.mounts)}
        self._own = place.mounts[0]
        self._is_mirror = place.is_mirror
        self._former_origin = place.former_origin
        try:
            self._hosting = Hosting(self._own.text("_redirects"), self._own.text("_headers"))
            self._in_robots = set(re.findall(r"/[^\s$*#]*", self._own.text("robots.txt")))
        except OSError as error:  # they may say which pages are private
            raise InputError(f"cannot read {Path(error.filename).name}: {error.strerror}") from None
        if not self._own.file(self._own.base) and self.start != url:
            home = self._hosting.redirect(self._own.base, has_file=False)
            if home and site_of(home.target) == site_of(self.start) and self._own.file(home.target):
                self.start = home.target if home.status in REDIRECTS else self._own.base
        self._unserved = set(files)
        self._addresses: dict[Path, str] = {}  # of the pages served, each under one of its spellings
        self._has_queries = any(name_and_query(file.name)[1] for file in files)
        self._spellings: Counter[bool] = Counter()  # whether links to about.html leave out the suffix

    @property
    def has_public_address(self) -> bool:
        return origin(self.start) != NO_PUBLIC_ADDRESS

    @property
    def file_address(self) -> str:
        """Where there is no public address, what a browser can open in place of `base_path`."""
        return self._own.root.as_uri() + "/"

    @property
    def base_path(self) -> str:
        return path_of(self._own.base)

    def respond(self, request: Request, max_size: int) -> Response:
        url = request.url
        if not (mount := self._mounts.get(site_of(url))):
            raise RefusedError(NOT_ARCHIVED)
        if not mount.covers(url):
            raise RefusedError(OUTSIDE_FOLDER)
        file = mount.file(url)
        if mount is self._own and (rule := self._hosting.redirect(url, has_file=bool(file))):
            if rule.status in REDIRECTS:
                return Response(url, rule.status, {"Location": rule.target})
            if rule.status in (401, 403):
                raise RefusedError(PRIVATE_AREA)
            if rule.status != 200:
                return Response(url, rule.status)
            if site_of(rule.target) != site_of(url):  # the host passes the request on to another server
                raise RefusedError(OUTSIDE_FOLDER)
            return self._serve(request, mount, rule.target, max_size)
        if file and (proper := _with_proper_slash(url, file)) != url:
            return redirect(url, proper)
        return self._serve(request, mount, url, max_size)

    def has_page(self, url: str) -> bool:
        mount = self._mounts.get(site_of(url))
        return bool(mount and (file := mount.file(url)) and file.name.lower().endswith(HTML_SUFFIXES))

    def pages(self) -> list[str]:
        mounts = self._mounts.values()
        return [
            url
            for file in self._unserved
            for mount in mounts
            if file.is_relative_to(mount.root) and (url := resolve("", self._address(mount, file)))
        ]

    def close(self) -> None:
        """No file stays open."""

    def _serve(self, request: Request, mount: Mount, address: str, max_size: int) -> Response:
        """The file at `address`, which differs from the request's only where a rule rewrites that."""
        url = request.url
        if mount.hides(address):
            raise RefusedError(HIDDEN)
        if not (file := mount.file(address)):
            return Response(url, 404)
        own = mount.address(file)
        headers = self._hosting.headers(
            url, own, own.removesuffix(".html"), urljoin(own, quote(os.fsencode(file.name)))
        )
        if "Basic-Auth" in headers:
            raise RefusedError(PRIVATE_AREA)
        if not is_page(file):
            headers["Content-Type"] = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
            return make_response(url, 200, headers, b"" if request.meta.get("html_only") else _read(file, max_size))
        body = self._page(url, file, max_size)
        if address == url and "?" not in url and (proper := self._one_address(mount, file, body, url)) != url:
            return redirect(url, proper)
        headers.setdefault("Content-Type", "text/html")
        return make_response(url, 200, headers, body)

    def _one_address(self, mount: Mount, file: Path, body: bytes, url: str) -> str:
        """/a and /a.html are one page. It has the address that it states, or else the first that was asked for."""
        original = _before_mirroring(mount, file, body) if self._is_mirror else None
        if original and not self._hosting.redirect(original, has_file=True):
            return url if path_of(original) == path_of(url) else original
        if file not in self._addresses:
            link = _CANONICAL.search(body)
            stated = (link and resolve(url, link[1].decode(errors="replace"))) or url
            fits = site_of(stated) == site_of(url) and "?" not in stated and mount.file(stated) == file
            stated = origin(url) + path_of(stated)
            self._addresses[file] = stated if fits and not self._hosting.redirect(stated, has_file=True) else url
        return url if page_key(self._addresses[file]) == page_key(url) else self._addresses[file]

    def _address(self, mount: Mount, file: Path) -> str:
        """Spelt as the site's links spell its other pages, unless a rule of the site names the file."""
        url = mount.address(file)
        short = url.removesuffix(".html")
        if self._spellings[True] <= self._spellings[False] or mount.file(short) != file:
            return url
        return url if path_of(url) in self._in_robots or self._hosting.redirect(url, has_file=True) else short

    def _page(self, url: str, file: Path, max_size: int) -> bytes:
        self._unserved.discard(file if file in self._unserved else file.resolve())  # it may be a symbolic link
        if file.name not in INDEX_NAMES and file.suffix == ".html":
            self._spellings[not path_of(url).endswith(".html")] += 1
        body = _read(file, max_size)
        if OUR_OWN_REPORT in body[:SNIFFED]:
            raise RefusedError("a summary of the site")
        if _FEED_OR_DATA.match(body):
            raise RefusedError(NOT_HTML)
        if self._has_queries:
            body = _CONVERTED_QUERY.sub(rb"\1?\2", body)
        if self._former_origin:
            former = rf"""https?://(?:www\.)?{re.escape(site_of(self._former_origin))}(?=[/"'#?])"""
            body = re.sub(former.encode(), origin(self.start).encode(), body)
        return body


def _before_mirroring(mount: Mount, file: Path, body: bytes) -> str | None:
    """A mirror's links name files, as in about.html and guide/index.html. This is the page's own address, if known."""
    address = mount.address(file)
    shorter = address.removesuffix(".html")
    says_so = any(stated.endswith(path_of(shorter).encode()) for stated in _STATED_ADDRESS.findall(body))
    if shorter != address and (says_so or shorter.endswith(SCRIPT_SUFFIXES)) and mount.file(shorter) == file:
        return shorter
    return address if address.endswith("/") and mount.file(address) == file else None


def _with_proper_slash(url: str, file: Path) -> str:
    """A folder's address ends in a slash and a file's does not, or relative links would lead astray."""
    address, mark, query = url.partition("?")
    name = name_and_query(file.name)[0]
    if name not in INDEX_NAMES:
        return address.rstrip("/") + mark + query
    # /a/index is a/index.html without its suffix, as /a/about is a/about.html.
    names_the_file = address.endswith(f"/{name}") or (address.endswith("/index") and file.parent.name != "index")
    return url if names_the_file or address.endswith("/") else f"{address}/{mark}{query}"


def _read(file: Path, max_size: int) -> bytes:
    if 0 < max_size < file.stat().st_size:
        raise DownloadCancelledError
    try:
        return file.read_bytes()
    except OSError as error:
        raise OSError(error.strerror) from None  # the whole message names the folders above, and reports are shared
