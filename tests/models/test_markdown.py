from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from sitesummarizer.models.extraction.limits import Limits
from sitesummarizer.models.extraction.parsing import parse_html

renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def markdown(html):
    pieces = parse_html(html, "https://example.org/docs/", Limits(), with_markdown=True).pieces
    return "\n\n".join(piece.markdown for piece in pieces)


CASES = {
    "headings": ("<h1>A</h1><h3>B <a href=#b>¶</a></h3><p>c</p>", "## A\n\n### B\n\nc"),
    "styles": ("<p>a<b> b </b><i>c</i> <code>x_<span>*</span></code></p>", "a **b** *c* `x_*`"),
    "plain signs": ("<p>Well-known: 1.5 * 2 &lt; snake_case (#1)!</p>", "Well-known: 1.5 * 2 < snake_case (#1)!"),
    "links": (
        '<p><a href="a (1).html#top">A</a> <a href="javascript:x">B</a> <a href="#c">C</a></p>',
        "[A](https://example.org/docs/a%20%281%29.html#top) B C",
    ),
    "no picture": ('<p>Go!<a href="/a">A</a></p>', "Go\\![A](https://example.org/a)"),
    "breaks": ("a<br>b<br> <br>c", "a  \nb\n\nc"),
    "code": ('<pre><code class="language-py">if a:\n    b("```")\n</code></pre>', '````py\nif a:\n    b("```")\n````'),
    "code by lines": (
        '<pre><span class="linenos">1</span>a<br><div>  b</div><div>c</div></pre>',
        "```\na\n  b\nc\n```",
    ),
    "code's gutter": ("<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>", "```\na\nb\n```"),
    "lists": (
        "<ol start=9><li>a<ul><li>b</ul><li><p>c</p><pre>d</pre></ol>",
        "9. a\n   - b\n10. c\n\n    ```\n    d\n    ```",
    ),
    "quotation": ("<blockquote><p>a<p>b</blockquote>", "> a\n>\n> b"),
    "terms": ("<dl><dt>a<dd>b</dl>", "**a**\n\nb"),
    "table": (
        "<table><caption>T</caption><tr><th colspan=2>a<th>b<tr><td rowspan=2>c|d<td>e<td>f<tr><td>g<td>h</table>",
        "T\n\n| a |  | b |\n| --- | --- | --- |\n| c\\|d | e | f |\n|  | g | h |",
    ),
    "pairs": ("<table><tr><td>a<td>1<tr><td>b<td>2</table>", "|  |  |\n| --- | --- |\n| a | 1 |\n| b | 2 |"),
    "layout": ("<table><tr><td>a<td><h2>B</h2><p>c<tr><td>d<td>e</table>", "a\n\n## B\n\nc\n\nd\n\ne"),
    "formula": ("<p>So <math><mfrac></mfrac><annotation>\\frac ab</annotation></math>.", "So `\\frac ab`."),
    "footnote": ('<p>m<sup>2</sup> each.<sup><a href="#n">1</a></sup></p>', "m² each."),
    "template": (
        '<nav>a</nav><a href="#main">Skip</a><main><h1>B</h1><p>c</p><p hidden>d</p><p data-nosnippet>e</p>'
        '<button>Send</button><div id="comments">f</div><script>g</script></main><footer>h</footer>',
        "## B\n\nc",
    ),
    "struck": ("<p>It costs <s>£95</s> £60, or <del>55€</del>50€.", "It costs ~~£95~~ £60, or ~~55€~~ 50€."),
    "struck by style": ('<h2><b style="text-decoration: line-through">Open</b> Shut</h2>', "## ~~Open~~ Shut"),
    "struck in a cell's list": (
        "<table><tr><th>a<th>b<tr><td>c<td><ul><li><s>1</s> 2</table>",
        "| a | b |\n| --- | --- |\n| c | 2 |",
    ),
    "icons": (
        '<table><tr><th>Plan<th><a href="/pro"><img alt="Pro"></a><tr><td>Backups<td><i aria-label="Yes"></i></table>',
        "| Plan | [Pro](https://example.org/pro) |\n| --- | --- |\n| Backups | Yes |",
    ),
    "tex": (r"<p>Let $\mathbf{x}_0$ and $$y^{(i)}$$ be _it_.", r"Let $\mathbf{x}_0$ and $$y^{(i)}$$ be \_it\_."),
    "tex that is markup too": (r"<p>So $a_i&lt;b[j]$ and \(x_{*}\).", r"So `$a_i<b[j]$` and `\(x_{*}\)`."),
    "tex in a script": ('<p>So <script type="math/tex">x_1</script>.', "So `x_1`."),
    "prices are no tex": ("<p>From $5 *a_* to $6", r"From $5 \*a\_\* to $6"),
    "bold before a letter": ("<p><strong>注意：</strong>水<b>「熱」</b>い", "**注意**：水「**熱**」い"),
    "one numbered line": (
        "<table><tr><td><div><pre><span>1</span></pre></div><td><pre>ls</pre></table>",
        "```\nls\n```",
    ),
    "numbers within the code": (
        "<pre><table><tr><td><pre>7\n8\n</pre><td><pre>a\nb</pre></table></pre>",
        "```\na\nb\n```",
    ),
    "numbers that are the code": ("<pre>1\n2\n3</pre>", "```\n1\n2\n3\n```"),
    "broken word": ("<p>A well-\nknown name", "A well-known name"),
    "labelled panels": (
        "<div><input type=radio id=a><label for=a>pip</label><div>One</div></div><label for=b>Name</label><input id=b>",
        "**pip**\n\nOne",
    ),
    "note": ('<div class="admonition"><p class="admonition-title">Warning<p>Hot.</div>', "**Warning**\n\nHot."),
    "tasks": (
        "<ul><li><label><input type=checkbox disabled checked></label> a<li><input type=checkbox disabled> b</ul>",
        "- ☑ a\n- ☐ b",
    ),
    "contents button": ('<div><button class="collapse">On this page</button></div><div><h1>A</h1></div>', "## A"),
    "pager": ('<table><tr><td><a accesskey=p href="/a">Prev</a><td>A</table><p>b', "b"),
    "open menu": ("<nav>a<main><p>b</p></main>", "b"),
    "accordion": ('<p><a href="#p" data-toggle="collapse">Why?</a></p><div id="p" hidden>So.</div>', "Why?\n\nSo."),
}


@pytest.mark.parametrize(("html", "expected"), CASES.values(), ids=CASES)
def test_each_element_has_its_markdown(html, expected):
    assert markdown(html) == expected


def test_nothing_is_written_unless_it_is_asked_for():
    assert parse_html("<p>a</p>", "https://example.org/", Limits()).pieces == []


texts = st.text("ab1 _*`[]()<>!#&;-+=.|~\\:/", min_size=1, max_size=8)


@settings(max_examples=400)
@given(st.lists(texts, min_size=1, max_size=3), st.sampled_from(["<p>{}", "<h2>{}", "<ul><li>{}", "<blockquote>{}"]))
def test_text_stays_text_however_it_is_cut_into_elements(parts, around):
    html = renderer.render(markdown(around.format("".join(f"<span>{escape(part)}</span>" for part in parts))))
    tree = LexborHTMLParser(html)
    assert tree.text().split() == "".join(parts).split()
    assert {node.tag for node in tree.css("body *")} <= {*around[1:-3].split("><"), "p"}


@settings(max_examples=1000)
@given(
    st.lists(
        st.tuples(st.sampled_from(["b", "i", "s", "code", "span"]), st.text("a水：.*_$€\\( ", min_size=1, max_size=4)),
        min_size=1,
        max_size=4,
    )
)
def test_every_mark_of_emphasis_takes_effect(elements):
    html = renderer.render(markdown("".join(f"<{tag}>{text}</{tag}>" for tag, text in elements)))
    assert "".join(LexborHTMLParser(html).text().split()) == "".join(text for _, text in elements).replace(" ", "")


@settings(max_examples=400)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["b", "i", "s", "code", "span", "a href=/x", "br", "td", "li", "pre", "h2"]),
            st.sampled_from(["<img src=x>", "`", "``", "\\", "!", "[a", "](javascript:b)", "<", "script>", "|", " "])
            | st.sampled_from(["$", "$_", "_$", "\\(", "\\)", "$$"]),
        ),
        max_size=6,
    ),
    st.sampled_from(["", "<ul><li>", "<table><tr><th>a<th>b<tr><td>c<td>"]),
)
def test_no_mix_of_elements_lets_markup_through(elements, start):
    html = start + "".join(f"<{tag}>{escape(text)}</{tag.split()[0]}>" for tag, text in elements)
    tree = LexborHTMLParser(renderer.render(markdown(html)))
    assert not tree.css("img, script")
    assert {link.attributes["href"] for link in tree.css("a")} <= {"https://example.org/x"}


@pytest.mark.parametrize(
    "html",
    [
        "<blockquote>" * 1500 + "<p>a" * 2000,
        "<ul><li>" * 900 + "<p>a" * 2000,
        "<table>" + "<tr><td colspan=999999 rowspan=999999>a<td>b" * 2000,
        "<p>" + "word " * 20_000 + "</p>" + "<div>" * 9000 + "a",
    ],
    ids=["quotations", "lists", "spans", "depth"],
)
def test_no_shape_makes_the_text_many_times_larger(html):
    assert 0 < len(markdown(html)) < 20 * len(html)
