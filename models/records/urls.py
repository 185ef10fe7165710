"""Addresses: resolving links, and telling when two addresses name one page."""

import re
from functools import lru_cache
from urllib.parse import unquote, urljoin, urlsplit, urlunsplit

from w3lib.url import safe_url_string

_DEFAULT_PORTS = {"http": 80, "https": 443}
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|jsp)$", re.IGNORECASE)
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|phpsessid|jsessionid|sessionid)=", re.IGNORECASE)
# A password may hold a slash or a hash that nobody escaped, but a port is no password.
_CREDENTIALS = re.compile(r"^(\s*(?:[a-z][\w+.-]*:/+)?+)(?!mailto:)(?:[^/?#]*|[^/:[]*:(?!\d+[/?#]).*)@", re.I | re.S)
_CACHE_SIZE = 1 << 16


class Resolver:
    """Resolves one page's links. Pages of one folder share the work, since menus repeat."""

    def __init__(self, base: str) -> None:
        self.bases = (origin(base) + "/", base.partition("?")[0].rpartition("/")[0] + "/", base)
        self.narrowest = 0  # the last of `bases` that any link has needed

    def __call__(self, href: str) -> str | None:
        href = href.partition("#")[0].strip()
        needed = 0 if href.startswith(("/", "http://", "https://", "mailto:")) else 1 if href[:1] not in "?" else 2
        if needed > self.narrowest:
            self.narrowest = needed
        return resolve(self.bases[needed], href)


@lru_cache(_CACHE_SIZE)
def resolve(base: str, href: str) -> str | None:
    """The absolute http(s) address, without fragment or credentials; None for any other link."""
    path, mark, query = href.partition("?")
    try:
        return _normalize(urljoin(base, path.replace("\\", "/") + mark + query))
    except ValueError:
        return None


@lru_cache(_CACHE_SIZE)
def _normalize(url: str) -> str | None:
    if not url.startswith(("http://", "https://")):
        url = urlsplit(url).geturl()  # lowers the scheme
        if not url.startswith(("http://", "https://")):
            return None
    parts = urlsplit(safe_url_string(url))
    if not parts.hostname or not re.fullmatch(r"[\w:][\w.:-]*", parts.hostname, re.ASCII):
        return None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.rstrip(".")
    if parts.port not in (None, _DEFAULT_PORTS[parts.scheme]):
        host += f":{parts.port}"
    path = _SESSION_IN_PATH.sub("", parts.path) or "/"
    if "/." in path:
        path = urlsplit(urljoin("http://host/", "/" + path.lstrip("/"))).path
    query = "&".join(pair for pair in parts.query.split("&") if not _TRACKING.match(pair))
    return urlunsplit((parts.scheme, host, path, query, ""))


def typed_address(text: str) -> str | None:
    """The address that a person means by `text`; `example.org` is `https://example.org/`."""
    text = without_credentials(text.strip())
    if not re.match(r"[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))", text, re.IGNORECASE):
        text = "https://" + text.removeprefix("//")
    return resolve("", text)


def without_credentials(text: str) -> str:
    return _CREDENTIALS.sub(r"\1", text)


def origin(url: str) -> str:
    return "/".join(url.split("/", 3)[:3])


def path_of(url: str) -> str:
    return url[len(origin(url)) :].partition("?")[0]


def site_of(url: str) -> str:
    """Host and port. http and https, with or without www, are one site."""
    return url.split("/", 3)[2].removeprefix("www.")


@lru_cache(_CACHE_SIZE)
def page_key(url: str) -> str:
    """Equal for all the usual spellings of one page's address."""
    query = url.partition("?")[2]
    key = site_of(url) + _INDEX_FILE.sub("/", unquote(path_of(url), errors="surrogateescape")).rstrip("/")
    return f"{key}?{'&'.join(sorted(query.split('&')))}" if query else key
