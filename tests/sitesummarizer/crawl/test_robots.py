import asyncio

import pytest
from scrapy.http import Response

from sitesummarizer.crawl.robots import Robots, RobotsUnreachableError

SITE = "https://example.org"


def robots(text, status=200, obey=True):
    async def download(url, **_):
        return Response(url, status, body=text.encode())

    return Robots(download, "SiteSummarizer", obey=obey)


@pytest.mark.parametrize(
    ("name", "is_ours"),
    [
        ("site", False),
        ("s", False),
        ("summarizer", False),
        ("SiteSummarizer-News", False),
        ("", False),
        ("sitesummarizer", True),
        ("SITESUMMARIZER/0.4 # us", True),
        ("SiteSummarizer*", True),
    ],
)
def test_a_group_is_ours_only_if_it_names_our_whole_token(name, is_ours):
    rules = robots(f"User-agent: {name}\nDisallow: /named\n\nUser-agent: *\nDisallow: /all\n")

    async def ask():
        return await rules.allows(SITE + "/named"), await rules.allows(SITE + "/all")

    assert asyncio.run(ask()) == (not is_ours, is_ours)


def test_groups_are_joined_and_sitemaps_belong_to_none():
    rules = robots(
        "Disallow: /none\nUser-agent: SiteSummarizer\nSitemap: https://example.org/a.xml\nUser-agent: other\n"
        "Disallow: /a\nUser-agent: other\nDisallow: /b\nSitemap: https://example.org/b.xml\n"
        "user agent sitesummarizer\nCrawl-delay: 2\nDisallow /c\n"
    )

    async def ask():
        allowed = [path for path in ("/none", "/a", "/b", "/c") if await rules.allows(SITE + path)]
        return allowed, await rules.crawl_delay(SITE), await rules.sitemaps(SITE)

    assert asyncio.run(ask()) == (["/none", "/b"], 2, [SITE + "/a.xml", SITE + "/b.xml"])


@pytest.mark.parametrize("ban", ["Disallow: /", "disallow:/*", "Disallow: *", "Disallow: /docs/"])
def test_waiving_sets_aside_only_the_ban_on_the_whole_site(ban):
    rules = robots(f"User-agent: *\nDisallow: /docs/private/\n{ban}\nContent-Signal: ai-input=no\n")

    async def ask():
        assert not await rules.allows(SITE + "/docs/")
        assert f'"{ban}"' in rules.waive(SITE + "/docs/")
        assert await rules.allows(SITE + "/docs/about")
        assert not await rules.allows(SITE + "/docs/private/pay")
        assert await rules.content_signals(SITE + "/docs/") == {"ai-input": False}

    asyncio.run(ask())


def test_waiving_a_file_that_failed_leaves_no_rules():
    rules = robots("", status=503)

    async def ask():
        with pytest.raises(RobotsUnreachableError):
            await rules.allows(SITE + "/")
        assert rules.waive(SITE + "/") is None
        assert await rules.allows(SITE + "/")

    asyncio.run(ask())


BY_PATH = """User-agent: other
Content-Signal: search=no
User-agent: *
Content-Signal: /blog/ ai-input=yes
Content-Signal: AI-Input = no,ai-train=no, weather=yes, search=maybe
Content-Signal: /blog/*.php$ ai-input=no, search=yes
Content-Signal: ai-train=yes
"""


@pytest.mark.parametrize(
    ("text", "path", "signals"),
    [
        (BY_PATH, "/", {"ai-input": False, "ai-train": False}),
        (BY_PATH, "/blog/a", {"ai-input": True, "ai-train": False}),
        (BY_PATH, "/blog/a.php", {"ai-input": False, "ai-train": False, "search": True}),
        (BY_PATH + "User-agent: SiteSummarizer\nContent-Signal: ai-input=yes", "/", {"ai-input": True}),
        ("Content-Signal: ai-input=no\nUser-agent: *\nAllow: /", "/", {"ai-input": False}),
        ("User-agent: *\n# Content-Signal: ai-input=no", "/", {}),
    ],
)
def test_content_signals_go_by_group_and_longest_path(text, path, signals):
    assert asyncio.run(robots(text).content_signals(SITE + path)) == signals
    assert asyncio.run(robots(text, obey=False).content_signals(SITE + path)) == {}
