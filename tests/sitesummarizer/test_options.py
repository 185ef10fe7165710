import pytest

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


def test_the_2004_paper_counts_the_home_page_as_depth_1():
    assert Options.parse({"url": "a.org", "preset": "2004"}).max_depth == 3
    assert Options.parse({"url": "a.org", "preset": "2004", "max_depth": "6"}).max_depth == 6
