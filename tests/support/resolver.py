"""A mock resolver: every name is one of the tests' own loopback servers, and nothing is looked up."""

from scrapy.resolver import CachingThreadedResolver
from twisted.internet import defer

# The tests declare 127.0.0.2 public; any name that starts with "inside" is private.
SETTINGS = {"TWISTED_DNS_RESOLVER": "tests.support.resolver.MockResolver", "SITE_PUBLIC_NETWORKS": "127.0.0.2/32"}
PUBLIC = "127.0.0.2"


class MockResolver(CachingThreadedResolver):
    def getHostByName(self, name, timeout=()):
        return defer.succeed(name if name.startswith("127.") else "127.0.0.1" if name.startswith("inside") else PUBLIC)
