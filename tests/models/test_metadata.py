import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.offline import ORIGIN, parse


def json_ld(value):
    return f'<script type="application/ld+json">{json.dumps(value)}</script>'


def test_meta_tags():
    document = parse(
        """<meta property="og:description" content="For sharing">
        <meta name="Description" content=" Tents &amp;amp; pegs">
        <meta name="twitter:description" content="For sharing"><meta property="og:site_name" content="Camp">
        <meta property="article:section" content="Gear"><meta property="article:tag" content="tents">
        <meta property="article:tag" content="pegs"><meta property="article:tag">
        <meta property="og:type" content="product">"""
    )
    assert (document.description, document.other_descriptions) == ("Tents & pegs", ["For sharing"])
    assert (document.site_name, document.kind) == ("Camp", "product")
    assert (document.categories, document.tags) == (["Gear"], ["tents", "pegs"])
    assert parse('<meta property="og:type" content="article">').kind == ""


def test_json_ld_tells_the_owner_from_the_page():
    owner = {"@type": ["Thing", "SportingGoodsStore"], "name": "Camp", "description": "A shop.", "slogan": "Go out"}
    page = {"@type": "NewsArticle", "name": "Sale", "description": "Half off.", "articleSection": ["Gear,Offers"]}
    document = parse('<script type="application/ld+json">{broken</script>' + json_ld({"@graph": [page, owner]}))
    assert (document.site_name, document.site_descriptions) == ("Camp", ["A shop.", "Go out"])
    assert (document.kind, document.description, document.categories) == ("news", "Half off.", ["Gear", "Offers"])


def test_meta_tags_come_before_json_ld():
    html = '<meta name="description" content="Meta">' + json_ld({"@type": "Recipe", "description": "JSON"})
    assert parse(html).description == "Meta"


def test_labels_and_texts_are_bounded():
    document = parse(json_ld({"@type": "Product", "description": "word " * 9999, "category": "a," * 200}))
    assert (len(document.description), len(document.categories)) == (600, 30)


STEPS = [
    {"position": 2, "item": {"@id": "/shop/tents", "name": "Tents"}},
    {"position": "1", "name": "Shop", "item": "/shop"},
    {"position": 3, "name": "This page"},
]
TRAILS = {
    "JSON-LD": json_ld({"@type": "BreadcrumbList", "itemListElement": STEPS}),
    "JSON-LD in a page": json_ld(
        {"@type": "WebPage", "breadcrumb": {"@type": "BreadcrumbList", "itemListElement": STEPS}}
    ),
    "microdata": """<ol itemscope itemtype="https://schema.org/BreadcrumbList">
        <li itemprop="itemListElement"><a itemprop="item" href="/shop"><span itemprop="name">Shop</span></a> ›
        <li itemprop="itemListElement"><meta itemprop="name" content="Tents"><link itemprop="item" href="/shop/tents">
        <li itemprop="itemListElement"><span itemprop="name">This page</span></ol>""",
    "RDFa": """<p vocab="https://schema.org/" typeof="BreadcrumbList">
        <span property="itemListElement"><a property="item" href="/shop"><b property="name">Shop</b></a></span>
        <a property="itemListElement" href="/shop/tents">Tents</a>""",
    "data-vocabulary": """<span itemtype="http://data-vocabulary.org/Breadcrumb"><a href="/shop">Shop</a></span>
        <span typeof="v:Breadcrumb"><a rel="v:url" property="v:title" href="/shop/tents">Tents</a></span>""",
}


@pytest.mark.parametrize("syntax", TRAILS)
def test_a_stated_trail(syntax):
    assert [(link.url.removeprefix(ORIGIN), link.anchor, link.role) for link in parse(TRAILS[syntax]).stated_trail] == [
        ("/shop", "Shop", "trail"),
        ("/shop/tents", "Tents", "trail"),
    ]


KEYS = st.sampled_from("@type @graph @id breadcrumb itemListElement item url name position description".split())
LEAVES = st.sampled_from([None, 1, 1.5, True, "", "\ud800", "/a", "http://[", "BreadcrumbList", "Article", "WebSite"])


@given(st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner)))
def test_any_json_leaves_the_page_readable(value):
    trail = {"@type": "BreadcrumbList", "itemListElement": [value, {"name": "A", "item": value}]}
    document = parse(json_ld([value, trail]) + "<p>Text")
    assert [block.text for block in document.blocks] == ["Text"]
    assert (document.description + document.site_name + "!").encode()
