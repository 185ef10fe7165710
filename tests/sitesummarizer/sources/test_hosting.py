from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.sources import hosting
from sitesummarizer.sources.hosting import Hosting

SITE = "https://example.org"


@pytest.mark.parametrize(
    ("rules", "path", "answer"),
    [
        ("# moved\n\n/old\t/new   # in May", "/old/", "301 /new"),
        ("/old/ /new 302\r\n/old /other", "/old?a=1", "302 /new?a=1"),
        ("/old /new", "/Old", None),
        ("/old /new", "/old/er", None),
        ("/news/* /blog/:splat", "/news/2024/a%20b/", "301 /blog/2024/a%20b/"),
        ("/news/* /blog/:splat", "/news", "301 /blog/"),
        ("/news/* /blog/:splat", "/newsletter", None),
        ("/*.php /:splat 308", "/a/b.php", "308 /a/b"),
        ("/news/:year/:slug /blog/:slug-:year#top", "/news/2024/tents", "301 /blog/tents-2024"),
        ("/news/:year/:slug /blog/:slug", "/news/2024/a/b", None),
        ("/:lang/old/* /:lang/new/:splat\n/en/old/a /late", "/en/old/a", "301 /en/new/a"),
        ("/café /cafe", "/caf%C3%A9", "301 /cafe"),
        ("/caf%C3%A9 /cafe", "/caf%C3%A9", "301 /cafe"),
        ("/store id=:id /item/:id 301", "/store?id=7", "301 /item/7"),
        ("/store id=:id /item/:id 301", "/store", None),
        ("/ /anz 302 Country=au,nz\n/ /en 302", "/", "302 /en"),
        ("/* /index.html 200", "/any/thing", "200 /index.html"),
        ("/en/* /en/404.html 404", "/en/x", "404 /en/404.html"),
        ("/docs/* https://docs.example.org:8443/:splat 301!", "/docs/a", "301 https://docs.example.org:8443/a"),
        ("https://old.example.org/* https://example.org/v1/:splat 301!", "/a", None),
        ("http://example.org/* https://example.org/v1/:splat 301!", "/a", None),
        ("https://example.org/a /b", "/a", "301 /b"),
        ("/a /a/ 301!", "/a/", None),
        ("/a\nnonsense\n/a /b c\nhttps:// /b", "/a", None),
    ],
)
def test_redirects(rules, path, answer):
    found = Hosting(rules, "").redirect(SITE + path, has_file=False)
    assert (found and f"{found.status} {found.target.removeprefix(SITE)}") == answer


@given(st.text("ab/*", max_size=8), st.lists(st.text("ab", min_size=1, max_size=3), min_size=1, max_size=3))
def test_a_pattern_fits_the_paths_that_a_glob_does(pattern, names):
    pattern, path = "/" + "/".join(filter(None, pattern.split("/"))), "/" + "/".join(names)
    headers = Hosting("", f"{pattern}\n  X-Robots-Tag: noindex").headers(SITE + path)
    assert bool(headers) == (fnmatchcase(path, pattern) or fnmatchcase(path + "/", pattern))


@given(st.lists(st.sampled_from([*"/*:=?#!% \n[(\\", "a", ":a", "301", "200!", "https://", "Role=x"])).map("".join))
def test_no_text_is_an_error(text):
    rules = Hosting(f"/{text}\n/* {text}", f"/{text}\n X-Robots-Tag{text}")
    answer = rules.redirect(SITE + "/a/%E9?a=1", has_file=False)
    assert answer is None or answer.target.startswith("http")
    assert all(name.lower().startswith(b"x-robots-tag") for name in rules.headers(SITE + "/a"))


def test_an_address_meets_only_the_rules_that_may_fit_it(monkeypatch):
    tried, match = [], hosting._Rule.match
    monkeypatch.setattr(hosting._Rule, "match", lambda rule, url: tried.append(rule) or match(rule, url))
    rules = Hosting("".join(f"/old/{n} /a\n/:lang/{n}/* /b/:splat\n" for n in range(5000)), "")
    assert rules.redirect(SITE + "/en/4999/x", has_file=False).target == SITE + "/b/x"
    assert len(tried) == 1


def test_many_stars_do_not_backtrack():
    assert not Hosting("", "/" + "*a" * 40 + "b\n X-Robots-Tag: noindex").headers(SITE + "/" + "a" * 2000)
