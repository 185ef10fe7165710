from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.models.extraction.calendar_dates import dates_in
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from tests.support.sites import prose

TEXT = f"<p>{prose(1, sentences=8)}</p>"


def dates(body="", head="", path="/tents", before="", lang="en"):
    html = f"<html lang={lang}><title>Tents | Fernhill</title>{head}<body>{before}<main><h1>Tents</h1>{body}</main>"
    document = parse_html(html, f"https://example.org{path}", Limits())
    return document.published, document.modified


def json_ld(text):
    return f'<script type="application/ld+json">{text}</script>'


@pytest.mark.parametrize(
    "head",
    [
        json_ld('{"@type":"NewsArticle","datePublished":"2021-03-04T23:30:00-08:00","dateModified":"2022-05-06"}'),
        json_ld('{"@graph":[{"@type":["WebPage"],"datePublished":"March 4, 2021","dateModified":"20220506"}]}'),
        '<meta property="article:published_time" content="2021-03-04T10:00Z">'
        '<meta property="article:modified_time" content="2022-05-06 10:00">',
        '<meta name="DC.date.issued" content="2021/3/4"><meta name="dcterms.modified" content="Fri, 06 May 2022">',
    ],
)
def test_dates_in_metadata(head):
    assert dates(TEXT, head) == ("2021-03-04", "2022-05-06")


@pytest.mark.parametrize(
    "body",
    [
        f'<time datetime="2021-03-04">a while ago</time>{TEXT}',
        f"<p>March 4th, 2021</p>{TEXT}",
        f"<p>By Ann Lee | Thursday, 4 March 2021 | 3 comments</p>{TEXT}",
        f"<p>Publicado el 4 de marzo de 2021 por Ana</p>{TEXT}",
        f"<p>04.03.2021</p>{TEXT}",
        f"<p>2021年3月4日</p>{TEXT}",
        f"{TEXT}<p>Posted on Mar. 4, 2021</p>",
        f'{TEXT}<p><time itemprop="datePublished" datetime="2021-03-04">Thursday</time></p>',
        f'<p>4 March 2021</p>{TEXT}<h2><a href="/other">Stoves</a></h2><p>Posted on 9 May 2021</p>',
    ],
)
def test_a_date_that_the_page_shows_for_itself(body):
    assert dates(body) == ("2021-03-04", None)


@pytest.mark.parametrize("path", ["/category/zelte", "/kategorie/zelte", "/schlagwort/zelte/", "/blog/seite/2"])
def test_a_list_has_no_date_in_any_language(path):
    body = f"<p>Posted on 4 March 2021</p>{TEXT}"
    assert dates(body, path=path) == (None, None)
    assert dates(body, path="/kategorie/zelte/kuppelzelt") == ("2021-03-04", None)


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"Last update": "May 6, 2022"}, (None, "2022-05-06")),
        ({"Letztes Update": "6. Mai 2022"}, (None, "2022-05-06")),
        ({"最后更新": "2022年5月6日"}, (None, "2022-05-06")),
        ({"Last update": "May 6, 2022", "Created": "March 4, 2021"}, ("2021-03-04", "2022-05-06")),
        ({"Last update": "May 6, 2022", "Created": "May 6, 2022"}, ("2022-05-06", "2022-05-06")),
    ],
)
@pytest.mark.parametrize("paragraphs", [1, 9])
def test_an_icons_title_says_what_a_date_is(facts, expected, paragraphs):
    line = " ".join(
        f'<span><span title="{title}"> <svg></svg> </span> <span>{day}</span></span>' for title, day in facts.items()
    )
    assert dates(f"<article>{TEXT * paragraphs}<aside>{line}</aside></article>") == expected


@pytest.mark.parametrize(
    "element",
    [
        '<span itemprop="datePublished">4 March 2021</span>',
        '<span itemprop="datePublished" content="2021-03-04">last spring</span>',
        '<span itemprop="datePublished" content="2021-03-04"></span>',
        '<a href="/tents" itemprop="datePublished">2021-03-04</a>',
    ],
)
def test_microdata_dates_any_element(element):
    assert dates(f"{TEXT * 9}<p>Ann, {element}</p>") == ("2021-03-04", None)
    assert dates(f'{TEXT * 9}<div id="comments"><span itemprop="datePublished">4 March 2021</span></div>')[0] is None


@pytest.mark.parametrize(
    "wrapping", ["//<![CDATA[\n%s\n//]]>", "/*<![CDATA[*/[%s]/*]]>*/", "<![CDATA[%s]]>", "<!-- %s -->", "%s;"]
)
def test_json_ld_is_read_out_of_its_wrapping(wrapping):
    head = json_ld(wrapping % '{"@type":"Article","datePublished":"2021-03-04"}')
    assert dates(TEXT, head) == ("2021-03-04", None)


def test_words_tell_a_change_from_the_publication():
    both = '<p>Posted <time datetime="2021-03-04">4 March</time>, updated <time datetime="2022-05-06">6 May</time></p>'
    assert dates(both + TEXT) == ("2021-03-04", "2022-05-06")
    assert dates(f"<p>Last updated: 6 May 2022</p>{TEXT}") == (None, "2022-05-06")
    assert dates(f"{TEXT}</main><footer>This page was last edited on 6 May 2022.</footer>") == (None, "2022-05-06")


@pytest.mark.parametrize("path", ["/2021/03/04/tents/", "/posts/2021-03-04-tents.html", "/blog/2021-03-04/tents"])
def test_a_dated_address(path):
    assert dates(TEXT, path=path) == ("2021-03-04", None)


def test_the_day_that_readers_see_counts_before_the_day_in_utc():
    head = '<meta property="article:published_time" content="2021-03-05T02:00:00Z">'
    assert dates(f"<p>March 4, 2021</p>{TEXT}", head) == ("2021-03-04", None)


@pytest.mark.parametrize(
    "page",
    [
        {"path": "/2021/03/tents/"},
        {"path": "/2021/03/04/"},
        {"path": "/2098/03/04/pinned/"},
        {"path": "/2021/13/40/tents/"},
        {"path": "/events/2021/03/04/fair"},
        {"path": "/api/2021-03-04/charges"},
        {"path": "/tag/tents/", "body": "<p>Posted on 4 March 2021</p>"},
        {"path": "/", "body": "<p>4 March 2021</p>"},
        {"head": '<meta http-equiv="last-modified" content="2021-03-04">'},
        {"head": '<meta property="article:published_time" content="1970-01-01T00:00:00Z">'},
        {"head": '<meta property="article:modified_time" content="-0001-11-30T00:00:00Z">'},
        {"head": json_ld('{"@type":"Book","datePublished":"1999-03-04"}')},
        {"head": json_ld('{"@type":"Article","datePublished":{"a":1},"mainEntity":[7]}')},
        {
            "head": json_ld(
                '[{"@type":"Report","datePublished":"2021-03-04"},{"@type":"Article","datePublished":"2020-01-02"}]'
            )
        },
        {"before": "<header><p>Thursday, March 4, 2021</p></header>"},
        {"body": "<p>03/04/2021</p>"},
        {"body": "".join(f"<p>{day} March 2021</p>{TEXT}" for day in (9, 7, 5, 3))},
        {"body": f"{TEXT}<h3>Last update:</h3><p>4 March 2021</p>"},
        {"body": "<p>Deadline: 4 March 2021</p>"},
        {"body": "<dl><dt>When</dt><dd>4 March 2021</dd></dl>"},
        {"body": "<p>March 4, 2021, 10:00 - 12:00</p>"},
        {"body": "<p>2-4 March 2021</p>"},
        {"body": '<p>The fair will be held on <time datetime="2021-03-04">4 March</time> in the park.</p>'},
        {"body": "<p>On 4 March 2021 the shop was flooded.</p>"},
        {"body": '<h2><a href="/a">Stoves</a></h2><p>Posted on 4 March 2021</p>'},
        {"body": '<p>4 March 2021</p><h2><a href="/a">Stoves</a></h2>'},
        {"body": '<ul><li>4 March 2021 <a href="/a">All about our stoves</a></li></ul>'},
        {"body": f'{TEXT}<div id="comments"><p>Bo, <time datetime="2021-03-04">4 March</time></p></div>'},
        {"body": f"{TEXT}</main><footer>Last updated on Mar 04, 2021. © 2021</footer>"},
    ],
    ids=str,
)
def test_nothing_is_guessed(page):
    assert dates(**page | {"body": page.get("body", "") + TEXT}) == (None, None)


def test_the_language_says_which_number_is_the_day():
    assert dates(f"<p>03/04/2021</p>{TEXT}", lang="fr") == ("2021-04-03", None)


@given(
    st.dates(date(1971, 1, 1), date(2099, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%A, %d.%m.%Y", "%Y年%m月%d日", "%Y %b %d", "%d-%b-%Y"]),
)
def test_any_date_is_read_back(day, form):
    assert [found.day for found in dates_in(f"Posted {day.strftime(form)} at 10:30")] == [day]
