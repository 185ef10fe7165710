import pytest

import run
from sitesummarizer.commands.arguments import Parser, spider_arguments
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import Options


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.org", "https://example.org/"),
        (" HTTP://Example.ORG:80/Docs#top ", "http://example.org/Docs"),
        ("localhost:8000/a b", "https://localhost:8000/a%20b"),
        ("bücher.example", "https://xn--bcher-kva.example/"),
        ("https://example.org/@ann", "https://example.org/@ann"),
        ("http://example.org:8080/@ann?to=a@b", "http://example.org:8080/@ann?to=a@b"),
        ("http://[::1]:8080/@ann", "http://[::1]:8080/@ann"),
    ],
)
def test_addresses_as_people_type_them(typed, url):
    options = Options.parse({"url": typed})
    assert (options.url, options.credentials) == (url, None)


@pytest.mark.parametrize(
    ("typed", "password"),
    [
        ("https://ann:p%40ss@example.org", "p@ss"),
        ("ann:p@ss@example.org", "p@ss"),
        ("https://ann:p#s/s@example.org", "p#s/s"),
        ("https://ann:123/abc@example.org", "123/abc"),
        ("ann:123/@example.org", "123/"),
        ("https://ann:p@ss/x@example.org", "p@ss/x"),
        ("https://ann:a,b;c@example.org", "a,b;c"),
    ],
)
def test_credentials_are_set_apart(typed, password):
    options = Options.parse({"url": typed})
    assert (options.url, options.credentials) == ("https://example.org/", ("ann", password))
    assert "ann" not in f"{options} {options.public()}"


@pytest.mark.parametrize(
    "bad",
    [
        *(
            {"url": url}
            for url in (
                "",
                "ftp://example.org",
                "http://",
                "http://a b",
                "http://a:port",
                "javascript:x",
                "mailto:a@b.org",
            )
        ),
        {"max_pages": "0"},
        {"max_depth": "-1"},
        {"topics": "2.5"},
        {"render": "perhaps"},
        {"preset": "2012"},
        {"clustering": "xm-cnc-300"},
        {"clustering": "xm-cnc-tv-300+out-300@1.5"},
    ],
)
def test_a_refusal_names_the_option(bad):
    with pytest.raises(InputError, match=f"^{next(iter(bad))}: "):
        Options.parse({"url": "example.org"} | bad)


def test_what_may_be_a_password_or_a_path_is_refused_without_being_shown():
    with pytest.raises(InputError, match="%2F") as refusal:
        Options.parse({"url": "https://ann.lee:123/secret@example.org"})
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("--render a.org", {"render": "true"}),
        ("--sitemap a.org --keep-query", {"sitemap": "true", "keep_query": "true"}),
        ("--sitemap false a.org", {"sitemap": "false"}),
        ("--keep_query auto --render a.org", {"keep_query": "auto", "render": "true"}),
        ("--sitemap flase a.org", {"sitemap": "flase"}),
    ],
)
def test_a_switch_may_come_before_the_address(arguments, options):
    parser = Parser("", "")
    parser.add_argument("url")
    parser.add_crawl_arguments()
    parsed = parser.parse(arguments.split())
    assert (parsed.url, spider_arguments(parsed)) == ("a.org", options)
    assert not run.wants_sample(arguments.split())


@pytest.mark.parametrize("arguments", ["", "-o s.html", "--sitemap false --render", "--topics=2 -o -:json"])
def test_the_checkouts_script_shows_the_sample_when_no_site_is_named(arguments):
    assert run.wants_sample(arguments.split())


def test_the_2004_paper_counts_the_home_page_as_depth_1():
    assert Options.parse({"url": "a.org", "preset": "2004"}).max_depth == 3
    assert Options.parse({"url": "a.org", "preset": "2004", "max_depth": "6"}).max_depth == 6


def test_the_2008_paper_reads_the_whole_host():
    assert Options.parse({"url": "a.org", "preset": "2008"}).scope == "host"
    assert Options.parse({"url": "a.org", "preset": "2008", "scope": "folder"}).scope == "folder"
