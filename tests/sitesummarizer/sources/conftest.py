import pytest

from tests.support.resolver import SETTINGS


@pytest.fixture
def read(crawl):
    """`scrapy crawl site -a path=...`. Hosts named nowhere.* have no address, so any request to one would fail."""
    return lambda path, *extra, url=None, settings=None, **arguments: crawl(
        url, *extra, path=path, settings=SETTINGS | (settings or {}), **arguments
    )
