"""Three changes to Scrapy and Twisted, for which neither has a setting.

They hold for the whole process, which is always the crawl's own. Each has a test that fails if the library moves on.
"""

import os
import re
from pathlib import Path

import certifi
from OpenSSL import SSL
from scrapy.downloadermiddlewares import cookies
from scrapy.settings import BaseSettings
from twisted.internet.ssl import OpenSSLDefaultPaths
from twisted.web._newclient import HTTPClientParser, HTTPParser

from sitesummarizer.models.records.urls import public_suffixes

_LONGEST_HEADER = 256 * 1024  # bytes, as in Chromium; Twisted's own limit is 16 KiB
_HEADER_NAME = re.compile(rb"[\w!#$%&'*+.^`|~-]+")


class LibraryAdjustments:
    """A Scrapy add-on, so that every way of starting a crawl gets them."""

    def update_settings(self, settings: BaseSettings) -> None:
        # Scrapy's own copy downloads the public suffix list when the first cookie arrives.
        cookies._split_domain = public_suffixes()
        OpenSSLDefaultPaths._addCACertsToContext = _trust_the_usual_roots  # type: ignore[method-assign]
        HTTPClientParser.MAX_LENGTH = _LONGEST_HEADER
        HTTPClientParser.headerReceived = _take_header  # type: ignore[method-assign, assignment]


def _trust_the_usual_roots(_: OpenSSLDefaultPaths, context: SSL.Context) -> None:
    """OpenSSL finds no roots on Windows, on macOS without Homebrew, or in a bare container."""
    context.set_default_verify_paths()
    if not _user_names_roots():
        context.load_verify_locations(certifi.where())


def _user_names_roots() -> bool:
    file, folder = os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")
    if file and Path(file).is_file() and Path(file).stat().st_size:
        return True
    return bool(folder and any(Path(folder).glob("*")))


def _take_header(parser: HTTPClientParser, name: bytes, value: bytes) -> None:
    """Browsers pass over a header that they cannot use, where Twisted drops the connection."""
    name = name.strip().lower()
    if not _HEADER_NAME.fullmatch(name):
        return
    if name == b"transfer-encoding":
        if not value.lower().endswith(b"chunked"):
            return
        value = b"chunked"
    if name == b"content-length" and not value.partition(b",")[0].strip().isdigit():
        return
    HTTPParser.headerReceived(parser, name, value)
