"""What of a page is read, what counts as its content, and what may be quoted."""

import pytest

from tests.support.offline import ORIGIN, parse

STORY = "The harbour wall was rebuilt in stone after the storm, and the boats came back in spring."
ARTICLE = f"<h1>Harbour</h1><p>{STORY}</p>"


def texts(html, region="content"):
    return [block.text for block in parse(html).blocks if region in (None, block.region)]


def roles(html):
    return {link.anchor: link.role for link in parse(html).links}


@pytest.mark.parametrize(
    "html",
    [
        '<template id="B:0"></template><div hidden id="S:0"><p>Seen</p></div>',
        '<table hidden><tbody id="S:1a"><tr><td>Seen</table>',
        '<div id="root" aria-hidden="true"><p>Seen</p></div>',
        '<h1><span class="sr-only">Seen</span><span aria-hidden="true">Seen</span></h1>',
        '<div role="tabpanel" hidden>Seen</div>',
        '<div hidden="until-found">Seen</div>',
        '<div class="tab-pane" style="display:none">Seen</div>',
        '<div class="faq-item"><div hidden>Seen</div></div>',
        '<div x-show="open" style="display: none">Seen</div>',
        '<p><a href="#rest"></a></p><hr><div id="rest" hidden>Seen</div>',
        '<div id="b" hidden>Seen</div><i aria-controls="a b"></i>',
        '<div style="visibility:hidden"><main>Seen</main></div>',
        '<div style="backface-visibility: hidden">Seen</div>',
        "<details><p>Seen</details>",
    ],
)
def test_what_a_reader_sees_or_can_open_is_read(html):
    assert texts(html) == ["Seen"]


@pytest.mark.parametrize(
    "html",
    [
        "<div hidden>cheap pills</div>",
        '<div class="form-error" style="display:none">Something went wrong.</div>',
        '<form><button type="submit">Send</button><p hidden>Thank you.</p></form>',
        '<span class="material-icons" aria-hidden="true">home</span><span aria-hidden="true">★</span>',
        "<noscript><p>Enable JavaScript.</p></noscript>",
    ],
)
def test_what_no_reader_sees_is_not_read(html):
    assert texts(ARTICLE + html, None) == ["Harbour", STORY]


@pytest.mark.parametrize(
    "html",
    [
        "<h3><button>Is it deep?</button></h3><div hidden><p>Ten feet.</p></div>",
        '<h3><button aria-controls="a">Is it deep?</button></h3><hr><div id="a" hidden>Ten feet.</div>',
        '<button class="accordion">Is it deep?</button><div style="display:none">Ten feet.</div>',
        "<dl><dt><button>Is it deep?</button><dd hidden>Ten feet.</dl>",
        '<button aria-expanded="false"><h3>Is it deep?</h3></button><p hidden>Ten feet.',
    ],
)
def test_an_accordion_gives_its_question_and_its_answer(html):
    assert texts(html) == ["Is it deep?", "Ten feet."]


@pytest.mark.parametrize(
    "comments",
    [
        '<div id="comments"><h2>Comments</h2>{}</div>',
        '<section class="post-comments">{}</section>',
        '<ol class="commentlist"><li>{}</ol>',
        '<ul class="ast-comment-list"><li>{}</ul>',
        '<div id="respond">{}</div>',
        '<form id="commentform">{}</form>',
        '<article id="comment-12">{}</article>',
        '<div class="comment"><b class="author">Al</b>{}</div>',
        '<div id="disqus_thread">{}</div>',
        '<div class="CommentsWrapper">{}</div>',
        '<div id="kommentare">{}</div>',
        '<div class="liste-commentaires">{}</div>',
        '<div id="comentarios">{}</div>',
        '<div itemscope itemtype="https://schema.org/Comment">{}</div>',
    ],
)
def test_readers_comments_are_not_the_sites_words(comments):
    html = ARTICLE + comments.format('<p>Claim a casino bonus. <a href="/next">Older</a></p>' * 20)
    assert texts(html, None) == ["Harbour", STORY]
    assert roles(html) == {"Older": "menu"}


@pytest.mark.parametrize(
    "html",
    [
        '<section id="comments"><h2>Syntax<a href="#comments">¶</a></h2><p>Own words.</section>',
        '<h2 id="comments">Syntax</h2><p>Own words.',
        '<div class="public-comments"><p>Own words.</div>',
        '<p class="comment">Own words.',
        '<div class="cookie-recipe"><p>Own words.</div>',
        '<div class="newsletter"><p>Own words.</div>',
        '<div class="card-header">Own words.</div>',
        '<div class="menu"><p>Own words.</div>',
        "<article><p>Text.<aside>Own words.</aside></article>",
        "<main><p>Text.</p><aside>Own words.</aside></main>",
        "<article><header><p>Own words.</header></article>",
        '<header class="entry-header"><p>Own words.</header>',
    ],
)
def test_content_that_only_resembles_its_surroundings_stays(html):
    assert "Own words." in texts(ARTICLE + html)


@pytest.mark.parametrize(
    "box",
    [
        "<aside>{}</aside>",
        "<aside><article>{}</article></aside>",
        '<div role="complementary">{}</div>',
        '<div id="left-sidebar">{}</div>',
        '<div class="cookie-banner">{}</div>',
        '<div id="onetrust-consent-sdk">{}</div>',
        '<div class="share-buttons">{}</div>',
        '<section class="jp-relatedposts">{}</section>',
        '<div class="newsletter-signup">{}<input type="email"></div>',
        '<div id="footer">{}</div>',
        '<div class="td-footer-wrapper">{}</div>',
        '<div class="siteHeader">{}</div>',
        "<dialog>{}</dialog>",
    ],
)
@pytest.mark.parametrize("page", [ARTICLE, f"<main>{ARTICLE}</main>"])
def test_what_stands_around_the_content_is_menu(page, box):
    html = page + box.format('<p>Other words. <a href="/x">More</a></p>')
    assert texts(html) == ["Harbour", STORY]
    assert texts(html, "menu") == ["Other words. More"]
    assert roles(html) == {"More": "menu"}


@pytest.mark.parametrize(
    "name",
    ["site breadcrumbs-enabled", "has-breadcrumbs", "comments", "comments-enabled", "right-sidebar", "sticky-footer"],
)
@pytest.mark.parametrize("page", [ARTICLE, f"<main><p>{STORY}</p></main>", f"<p>{STORY}</p>"])
def test_a_wrapper_of_the_whole_page_is_content_whatever_its_name(name, page):
    assert STORY in texts(f'<nav><a href="/">Home</a></nav><div class="{name}">{page}</div>')


def test_a_long_text_is_no_trail():
    assert texts(f'<div class="breadcrumb-wrap">{f"<p>{STORY}" * 3}</div>') == [STORY] * 3


def test_a_banner_with_the_title_and_the_trail_gives_both():
    html = '<div class="breadcrumb-area"><h1>Harbour</h1><ul><li><a href="/">Home</a></ul></div>'
    assert (texts(html), roles(html)) == (["Harbour"], {"Home": "trail"})


def test_a_bylines_links_are_categories_and_tags():
    assert roles(
        f"""<article class="category-news tag-boats"><header><h1>Harbour</h1><a href="/al">Al</a>
        <span class="cat-links"><a href="/1">News</a></span> <a class="post-category" href="/2">Town</a>
        <a rel="category tag" href="/3">Sea</a></header><p>{STORY} <a href="/4">Storm</a>
        <footer><ul class="post-tags"><li><a href="/5">Boats</a></ul><a rel="tag" href="/6">Stone</a></footer></article>
        <div class="category"><h2><a href="/7">A post</a></h2></div>
        <aside><ul class="categories"><li><a href="/8">Sport</a></ul></aside>"""
    ) == {
        **dict.fromkeys(("Al", "Storm", "A post"), "content"),
        **dict.fromkeys(("News", "Town", "Sea"), "category"),
        **dict.fromkeys(("Boats", "Stone"), "tag"),
        "Sport": "menu",
    }


def test_the_key_u_goes_up_only_in_a_manual():
    assert roles('<a accesskey="u" href="/wiki/Special:Upload">Upload file</a>') == {"Upload file": "menu"}
    assert roles('<a accesskey="u" href="/part">Up</a>') == {"Up": "up"}
    assert roles('<link rel="next" href="/2"><a accesskey="U" href="/part">Tutorial</a>') == {"Tutorial": "up"}


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('It fell.<sup><a href="#cite_note-1">[1]</a></sup> It rose.', "It fell. It rose."),
        ('It fell.<a href="page.html#fn1"><sup>1</sup></a> It rose.', "It fell. It rose."),
        ('It fell <a href="#n"><span>[</span>12<span>]</span></a>.', "It fell."),
        ('It fell<a role="doc-noteref" href="#n">3</a>.', "It fell."),
        ("It fell.<sup>2, 3</sup> It rose.<sup>[<i>citation needed</i>]</sup>", "It fell. It rose."),
        ('See figure <a href="#f">2</a> and the <a href="#p">[NE]</a> flag.', "See figure 2 and the [NE] flag."),
        ('Tides <a href="#tides">#</a>', "Tides"),
        ("The 1<sup>st</sup> holds 10<sup>3</sup> m<sup>2</sup>.", "The 1st holds 10³ m²."),
        ("It rises by <math><mn>12</mn></math> metres.", "It rises by 12 metres."),
        (
            'Let <span class="katex"><math><semantics><mi>x</mi><annotation>\\x</annotation></semantics></math>'
            '<span class="katex-html" aria-hidden="true">x</span></span> grow.',
            "Let x grow.",
        ),
        ("Press <button>Save</button> to keep it.", "Press Save to keep it."),
    ],
)
def test_a_sentence_is_whole_and_free_of_marks(html, text):
    [block] = parse(f"<p>{html}").blocks
    assert (block.text, block.quotable) == (text, True)


@pytest.mark.parametrize(
    "gap",
    [
        "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>",
        '<img class="latex" alt="x^2" src="x.png">',
        '<script type="math/tex">x^2</script>',
        "<mjx-container><svg></svg></mjx-container>",
        '<a href="/cdn-cgi/l/email-protection" class="__cf_email__">[email&#160;protected]</a>',
        '<span id="cloak4f2a">This email address is being protected from spambots.</span>',
    ],
)
def test_a_sentence_with_a_gap_is_not_quoted(gap):
    blocks = parse(f"<p>Take {gap} of it.<p>Whole.").blocks
    assert [(block.text, block.quotable) for block in blocks] == [("Take of it.", False), ("Whole.", True)]


def test_a_formula_on_its_own_line_leaves_the_next_paragraph_quotable():
    assert parse("<div><math><msqrt><mn>2</mn></msqrt></math></div><p>Whole.").blocks[0].quotable


def test_data_nosnippet_is_read_but_not_quoted():
    blocks = parse("<div>a<div data-nosnippet>b<p>c</div>d</div><p>e <span data-nosnippet>f</span> g<p>h").blocks
    assert [block.text for block in blocks if block.quotable] == ["a", "d", "h"]
    assert [block.text for block in blocks if not block.quotable] == ["b", "c", "e f g"]


def test_noscript_gives_its_links_and_nothing_else():
    document = parse(
        """<head><noscript><meta http-equiv="refresh" content="0; url=/nojs"><img src="pixel.gif"></noscript>
        <link rel="canonical" href="/real"></head><noscript><a href="/plain">Plain pages</a></noscript>"""
    )
    assert (document.refresh, document.canonical, document.blocks) == (None, ORIGIN + "/real", [])
    assert [link.url for link in document.links] == [ORIGIN + "/plain"]


def test_a_canonical_in_the_body_is_ignored():
    assert parse('<p>Text<link rel="canonical" href="/other">').canonical is None


def test_a_streamed_title_is_found_after_a_drawings():
    assert parse("<svg><title>Logo</title></svg><div hidden><title>Harbour</title></div>").title == "Harbour"


@pytest.mark.parametrize(
    ("content", "path"),
    [("0; url=/new", "/new"), ("1.5,URL = '/new'", "/new"), ("0 /new", "/new"), ("60; url=/new", None), ("5", None)],
)
def test_a_prompt_refresh_is_a_redirect(content, path):
    assert parse(f'<meta http-equiv="refresh" content="{content}">').refresh == (path and ORIGIN + path)
