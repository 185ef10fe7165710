"""What came of asking for one address, with download errors in words for people."""

from dataclasses import dataclass, field

from scrapy import exceptions
from scrapy.core.downloader.handlers.http11 import TunnelError
from twisted.internet.error import ConnectError, DNSLookupError

from sitesummarizer.models.extraction.limits import PageTooComplexError
from sitesummarizer.models.extraction.markup import clean_text
from sitesummarizer.models.records.page import Document, Link


@dataclass(slots=True)
class Outcome:
    """With no document, `skipped` or `broken` says why; with neither, `url` is a page that is kept already."""

    url: str  # after redirects
    document: Document | None = None
    skipped: str | None = None
    broken: str | None = None
    refused: bool = False  # broken, though the page may well exist: the site refused it or failed on it
    via: list[str] = field(default_factory=list)  # other addresses of this page
    diverted: bool = False  # by a redirect that does not say the page has moved for good
    has_form: bool = False
    variant: str | None = None  # the page that named this one as canonical
    variant_links: list[Link] = field(default_factory=list)  # that page's


class RobotsUnreachableError(Exception):
    """The server failed on robots.txt, which the RFC takes as a ban until it answers."""


class RefusedError(exceptions.IgnoreRequest):
    """A request that is not sent. The message names the rule."""


_NO_SUCH_HOST = "host name not found"
# As OpenSSL's releases put it.
_ANSWERED_IN_PLAIN_TEXT = ("wrong version number", "record layer failure", "packet length too long")
_CAUSES: dict[type[Exception], str] = {
    exceptions.CannotResolveHostError: _NO_SUCH_HOST,
    DNSLookupError: _NO_SUCH_HOST,
    exceptions.DownloadConnectionRefusedError: "connection refused",
    exceptions.DownloadTimeoutError: "timed out",
    exceptions.ResponseDataLossError: "response cut short",
    exceptions.DecompressionError: "response cannot be decompressed",
    exceptions.DownloadFailedError: "connection lost",
    ConnectError: "no connection",
    TunnelError: "the proxy would not connect",
}
DOWNLOAD_ERRORS: tuple[type[Exception], ...] = (
    *_CAUSES,
    exceptions.DownloadCancelledError,
    exceptions.IgnoreRequest,
    exceptions.UnsupportedURLSchemeError,
    RobotsUnreachableError,
    PageTooComplexError,
    OSError,
    ValueError,  # Twisted's word for a host name that it will not use
)


def explain(url: str, error: Exception) -> Outcome:
    if isinstance(error, RefusedError | PageTooComplexError):
        return Outcome(url, skipped=str(error))
    if isinstance(error, exceptions.DownloadCancelledError) or "DOWNLOAD_MAXSIZE" in str(error):
        return Outcome(url, skipped="too large")
    if is_tls_error(error):
        return Outcome(url, broken=_tls_cause(repr(error).lower()), refused=True)
    cause = next((text for kind, text in _CAUSES.items() if isinstance(error, kind)), None)
    # A link to a host that does not exist is broken, as one to a missing page is.
    refused = cause != _NO_SUCH_HOST and not isinstance(error, ValueError)
    return Outcome(url, broken=cause or clean_text(str(error))[:200] or type(error).__name__, refused=refused)


def _tls_cause(message: str) -> str:
    if "certificate" in message or "verification" in message:
        return "TLS certificate not trusted"
    if any(words in message for words in _ANSWERED_IN_PLAIN_TEXT):
        return "the server does not speak https; try http://"
    return "TLS handshake failed"


def is_tls_error(error: Exception) -> bool:
    return any(name in str(error) for name in ("OpenSSL", "service_identity"))
