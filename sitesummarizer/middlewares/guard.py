"""Keep a public site from steering the crawler to a loopback, private or link-local address."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.defer import maybe_deferred_to_future
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.error import DNSLookupError

from sitesummarizer.crawl.failures import RefusedError

Address = IPv4Address | IPv6Address
_EMBEDS_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))


class AddressGuard:
    """The crawl's first request is to the host that the user typed; its address decides what else is allowed.

    Names go through Scrapy's caching resolver, so the connection uses the address that was checked.
    """

    def __init__(self, settings: BaseSettings) -> None:
        self._forbid_private = settings.getbool("SITE_FORBID_PRIVATE")
        self._public = [ip_network(network) for network in settings.getlist("SITE_PUBLIC_NETWORKS")]
        self._typed: Address | None = None
        self._started = False
        self._allowed: set[str] = set()

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.settings)

    async def process_request(self, request: Request) -> None:
        if (host := urlparse_cached(request).hostname or "") in self._allowed:
            return
        is_first, self._started = not self._started, True
        try:
            address = await _resolve(host)
        except DNSLookupError:
            if request.meta.get("proxy"):
                return  # only the proxy knows this name
            raise
        if is_first:
            self._typed = address
        if not self.allows(address, self._typed):
            raise RefusedError("private address")
        self._allowed.add(host)

    def allows(self, address: Address, typed: Address | None) -> bool:
        if self._is_public(address):
            return True
        if self._forbid_private or typed is None:
            return False
        return address == typed or not (self._is_public(typed) or _unwrapped(address).is_link_local)

    def _is_public(self, address: Address) -> bool:
        address = _unwrapped(address)
        return (address.is_global and not address.is_multicast) or any(address in network for network in self._public)


async def _resolve(host: str) -> Address:
    from twisted.internet import reactor

    installed: Any = reactor
    return ip_address(host if ":" in host else await maybe_deferred_to_future(installed.resolve(host)))


def _unwrapped(address: Address) -> Address:
    embeds = any(address in network for network in _EMBEDS_IPV4)
    return IPv4Address(int(address) & 0xFFFFFFFF) if embeds else address
