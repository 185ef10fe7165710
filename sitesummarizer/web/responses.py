"""What a response says about itself, outside its markup."""

import re
from http import HTTPStatus

from scrapy.http import Headers, HtmlResponse

PAGE = (200, 203)  # 203 is a page that a proxy has changed
MOVED_FOR_GOOD = (301, 308)
REDIRECTS = (*MOVED_FOR_GOOD, 302, 303, 307)
GONE = (404, 410)
# We add it to a response that a login opened. As a header, it stays with it in the cache and in a saved crawl.
LOGIN_HEADER = "Sitesummarizer-Login"
# Below 500, the statuses of a page that may well exist. Some bot checks answer 202.
_REFUSALS = (202, 401, 402, 403, 406, 407, 408, 418, 429, 451)

_SNIFFED = 1024  # characters, about what browsers look at
# The MIME Sniffing standard's "binary data bytes", and the formats that can begin with none of them.
_BINARY = re.compile(r"[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_DOCUMENT_SIGNATURES = ("%PDF-", "%!PS", "{\\rtf")
_OPENS_WITH_A_TAG = re.compile(r"[\s\x00\ufeff]*<[!?a-zA-Z]")
_OPENS_AS_A_FEED = re.compile(r"[\s\ufeff]*+(?:<\?[^>]*+>\s*+|<!--.*?-->\s*+)*+<(?:rss|feed|rdf:RDF)[\s>]", re.DOTALL)
_AGENT = re.compile(r"\s*([a-z*][\w-]*)\s*:")
_TAKE_A_VALUE = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")
_OUR_NAMES = ("", "*", "robots", "sitesummarizer")


def is_refusal(status: int) -> bool:
    return status in _REFUSALS or status >= HTTPStatus.INTERNAL_SERVER_ERROR


def may_be_html(headers: Headers) -> bool:
    kind = headers.get("Content-Type")
    return not kind or b"html" in kind.lower()


def is_html(response: HtmlResponse) -> bool:
    """Servers send pictures, PDF files and news feeds as text/html too, so the body has the last word."""
    opening = response.text[:_SNIFFED]
    if _OPENS_WITH_A_TAG.match(opening):
        return not _OPENS_AS_A_FEED.match(opening)
    return not (opening.lstrip().startswith(_DOCUMENT_SIGNATURES) or _BINARY.search(opening))


def robots_header(headers: Headers) -> str:
    """The directives of X-Robots-Tag that are meant for every crawler, or for this one."""
    ours = []
    for header in headers.getlist("X-Robots-Tag"):
        agent = ""  # a crawler's name covers the rest of its header
        for directive in header.decode("latin-1").lower().split(","):
            named = _AGENT.match(directive)
            if named and named[1] not in _TAKE_A_VALUE:
                agent, directive = named[1], directive[named.end() :]
            if agent in _OUR_NAMES:
                ours.append(directive.strip())
    return ",".join(ours)
