"""Keep a public site from steering the crawler to a loopback, private or link-local address."""

import asyncio
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, Self

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings
from scrapy.utils.httpobj import urlparse_cached
from twisted.internet.error import DNSLookupError

from sitesummarizer.web.outcome import RefusedError

Address = IPv4Address | IPv6Address
_EMBEDS_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"))


class AddressGuard:
    """The crawl's first request is to the host that the user typed; its address decides what else is allowed.

    Names go through the reactor's caching resolver, so the connection uses the address that was checked.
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
        if request.meta.get("playwright"):
            return  # a browser's tab, which has no network of its own
        if (host := urlparse_cached(request).hostname or "") in self._allowed:
            return
        is_first, self._started = not self._started, True
        try:
            addresses = await _resolve(host)
        except DNSLookupError:
            if request.meta.get("proxy"):
                return  # only the proxy knows this name
            raise
        if is_first:
            self._typed = addresses[0]
        if not all(self.allows(address, self._typed) for address in addresses):
            raise RefusedError("private address")
        self._allowed.add(host)

    def allows(self, address: Address, typed: Address | None) -> bool:
        if self._is_public(address):
            return True
        if self._forbid_private or typed is None:
            return False
        if address == typed:
            return True
        # Cloud machines keep their secrets at a link-local address, so not even a private site may lead there.
        return not self._is_public(typed) and not _unwrapped(address).is_link_local

    def _is_public(self, address: Address) -> bool:
        address = _unwrapped(address)
        return (address.is_global and not address.is_multicast) or any(address in network for network in self._public)


class _Receiver:
    """What Twisted's resolvers report to."""

    def __init__(self) -> None:
        self.addresses: list[Address] = []
        self.complete = asyncio.Event()

    def resolutionBegan(self, _: object) -> None:
        pass

    def addressResolved(self, address: Any) -> None:
        self.addresses.append(ip_address(address.host))

    def resolutionComplete(self) -> None:
        self.complete.set()


async def _resolve(host: str) -> list[Address]:
    from twisted.internet import reactor

    installed: Any = reactor
    receiver = _Receiver()
    installed.nameResolver.resolveHostName(receiver, host)
    await receiver.complete.wait()
    if not receiver.addresses:
        raise DNSLookupError(host)
    return receiver.addresses


def _unwrapped(address: Address) -> Address:
    embeds = any(address in network for network in _EMBEDS_IPV4)
    return IPv4Address(int(address) & 0xFFFFFFFF) if embeds else address
