"""What a page says about itself to machines: meta tags, Open Graph, JSON-LD, and breadcrumbs in microdata or RDFa."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from sitesummarizer.models.extraction.markup import Attributes, clean_text
from sitesummarizer.models.records.page import Document, Link
from sitesummarizer.models.records.urls import Resolver

_LONGEST_TEXT = 600  # characters; twice what a search engine shows of a description
_MOST_LABELS = 30  # categories or tags; a longer list is there for search engines
_MOST_THINGS = 200  # JSON-LD objects read from one page
_BETWEEN_NAMES = re.compile(r",(?!\s)")  # "News,Sport" is two categories, and "Cakes, Pies and Tarts" one
_JSON_START = re.compile(r"\{|(?<!CDATA)\[\s*+\{")  # it may be wrapped in CDATA or a comment
_DESCRIPTIONS = ("description", "og:description", "twitter:description")  # the first that is given counts
_OTHER_TAGS = ("og:site_name", "og:title", "og:type", "article:section", "article:tag")
# schema.org has hundreds of kinds of organization. Most of their names end in one of these.
_OWNER_TYPES = ("WebSite", "Blog", "Organization", "Corporation", "Business", "Store", "School", "University", "NGO")
_PAGE_TYPES = {
    **dict.fromkeys(("Article", "BlogPosting", "TechArticle"), "article"),
    **dict.fromkeys(("NewsArticle", "ReportageNewsArticle"), "news"),
    **dict.fromkeys(("Product", "ProductGroup"), "product"),
    "Recipe": "recipe",
    "Event": "event",
}

Thing = dict[str, Any]  # a JSON-LD object


def read_metadata(document: Document, metas: list[Attributes], things: list[Thing], resolver: Resolver) -> None:
    _read_meta_tags(metas, document)
    for thing in things:
        _read_thing(thing, document, resolver)
    del document.categories[_MOST_LABELS:], document.tags[_MOST_LABELS:]


def stated_addresses(html: str) -> list[str]:
    """What a page gives as its own address, as it is spelt there. The page has passed the parser's limits."""
    tags = LexborHTMLParser(html).css("head link[rel=canonical], meta[property='og:url']")
    return [address for tag in tags if (address := tag.attributes.get("href") or tag.attributes.get("content"))]


def marked_up_trail(tree: LexborHTMLParser, resolver: Resolver) -> list[Link]:
    """Breadcrumbs in microdata or RDFa, in schema.org's words or the older ones of data-vocabulary.org."""
    trail = tree.css_first("[itemtype$=BreadcrumbList], [typeof$=BreadcrumbList]")
    if trail is not None:
        steps = trail.css("[itemprop~=itemListElement], [property$=itemListElement]")
    else:
        steps = tree.css("[itemtype$=Breadcrumb], [typeof$=Breadcrumb]")
    return list(_crumbs([_marked_up_step(step) for step in steps[:_MOST_LABELS]], resolver))


def _marked_up_step(step: LexborNode) -> Thing:
    """The step as JSON-LD would give it."""

    def value(selector: str, *attribute_names: str) -> str | None:
        if (node := step.css_first(selector)) is None:
            return None
        return next(filter(None, map(node.attributes.get, attribute_names)), None) or node.text()

    return {
        "item": value("[href], [itemid], [resource], meta[itemprop=item]", "href", "itemid", "resource", "content"),
        "name": value("[itemprop~=name], [itemprop~=title], [property$=name]", "content") or step.text(),
        "position": value("[itemprop~=position], [property$=position]", "content"),
    }


def _read_meta_tags(metas: list[Attributes], document: Document) -> None:
    given: dict[str, list[str]] = {}
    for attributes in metas:
        name = (attributes.get("name") or attributes.get("property") or "").lower()
        if name in _DESCRIPTIONS or name in _OTHER_TAGS:
            given.setdefault(name, []).extend(_texts(attributes.get("content")))
    descriptions = [text for name in _DESCRIPTIONS for text in given.get(name, [])]
    document.description = next(iter(descriptions), "")
    document.other_descriptions = list(dict.fromkeys(descriptions))[1:]
    document.shared_title = next(iter(given.get("og:title", [])), "")
    document.site_name = next(iter(given.get("og:site_name", [])), "")
    document.categories = given.get("article:section", [])
    document.tags = given.get("article:tag", [])
    # Many sites call every page an og:type article, so only "product" is believed.
    if "product" in given.get("og:type", []):
        document.kind = "product"


def json_ld_things(scripts: list[LexborNode]) -> Iterator[Thing]:
    """The top-level objects. Sites' JSON is often broken, and a page is worth reading without it."""
    waiting: list[Any] = []
    for script in scripts:
        if (script.attributes.get("type") or "").lower() != "application/ld+json":
            continue
        text = script.text()
        try:
            if start := _JSON_START.search(text):
                waiting.append(json.JSONDecoder(strict=False).raw_decode(text, start.start())[0])
        except (ValueError, RecursionError):
            continue
    for _ in range(_MOST_THINGS):
        if not waiting:
            return
        thing = waiting.pop(0)
        if isinstance(thing, list):
            waiting += thing[:_MOST_THINGS]
        elif isinstance(thing, dict):
            waiting += [thing[key] for key in ("@graph", "breadcrumb") if key in thing]
            yield thing


def _read_thing(thing: Thing, document: Document, resolver: Resolver) -> None:
    for kind in _texts(thing.get("@type")):
        if kind == "BreadcrumbList":
            document.stated_trail = document.stated_trail or list(_crumbs(thing.get("itemListElement"), resolver))
        elif kind.endswith(_OWNER_TYPES):
            document.site_name = document.site_name or next(iter(_texts(thing.get("name"))), "")
            document.site_descriptions += _texts(thing.get("description")) + _texts(thing.get("slogan"))
        elif kind in _PAGE_TYPES:
            document.kind = _PAGE_TYPES[kind]
            document.description = document.description or next(iter(_texts(thing.get("description"))), "")
            for key in ("articleSection", "category", "recipeCategory"):
                document.categories += [
                    name.strip() for names in _texts(thing.get(key)) for name in _BETWEEN_NAMES.split(names)
                ]


def _crumbs(steps: Any, resolver: Resolver) -> Iterator[Link]:
    if not isinstance(steps, list):
        return
    steps = [step for step in steps[:_MOST_LABELS] if isinstance(step, dict)]
    if all(re.fullmatch("[0-9]{1,3}", str(step.get("position"))) for step in steps):
        steps.sort(key=lambda step: int(step["position"]))
    for step in steps:
        # The item is either an address, or an object that holds the address and perhaps the name.
        item = step["item"] if isinstance(step.get("item"), dict) else {"@id": step.get("item")}
        address, names = item.get("@id") or item.get("url"), _texts(step.get("name") or item.get("name"))
        if isinstance(address, str) and names and (url := resolver(address)):
            yield Link(url, names[0], "trail")


def _texts(value: Any) -> list[str]:
    """JSON-LD gives one value or a list of them, of any type. Content systems escape entities twice over."""
    values = value[:_MOST_LABELS] if isinstance(value, list) else [value]
    texts = (clean_text(unescape(each[: 4 * _LONGEST_TEXT])) for each in values if isinstance(each, str))
    # JSON can spell half of a surrogate pair, which no file can hold.
    return [text[:_LONGEST_TEXT].encode(errors="ignore").decode() for text in texts if text]
