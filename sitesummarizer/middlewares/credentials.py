"""Send a user name and password, from the typed address or from .netrc, to that site alone."""

import os
from netrc import NetrcParseError, netrc
from pathlib import Path
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.http import Response
from w3lib.http import basic_auth_header

from sitesummarizer.models.records.urls import path_of, site_of
from sitesummarizer.web.responses import LOGIN_HEADER

Login = tuple[str, str]  # user name and password
_LOGGED_IN = "logged in"  # the name of a cookie jar, so that a session's cookie opens no page unnoticed


class Credentials:
    """Each page is asked for without the login first, which tells what an anonymous visitor may see."""

    def use(self, url: str, login: Login | None) -> None:
        """`url` is the address that the user typed. It is called before the first request."""
        self._url, self._login = url, login
        # A login in .netrc may be there for another program, so it is sent only to a site that asks for one.
        self._asks_for_it = (401, 403, 404) if login else (401,)
        self._closed: tuple[str, ...] = ()  # paths that asked; all below them is taken to ask too

    def process_request(self, request: Request) -> Request | None:
        if not (self._login and self._may_log_in(request)):
            return None
        if request.meta.get("cookiejar") == _LOGGED_IN:
            request.headers["Authorization"] = basic_auth_header(*self._login, encoding="utf-8")
        elif (path_of(request.url) + "/").startswith(self._closed):
            return _logged_in(request)
        return None

    def process_response(self, request: Request, response: Response) -> Request | Response:
        if request.headers.pop("Authorization", None):  # or the HTTP cache would write it to disk
            response.headers[LOGIN_HEADER] = "1"
        elif response.status in self._asks_for_it and self._may_log_in(request) and "cached" not in response.flags:
            self._login = self._login or _netrc_login(urlsplit(self._url).hostname or "")
            if self._login:
                if response.status == 401 and not (path := path_of(request.url)).startswith(self._closed):
                    self._closed += (path.rstrip("/") + "/",)
                return _logged_in(request)
        return response

    def _may_log_in(self, request: Request) -> bool:
        secure_enough = request.url.startswith("https:") or not self._url.startswith("https:")
        return site_of(request.url) == site_of(self._url) and secure_enough and not request.meta.get("playwright")


def _logged_in(request: Request) -> Request:
    return request.replace(meta=request.meta | {"cookiejar": _LOGGED_IN})


def _netrc_login(host: str) -> Login | None:
    """Only an entry that names the host counts: the `default` entry would go to any site that asked."""
    file = os.environ.get("NETRC") or Path.home() / ".netrc"
    try:
        entries = netrc(file).hosts
    except FileNotFoundError:
        return None
    except (NetrcParseError, OSError, UnicodeError):
        # The parser's own message quotes the file, and so perhaps a password.
        raise ValueError("it asks for a login, and the .netrc file cannot be read") from None
    if host not in entries or host == "default":
        return None
    user, _, password = entries[host]
    return user, password
