"""The part of the web that counts as the site."""

from collections.abc import Iterable
from functools import cache
from urllib.parse import urlsplit

from tldextract import TLDExtract

from sitesummarizer.models.records.urls import folder_of, origin, page_key, path_of, site_of


class Scope:
    def __init__(self, kind: str, typed: str, start: str, links: Iterable[str]) -> None:
        """`start` is where the typed address led, and `links` are that page's."""
        self.kind = kind
        self.start = start
        self._site = site_of(start)
        paths = {path_of(url) for url in links if site_of(url) == self._site and page_key(url) != page_key(start)}
        self.folder = _folder(typed, start, paths) if kind == "folder" else "/"

    def on_site(self, url: str) -> bool:
        return site_of(url) == self._site or (self.kind == "domain" and _domain(url) == _domain(self.start))

    def in_folder(self, url: str) -> bool:
        return (path_of(url) + "/").startswith(self.folder)

    def respell(self, url: str) -> str:
        """With the scheme and host that the start page answered on."""
        return origin(self.start) + url[len(origin(url)) :] if site_of(url) == self._site else url

    def section(self, url: str) -> str:
        """The first folder below the scope's own, as the report names it."""
        name, slash, _ = path_of(url)[len(self.folder) :].partition("/")
        host = "" if site_of(url) == self._site else site_of(url)
        return host + self.folder + (name + slash if slash else "")


def _folder(typed: str, start: str, link_paths: set[str]) -> str:
    def leads_into(folder: str) -> bool:
        return any(path.startswith(folder) for path in link_paths)

    same_host = urlsplit(f"//{site_of(typed)}").hostname == urlsplit(f"//{site_of(start)}").hostname
    for path in [path_of(typed)] if same_host else []:
        if path_of(start).startswith(path + "/") or (path_of(start) == path and leads_into(path + "/")):
            return path + "/"  # /docs, typed for /docs/
        if path_of(start).startswith(parent := folder_of(path)):
            return parent
    # The site has moved, so the typed folder says nothing.
    path = path_of(start)
    return next(filter(leads_into, (path + "/", folder_of(path))), "/")


def _domain(url: str) -> tuple[str, int | None]:
    parts = urlsplit(origin(url))
    host = parts.hostname or ""
    name = public_suffixes()(host)
    if name.ipv4 or ":" in host:
        return host, parts.port
    return name.top_domain_under_public_suffix or ".".join(host.split(".")[-2:]), parts.port


@cache
def public_suffixes() -> TLDExtract:
    """The packaged list, so that nothing is downloaded."""
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
