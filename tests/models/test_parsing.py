import pytest
from hypothesis import given
from hypothesis import strategies as st

from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.menu_cache import MENUS
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.records.urls import page_key, resolve
from tests.support.offline import ORIGIN, parse


@pytest.mark.parametrize(
    ("html", "texts"),
    [
        ("<p>One<p>Two <b>bo<i>ld</b> end</i><li>Three", ["One", "Two bold end", "Three"]),
        ("<table><tr><td>Menu<td><font>Body text</font></table>", ["Menu", "Body text"]),
        ("A sentence split<br>\nover lines.<br> <br>The next.", ["A sentence split over lines.", "The next."]),
        ("<p><b>A heading</b><br>Its sentence.", ["A heading", "Its sentence."]),
        ("<form><aside><p>The article.</p></aside><button>Send</button><select><option>x</form>", ["The article."]),
        ("<p><span>Post</span>gre<wbr><b>SQL</b> data&shy;base&nbsp;x", ["PostgreSQL database x"]),
        ('<p hidden>a<p style="DISPLAY: none">b<p>d<span class="sr-only">e</span>', ["d"]),
        ("<script>a</script><style>b</style><!-- c --><template>d</template><p>e<svg><text>f</text></svg>", ["e"]),
        ("<div>Before<p>Inside</p>After</div>", ["Before", "Inside", "After"]),
    ],
)
def test_blocks_are_what_a_reader_sees(html, texts):
    assert [block.text for block in parse(html).blocks] == texts


def test_nested_emphasis_is_special_text_once():
    assert parse("<p>" + "<em>a " * 500).blocks[0].emphasized == (" ".join("a" * 500),)


def test_links_know_their_roles():
    document = parse(
        """<link rel="up" href="/up"><nav><ul><li><a href="/a">A</a><ul hidden><li><a href="/b">B</a> </ul></ul></nav>
        <ol class="breadcrumb"><li><a href="/c">C</a></ol>
        <p><a href="/d">Shop</a> &gt; <a href="/e">Tents</a> &gt; Here</p>
        <a href="/f" rel="ugc nofollow"><h2>Card</h2><p>Teaser</p></a><pre><a href="/g">G</a></pre>"""
    )
    assert [(link.url.removeprefix(ORIGIN), link.anchor, link.role, link.level) for link in document.links] == [
        ("/up", "", "up", 0),
        ("/a", "A", "menu", 1),
        ("/b", "B", "menu", 2),
        ("/c", "C", "trail", 1),
        ("/d", "Shop", "trail", 0),
        ("/e", "Tents", "trail", 0),
        ("/f", "Card", "content", 0),
        ("/g", "G", "content", 0),
    ]
    assert [link.anchor for link in document.links if link.nofollow] == ["Card"]


@given(st.text("ab/.:?#&%@[] \\é=", max_size=14), st.sampled_from(["", "http://", "//"]))
def test_a_resolved_link_is_http_and_resolves_to_itself(href, prefix):
    if url := resolve(ORIGIN + "/a/b", prefix + href):
        assert url.startswith("http://")
        assert url.isascii()
        assert page_key(resolve(ORIGIN, url)) == page_key(url)


def test_spellings_of_one_page():
    spellings = ["http://a.org/é", "https://WWW.a.org:443/%c3%a9/", "http://a.org/x/../é/index.html?utm_medium=x#top"]
    assert len({page_key(resolve("", url)) for url in spellings}) == 1
    assert len({page_key(f"http://{rest}") for rest in ("a.org/x", "a.org/X", "a.org:81/x", "a.org/x?p=1")}) == 4


@pytest.mark.parametrize(
    ("value", "directives"),
    [
        ("NONE", {"noindex", "nofollow"}),
        ("index, max-image-preview: none", set()),
        ("max-image-preview : none,nofollow", {"nofollow"}),
        ("noindex, max-snippet:-1", {"noindex"}),
        ("noindex nofollow", {"noindex", "nofollow"}),
        ("nosnippet", {"nosnippet"}),
        ("max-snippet: 0, max-video-preview:0", {"nosnippet"}),
        ("max-snippet:20", set()),
    ],
)
def test_robots_directives(value, directives):
    document = parse(f'<meta name="robots" content="{value}">')
    assert document.robots == directives
    assert document.may_be_quoted == ("nosnippet" not in directives)


def test_headings_know_their_rank():
    assert [block.rank for block in parse("<h1><div>A</div></h1><p>b<h3>C</h3>d").blocks] == [1, 0, 3, 0]


PIECES = ["<ul>", "</ul>", "<li>", "<p>", "<nav>", "<b>", "<br>", "word ", " &gt; ", "</a>", "<div hidden>", "</div>"]
PIECES += ['<div class="comments">']
PIECES += ["<h2>", "<span data-nosnippet>", "<footer>", '<div class="tags">', "<math><msup>", "<sup>"]
PIECES += [f'<a href="{href}">' for href in ("/root", "near", "?query", "#top")]
soups = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@given(st.lists(soups, min_size=1, max_size=3), st.lists(soups, min_size=1, max_size=3), st.sampled_from([10, 5000]))
def test_remembering_menus_changes_nothing(menus, openings, limit):
    pages = [
        (f"<nav>{opening}<ul>{menu}</ul>end", path)
        for opening in openings
        for path in ("/a/x", "/a/y", "/b/x")
        for menu in menus
    ]
    remembering = [parse(*page, text=limit) for page in pages]
    for page, document in zip(pages, remembering, strict=True):
        MENUS.clear()
        assert parse(*page, text=limit) == document


def test_menu_entries_can_be_left_out_and_still_give_links_and_a_date():
    html = (
        '<title>Tents</title><nav><a href="/shop">Shop</a></nav><article><h1>Tents</h1><p>They keep the rain off.'
        '<footer><a href="/tents"><time class="published" datetime="2021-05-03">3 May 2021</time></a></footer>'
    )
    document = parse_html(html, "http://site.example/tents", Limits(), with_menu_entries=False)
    assert [block.text for block in document.blocks] == ["Tents", "They keep the rain off."]
    assert [link.anchor for link in document.links] == ["Shop", "3 May 2021"]
    assert document.published == "2021-05-03"


def test_a_remembered_menu_still_keeps_the_mastheads_date_away_from_the_title():
    entries = "".join(f'<li><a href="/{letter}">Entry {letter}</a>' for letter in "abcdefghijkl")
    html = (
        f"<title>Tents</title><header><p>3 May 2021</p><ul>{entries}</ul><h1>Tents</h1></header>"
        "<p>They keep the rain off."
    )
    first, again = (parse_html(html, "http://site.example/tents", Limits(), with_menu_entries=False) for _ in range(2))
    assert again == first
    assert again.published is None
    assert parse_html(html.replace(entries, ""), "http://site.example/tents", Limits()).published == "2021-05-03"
