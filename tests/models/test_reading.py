"""What of a page is read, what counts as its content, and what may be quoted."""

import pytest

from sitesummarizer.feeds.formats import encode
from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html
from sitesummarizer.models.extraction.text import truncate
from tests.support.offline import ORIGIN, parse, summarize
from tests.support.subjects import posts, with_home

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
        '<section id="comments"><h2>Comments</h2><p><time>May</time></p>{}</section>',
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
    assert texts(html) == [block.text for block in truncate(parse(html).blocks, 9999)[0]] == ["Harbour", STORY]
    assert texts(html, "comments")[-1] == "Claim a casino bonus. Older"
    assert roles(html) == {"Older": "menu"}


@pytest.mark.parametrize(
    "html",
    [
        '<section id="comments"><h2>Syntax<a href="#comments">¶</a></h2><p>Own words.</section>',
        '<h2 id="comments">Syntax</h2><p>Own words.',
        '<section id="comments"><h2>Comments</h2><p>Own words.</section>',
        '<div id="pagination"><h2>Pagination</h2><p>Own words.</p><pre>?page=2</pre></div>',
        '<div id="a"><h2>A</h2></div><div id="related"><h2>Joins</h2><p>Own words.</div><div id="b"><h2>B</h2></div>',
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
        ("It costs <s>£95</s> £60.", "It costs £60."),
        ('It costs <strike>£95</strike><b style="text-decoration:line-through">£80</b> £60.', "It costs £60."),
        (
            "It takes 2<sup>n</sup> or 2<sup>n-1</sup> steps on the 2<sup>e</sup>.",
            "It takes 2^n or 2^(n-1) steps on the 2e.",
        ),
        ("Wir sind die Interessen-\n   vertretung der Städte.", "Wir sind die Interessenvertretung der Städte."),
        ("Wir sind die Interessen-<br>vertretung.", "Wir sind die Interessenvertretung."),
        ("Das Bau-\nund Umwelt-\nAmt", "Das Bau- und Umwelt-Amt"),
        ("A well-\nknown pre-\nor post-war tune -\nreally", "A well-known pre- or post-war tune - really"),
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


def test_a_page_that_is_all_in_noscript_is_read():
    assert texts(f'<div id="app"></div><noscript><a href="/">Home</a><main>{ARTICLE}</main></noscript>')[-1] == STORY


@pytest.mark.parametrize(
    "html",
    [
        '<div><ul role="tablist"><li role="tab">npm<li role="tab">Yarn</ul>'
        '<div><div role="tabpanel">One</div><div role="tabpanel" hidden>Two</div></div></div>',
        '<div><input type=radio id=a><input type=radio id=b><div class="tabbed-labels"><label for="a">npm</label>'
        '<label for="b">Yarn</label></div><div class="tabbed-content"><div>One</div><div>Two</div></div></div>',
        '<div role="tablist"><button role="tab" aria-controls="a">npm</button><button role="tab" aria-controls="b">'
        'Yarn</button></div><hr><p id="a">One<p id="b" hidden>Two',
        '<div class="tab"><button>npm</button><button>Yarn</button></div>'
        '<div class="tabcontent">One</div><div class="tabcontent" style="display:none">Two</div>',
        '<ul class="nav nav-tabs"><li><a href="#a">npm</a><li><a href="#b">Yarn</a></ul>'
        '<div class="tab-content"><div id="a">One</div><div id="b">Two</div></div>',
        '<div role="tablist"><h3 role="tab">npm</h3><p role="tabpanel">One<h3 role="tab">Yarn</h3><p>Two</div>',
    ],
    ids=["Docusaurus", "MkDocs Material", "ARIA", "buttons", "Bootstrap", "accordion"],
)
def test_each_tabs_label_stands_by_its_panel(html):
    document = parse_html(ARTICLE + html, ORIGIN + "/", Limits(), with_markdown=True)
    for parts in (document.blocks, document.pieces):
        assert [part.text for part in parts[2:]] == ["npm", "One", "Yarn", "Two"]


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ('<td><img alt="Yes" src="tick.png">', ["Yes"]),
        ('<td aria-label="Yes">', ["Yes"]),
        ("<td><svg><title>Yes</title><path/></svg>", ["Yes"]),
        ('<td><i title="Yes"></i><span class="sr-only">Yes</span>', ["Yes"]),
        ('<td><span aria-hidden="true">✓</span>', ["✓"]),
        ('<td><img alt="Tick"> Yes', ["Yes"]),
        ('<td><img alt="Yes" hidden><img alt="No" data-nosnippet>', []),
    ],
)
def test_a_cell_with_only_an_icon_has_its_words(cell, words):
    assert texts(f"<table><tr><th>Plan<th>Pro<tr><td>Backups{cell}</table>")[3:] == words


@pytest.mark.parametrize(
    "html",
    [
        "<table><tr><td><pre>1<br>2</pre><td><pre>cd a<br>ls</pre></table>",
        '<pre><span class="linenos">1</span>cd a\n<span class="linenos">2</span>ls</pre>',
    ],
)
def test_code_has_its_line_breaks_and_no_line_numbers(html):
    assert texts(html) == ["cd a ls"]


QUESTION, REPLY = "Why does my tent leak?", "Seal the seams."
SIGNED = f'<div class="comment"><a class="author" href="%s">Bo</a><p>{REPLY}</p></div>'
FORM = '<div id="respond"><p>Leave a reply.</p><textarea></textarea></div>'
THREADS = {
    "phpBB": (
        "/viewtopic.php?t=1",
        f'<h2>Leak</h2><div id="p1" class="post"><div class="content">{QUESTION}</div></div>'
        f'<div id="p2" class="post"><div class="content">{REPLY}</div></div>',
    ),
    "Discourse": (
        "/leak",
        f'<h1>Leak</h1><div itemtype="http://schema.org/DiscussionForumPosting"><div><p>{QUESTION}</div>'
        f'<div itemtype="http://schema.org/Comment"><p>{REPLY}</div></div>',
    ),
    "Stack Exchange": (
        "/leak",
        f'<html itemtype="https://schema.org/QAPage"><h1>Leak</h1><p>{QUESTION}<div id="comments-1" class="comments">'
        f'<ul><li id="comment-2" class="comment"><div class="comment-body">{REPLY}</div></ul></div>',
    ),
    "Hacker News": (
        "/item?id=1",
        f'<table><tr><td><a href="user?id=al">al</a><div>{QUESTION}</div></table><table class="comment-tree"><tr><td>'
        f'<a href="user?id=bo">bo</a><div class="comment"><div>{REPLY}</div><div class="reply"></div></div></table>',
    ),
    "Drupal": (
        "/node/1",
        f'<h1>Leak</h1><a href="/user/1">Al</a><p>{QUESTION}<div id="comments">{SIGNED % "/user/2"}</div>',
    ),
    "by address": ("/forum/leak", f"<h1>Leak</h1><p>{QUESTION}</p>{SIGNED % '/bo'}"),
    "all posts alike": ("/leak", f"<h1>Leak</h1>{(SIGNED % '/al').replace(REPLY, QUESTION)}{SIGNED % '/bo'}"),
    "reviews": (
        "/tent",
        f'<h1>Tent</h1><p>{QUESTION}<div id="reviews"><div id="comments">{SIGNED % "/bo"}</div></div>',
    ),
}


@pytest.mark.parametrize(("path", "html"), THREADS.values(), ids=THREADS)
def test_a_threads_replies_are_its_content(path, html):
    document = parse_html(html + FORM, ORIGIN + path, Limits(), with_markdown=True)
    for parts in ([block for block in document.blocks if block.region == "content"], document.pieces):
        text = " ".join(part.text for part in parts)
        assert (QUESTION in text, REPLY in text, "Leave a reply" in text) == (True, True, False)


@pytest.mark.parametrize("post", [f"<p>{STORY}</p>", '<img src="boat.jpg">', "<div>Boats!</div>", "Boats!"])
@pytest.mark.parametrize("profile", ["/user/2", "https://elsewhere.test/user/2"])
def test_comments_under_the_least_post_are_not_its_content(post, profile):
    html = f'<h1>Harbour</h1>{post}<a href="/author/al">Al</a><div id="comments">{SIGNED % profile * 300}</div>'
    assert (REPLY in texts(html), texts(html, "comments").count(REPLY)) == (False, 300)


def test_the_comments_in_a_sidebar_are_read_on_every_page():
    html = f'{ARTICLE}<aside><ul class="recent-comments"><li>Bo on Boats</ul></aside>'
    assert texts(html, "comments") == texts(html, "comments") == ["Bo on Boats"]


def test_a_count_of_comments_does_not_cut_its_line():
    assert texts(f'{ARTICLE}<div>By Al <div class="comments">3</div> in May</div>')[-1] == "By Al in May"


def test_a_blogs_comments_are_nowhere_in_its_summary():
    spam = "<p>The casino bonus is the best casino bonus that players of poker game {} can claim.</p>"
    routes = with_home(posts()[0])
    comments = {path: f'<div id="comments">{spam.format(path) * 30}</div>' for path in routes}
    assert b"casino" not in encode(summarize({path: routes[path] + comments[path] for path in routes}), "json")


@pytest.mark.parametrize(
    ("html", "differs"),
    [
        (f'<del>Old</del><pre>1 + 1</pre><nav><s>Old</s></nav><div id="comments"><s>a</s>{SIGNED}</div>', False),
        ("<s>Old</s>", True),
        ("<p>well-\nknown", True),
        ("<pre>a<br>b</pre>", True),
        (f'<div id="reviews"><div id="comments">{SIGNED}</div></div>', True),
    ],
)
def test_a_page_says_whether_its_old_digest_still_holds(html, differs):
    assert parse(ARTICLE + html).reads_differently is differs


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
