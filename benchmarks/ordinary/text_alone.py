"""A copy of a site with each page cut to its title and text, so that no link, folder or menu shows its category."""

import random
import re
from collections import Counter
from collections.abc import Mapping
from html import escape
from typing import Any

from benchmarks.ordinary.sites import parsed

_BLOCKS = {*"p div li td th dd dt h1 h2 h3 h4 h5 h6 pre blockquote section article main figcaption body".split()}
_NOT_TEXT = {*"head script style noscript template svg nav aside footer select button textarea".split()}
_TEMPLATE_PAGES = 3  # a paragraph on this many pages is the template's


def _shows_category(node: Any) -> bool:
    if node.tag == "a" and re.search(r"\b(categor(y|ies)|tags?)\b", f"{node.get('rel')} {node.get('href')}"):
        return True
    return "breadcrumb" in f"{node.get('class')} {node.get('id')}"


def paragraphs(html: bytes) -> tuple[str, str, list[str]]:
    """The language, the title, and the blocks of text that are not mostly links and name no category."""
    page = parsed(html)
    blocks: dict[object, list[tuple[str, bool]]] = {}
    filed = set()  # blocks such as "Posted in Travel on 3 May", and breadcrumbs
    todo = [(page.root, page.root, False, False)]
    while todo:
        node, block, linked, is_tail = todo.pop()
        if is_tail:
            blocks.setdefault(block, []).append((node.tail or "", linked))
        elif isinstance(node.tag, str) and node.tag not in _NOT_TEXT:
            block, linked = node if node.tag in _BLOCKS else block, linked or node.tag == "a"
            if _shows_category(node):
                filed.add(block)
            blocks.setdefault(block, []).append((" " if node.tag == "br" else node.text or "", linked))
            todo += [(child, block, linked, tail) for child in reversed(node) for tail in (True, False)]
    texts = []
    for block, parts in blocks.items():
        text = " ".join("".join(part for part, _ in parts).split())
        if block not in filed and 2 * sum(len(part.strip()) for part, linked in parts if linked) < len(text):
            texts.append(text)
    return page.attrib.get("lang", ""), page.xpath("normalize-space(//title)").get(""), texts


def text_alone(pages: Mapping[str, bytes], categories: Mapping[str, str]) -> tuple[dict[str, bytes], dict[str, str]]:
    """The pages that have a category, numbered at random behind one flat index, and their categories."""
    names = random.Random(0).sample(sorted(categories), len(categories))
    read = {f"{number}.html": paragraphs(pages[name]) for number, name in enumerate(names)}
    # By title, since a page that is published at several addresses is no template.
    counts = Counter(text for _, text in {(title, text) for _, title, texts in read.values() for text in texts})
    [(language, _)] = Counter(language for language, _, _ in read.values()).most_common(1)

    def page(title: str, body: str) -> bytes:
        head = f'<!doctype html><html lang="{escape(language)}"><meta charset="utf-8"><title>{escape(title)}</title>'
        return f"{head}<main>{body}</main>".encode()

    cut = {
        name: page(title, "".join(f"<p>{escape(text)}</p>" for text in texts if counts[text] < _TEMPLATE_PAGES))
        for name, (_, title, texts) in read.items()
    }
    index = "".join(f'<li><a href="{name}">{escape(title)}</a></li>' for name, (_, title, _) in read.items())
    cut["index.html"] = page("Pages", f"<ul>{index}</ul>")
    return cut, {new: categories[old] for new, old in zip(read, names, strict=True)}
