"""Host names to addresses, IPv4 or IPv6. Scrapy's resolvers lack either IPv6 or a time limit."""

import asyncio
import socket
from collections.abc import Sequence
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.resolver import HostResolution
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from zope.interface import implementer  # type: ignore[import-untyped]


@implementer(IHostnameResolver)
class Resolver:
    """A name keeps one address for the whole crawl, so that a connection goes where the address guard looked."""

    def __init__(self, reactor: Any, timeout: float) -> None:
        self._reactor = reactor
        self._timeout = timeout
        self._addresses: dict[str, str] = {}

    @classmethod
    def from_crawler(cls, crawler: Crawler, reactor: Any) -> Self:
        return cls(reactor, crawler.settings.getfloat("DNS_TIMEOUT"))

    def install_on_reactor(self) -> None:
        self._reactor.installNameResolver(self)

    def resolveHostName(
        self,
        resolutionReceiver: Any,
        hostName: str,
        portNumber: int = 0,
        addressTypes: Sequence[type] | None = None,
        transportSemantics: str = "TCP",
    ) -> HostResolution:
        def report(lookup: asyncio.Task[str | None]) -> None:
            if not lookup.cancelled() and (address := lookup.result()):
                kind = IPv6Address if ":" in address else IPv4Address
                if addressTypes is None or kind in addressTypes:
                    resolutionReceiver.addressResolved(kind("TCP", address, portNumber))
            resolutionReceiver.resolutionComplete()

        resolution = HostResolution(hostName)
        resolutionReceiver.resolutionBegan(resolution)
        asyncio.ensure_future(self._address_of(hostName)).add_done_callback(report)
        return resolution

    async def look_up(self, name: str) -> list[str]:
        found = await asyncio.get_running_loop().getaddrinfo(name, None, type=socket.SOCK_STREAM)
        return [str(socket_address[0]) for *_, socket_address in found]

    async def _address_of(self, name: str) -> str | None:
        if name not in self._addresses:
            try:
                addresses = await asyncio.wait_for(self.look_up(name), self._timeout)
            except (OSError, UnicodeError):  # no such name, no answer in time, or no name that DNS can spell
                return None
            # IPv4 where there is a choice: many networks have no route for IPv6.
            ipv4 = [address for address in addresses if ":" not in address]
            self._addresses.setdefault(name, (ipv4 or addresses)[0])
        return self._addresses[name]
