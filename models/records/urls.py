"""Addresses: resolving links, and telling when two addresses name one page."""

import re
from collections.abc import Collection
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin, urlsplit, urlunsplit

from w3lib.url import safe_url_string

if TYPE_CHECKING:
    from tldextract import TLDExtract

NO_PUBLIC_ADDRESS = "http://localhost"  # where a folder that states no address is read
_DEFAULT_PORTS = {"http": 80, "https": 443}
_INDEX_FILE = re.compile(r"/(?:index|default)\.(?:s?html?|php|aspx?|jsp)$", re.IGNORECASE)
_HTML_SUFFIX = re.compile(r"\.html?(?=\?|$)")
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/]*", re.IGNORECASE)
_TRACKING = re.compile(
    r"""(?: utm_\w+ | fbclid | gclid | msclkid | phpsessid | jsessionid | sessionid ) =
      | (?: sid | oscsid | sess(?:ion)?_?(?:id)? | zenid ) = (?=\w*\d)(?=\w*[a-z]) \w{8,} $  # sid=7 may name a story
      | s = [\da-f]{32} $""",
    re.IGNORECASE | re.VERBOSE,
)
_FILE = re.compile(r"\.(?!s?html?$|xhtml$|php\d?$|aspx?$|jsp$|cfm$|cgi$|do$)[a-z][a-z\d]{1,3}$", re.IGNORECASE)
_SCHEME = re.compile(r"\s*(?:[a-z][\w+.-]*:/+)?", re.IGNORECASE)
_NAME_AND_PORT = re.compile(r"([^/:]*):\d+[/?#]")
_SURELY_A_HOST = re.compile(r"localhost|[\d.]+", re.IGNORECASE)
_PLAUSIBLE_HOST = re.compile(
    r"""(?: localhost | \d+(?:\.\d+){3} | \[[\da-f:]+\]
          | (?:[\w-]+\.)+[^\W\d][\w-]+  # a name with dots
          | [\w-]+(?=:\d)               # any name with a port
        )(?::\d+)?(?:[/?#]|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_ADDRESS = 4096  # characters; few servers take more, and a longer base would be copied into every link
_ROOT = r"https?://[\w.:-]++/"
_PLAIN_NAME = r"[\w~-][\w.~-]*+"  # it needs no escaping or tidying
_PLAIN_PATH = rf"(?:{_PLAIN_NAME}/?)"
_ROOT_AND_PLAIN_PATH = re.compile(rf"({_ROOT})({_PLAIN_PATH}++)", re.ASCII)
_PLAIN_FOLDER = re.compile(rf"({_ROOT})((?:{_PLAIN_NAME}/)*+)", re.ASCII)
_PLAIN_LINK = re.compile(rf"(?P<from_root>/?)(?P<steps_up>(?:\.\./)*+)(?P<path>{_PLAIN_PATH}++)", re.ASCII)
_CACHE_SIZE = 1 << 13  # addresses, which take about 3 MB; the longest menus seen have a few thousand
_ORIGIN, _FOLDER, _PAGE = range(3)  # how much of its base a link depends on


class Resolver:
    """Resolves one page's links. Pages of one folder share the work, since menus repeat."""

    def __init__(self, base: str) -> None:
        self.bases = (origin(base) + "/", folder_of(base.partition("?")[0]), base)
        self.narrowest = _ORIGIN  # the last of `bases` that any link has needed

    def __call__(self, href: str) -> str | None:
        href = href.partition("#")[0].strip()
        if href.startswith(("/", "http://", "https://", "mailto:")):
            needed = _ORIGIN
        elif href and not href.startswith("?"):
            needed = _FOLDER
        else:
            needed = _PAGE
        if needed > self.narrowest:
            self.narrowest = needed
        return resolve(self.bases[needed], href)


@lru_cache(_CACHE_SIZE)
def resolve(base: str, href: str) -> str | None:
    """The absolute http(s) address, without fragment or credentials; None for any other link."""
    try:
        url = _joined(base, href)
        return _normalize(url) if len(url) <= _LONGEST_ADDRESS else None
    except ValueError:
        return None


def _joined(base: str, href: str) -> str:
    """Most links are a plain path from a plain folder, where `urljoin` would take ten times as long."""
    if (link := _PLAIN_LINK.fullmatch(href)) and (folder := _PLAIN_FOLDER.fullmatch(base)):
        names = [] if link["from_root"] else folder[2].split("/")[:-1]
        kept = names[: max(0, len(names) - link["steps_up"].count("/"))]
        return folder[1] + "/".join([*kept, link["path"]])
    path, mark, query = href.partition("?")
    return urljoin(base, path.replace("\\", "/") + mark + query)


@lru_cache(_CACHE_SIZE)
def _normalize(url: str) -> str | None:
    if plain := _ROOT_AND_PLAIN_PATH.fullmatch(url):  # most addresses; the long way costs a tenth of reading a page
        root = _normalize(plain[1])
        return root and root + plain[2]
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
    """A password may hold a slash or a hash that nobody escaped, and a path may hold an @."""
    scheme = match[0] if (match := _SCHEME.match(text)) else ""
    rest = text.removeprefix(scheme)
    if "@" not in rest or rest.lower().startswith("mailto:"):
        return text
    authority = re.split("[/?#]", rest, maxsplit=1)[0]
    after_last = rest.rpartition("@")[2]
    if "@" in authority:
        after_first = rest[authority.rindex("@") + 1 :]
        ends_later = _PLAUSIBLE_HOST.match(after_last) and not _PLAUSIBLE_HOST.match(after_first)
        return scheme + (after_last if ends_later else after_first)
    if ":" not in authority or authority.startswith("["):
        return text
    # In name:123/x@host, the digits are a port or the start of a password.
    port = _NAME_AND_PORT.match(rest)
    if port and (_SURELY_A_HOST.fullmatch(port[1]) or not _PLAUSIBLE_HOST.match(after_last)):
        return text
    return scheme + after_last


def origin(url: str) -> str:
    return "/".join(url.split("/", 3)[:3])


def path_of(url: str) -> str:
    return url[len(origin(url)) :].partition("?")[0]


def folder_of(address: str) -> str:
    """Of an address with no query, or of a path: all up to its last slash."""
    return address[: address.rfind("/") + 1] or "/"


def site_of(url: str) -> str:
    """Host and port. http and https, with or without www, are one site."""
    return url.split("/", 3)[2].removeprefix("www.")


@lru_cache(8 * _CACHE_SIZE)  # each page of a large crawl is asked about many times
def page_key(url: str) -> str:
    """Equal for all the usual spellings of one page's address."""
    query = url.partition("?")[2]
    key = site_of(url) + _INDEX_FILE.sub("/", unquote(path_of(url), errors="surrogateescape")).rstrip("/")
    return f"{key}?{'&'.join(sorted(query.split('&')))}" if query else key


def path_key(url: str) -> str:
    """The page key without the query."""
    return page_key(url).partition("?")[0]


def last_name(url: str) -> str:
    """The last file or folder of the path; the host, for a home page."""
    return path_key(url).rpartition("/")[2]


def without_html_suffix(key: str) -> str:
    """A mirror saves /eggs as eggs.html, and many hosts serve eggs.html as /eggs."""
    return _HTML_SUFFIX.sub("", key)


def names_a_file(url: str) -> bool:
    """By its suffix: a document or a picture, and not a page."""
    return bool(_FILE.search(path_of(url)))


def matches(url: str, patterns: Collection[str]) -> bool:
    """For a user's patterns. `/careers/*` and `/careers` both cover that page and everything below it."""
    if not patterns:
        return False
    path, query = unquote(path_of(url)), url.partition("?")[2]
    spellings = (path, path + "/", f"{path}?{query}") if query else (path, path + "/")
    globs = [glob for pattern in map(unquote, patterns) for glob in (pattern, pattern.rstrip("/") + "/*")]
    return any(fnmatchcase(spelling, glob) for spelling in spellings for glob in globs)


def is_variant(url: str, original: str) -> bool:
    """Whether an address is made from another: /s/4f1a/tents and /tents/red both are from /tents."""
    return last_name(url) == last_name(original) or path_key(url).startswith(path_key(original) + "/")


@cache
def public_suffixes() -> "TLDExtract":
    """The packaged list, so that nothing is downloaded."""
    from tldextract import TLDExtract  # slow to import, and the analysis never needs it

    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
