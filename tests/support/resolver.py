"""A mock resolver: every name is one of the tests' own loopback servers, and nothing is looked up."""

from sitesummarizer.web.resolver import Resolver

# The tests declare 127.0.0.2 public. A name that starts with "inside" is private, and one with "six" has only IPv6.
SETTINGS = {"TWISTED_DNS_RESOLVER": "tests.support.resolver.MockResolver", "SITE_PUBLIC_NETWORKS": "127.0.0.2/32"}
PUBLIC = "127.0.0.2"


class MockResolver(Resolver):
    async def look_up(self, name):
        if name.startswith(("127.", "::1")):
            return [name]
        if name.startswith("nowhere"):
            raise OSError("no such name")
        if name.startswith("six"):
            return ["::1"]
        return ["::1", "127.0.0.1"] if name.startswith("inside") else [PUBLIC]
