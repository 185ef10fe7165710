"""What a tag says about an element, and how its text is cleaned."""

import re

from sitesummarizer.models.records.page import Kind

Attributes = dict[str, str | None]

RENAMED = "x-"  # the prefix that `cost.py` may give to formatting tags such as <b>


def _also_renamed(*tags: str) -> frozenset[str]:
    return frozenset(tags) | {RENAMED + tag for tag in tags}


HEADING_RANKS = {f"h{rank}": rank for rank in range(1, 7)}
LISTS = frozenset(("ul", "ol", "dl", "menu"))
BLOCK_KINDS: dict[str, Kind | None] = {  # None: the enclosing block's kind
    **dict.fromkeys(HEADING_RANKS, "heading"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("dt", "caption", "figcaption", "summary", "legend", "label", "address"), "term"),
    **dict.fromkeys(("pre", "xmp", "listing"), "code"),
    **dict.fromkeys(("li", "dd"), "item"),
    **dict.fromkeys(("p", "div", "section", "article", "main", "aside", "nav", "header", "footer"), None),
    **dict.fromkeys((*LISTS, "table", "blockquote", "form", "fieldset", "center"), None),
    **dict.fromkeys(("details", "dialog", "figure", "hr", "hgroup", "search"), None),
}
ANCHORS = _also_renamed("a")
ANCHOR_SELECTOR = ", ".join(sorted(ANCHORS))
EMPHASIS = _also_renamed("b", "strong", "i", "em", "dfn")
CODE = _also_renamed("code", "tt", "kbd", "samp", "var")
EMBEDDED_LINKS = frozenset(("area", "frame", "iframe"))
FORMULAS = frozenset(("math", "mjx-container"))
STRUCK = _also_renamed("s", "strike") | {"del"}
LEFT_OUT = frozenset(("rt", "rp"))  # pronunciation aids
NO_TEXT = frozenset(
    "script style svg template select textarea head title noframes noembed video audio canvas img input"
    " link meta source wbr -comment".split()
)

_NOT_SHOWN = "\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff¶\ue000-\uf8ff"
_INVISIBLE, VISIBLE = re.compile(f"[{_NOT_SHOWN}]"), re.compile(rf"[^\s{_NOT_SHOWN}]")


def clean_text(text: str) -> str:
    """One line, free of control and direction characters."""
    text = text.replace("\n", " ").strip()
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
        if not text.isprintable():
            return one_line(_INVISIBLE.sub("", text))
    return one_line(text.replace("¶", "")) if "¶" in text else text


def one_line(text: str) -> str:
    """With single spaces between its words. Most text has those already, and is not taken apart."""
    text = text.strip()
    return text if "  " not in text and text.isprintable() else " ".join(text.split())
