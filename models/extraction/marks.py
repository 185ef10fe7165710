"""What an element's attributes claim about it. `layout` and `visibility` decide whether a claim holds."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from sitesummarizer.models.extraction.markup import Attributes

Sight = Literal[
    "unseen",  # only for screen readers, or an icon's name
    "hidden",  # not shown at first, though a reader may be able to open it
    "ornament",  # shown, but kept from screen readers
    "gap",  # shown, but not as the text that it holds: a formula, or a scrambled e-mail address
    "struck",  # shown with a line through it, as an old price is
]
Part = Literal[
    "main",
    "article",
    "article header",
    "header",
    "footer",
    "navigation",
    "sidebar",
    "box",  # a cookie banner, a share bar, related posts or a dialog
    "sign-up",
    "comment form",
    "comments",
    "comment",  # as often a caption or a testimonial
    "trail",
    "category",
    "tag",
]
COMMENT_PARTS = ("comment form", "comments", "comment")


class Marks(NamedTuple):
    sight: Sight | None = None
    part: Part | None = None
    is_guess: bool = False  # the part is known only from a class or an id
    no_snippet: bool = False


_ROLES: dict[str | None, Part] = {
    **dict.fromkeys(("navigation", "search", "menu", "menubar"), "navigation"),
    **dict.fromkeys(("dialog", "alertdialog"), "box"),
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "sidebar",
    "main": "main",
    "article": "article",
    "comment": "comments",
}
_SIGHTS: dict[str, Sight] = {
    **dict.fromkeys(("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "show-for-sr"), "unseen"),
    **dict.fromkeys(("headerlink", "permalink", "mw-editsection"), "unseen"),
    **dict.fromkeys(("material-icons", "material-icons-outlined", "material-symbols-outlined"), "unseen"),
    "katex-html": "unseen",  # a drawing of the formula that stands beside it in <math>
    "MathJax": "gap",
    **dict.fromkeys(("line-through", "text-decoration-line-through", "strikethrough"), "struck"),
}
_HIDING_STYLE = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_SCRAMBLED_ADDRESS_ID = re.compile(r"cloak[0-9a-f]+")  # Joomla's

# A name is read as words: "td-footer-wrapper" and "tdFooterWrapper" are both "td footer wrapper".
# It names a part if it ends in that part's words, with at most some words for a container after them.
_CONTAINER = "area|bar|block|bottom|box|container|holder|inner|list|main|outer|section|top|widgets?|wrap|wrapper|\\d+"
_COMMENTS = (
    "comments|kommentare|commentaires|coment[aá]rios|commenti|reacties|komentarze|kommentarer|kommentarii|yorumlar"
)
_NAMES: dict[Part, str] = {
    "trail": r"(\w+ )*(crumbs|bread ?crumbs?( \w+)*)",
    "comment form": r"(?!public )(\w+ )*comments? ?(form|respond)|respond",
    "comments": (
        # An agency's "public comments" are its own publication.
        rf"(?!public )(\w+ )*({_COMMENTS})( (title|form|thread|content))?"
        r"|(\w+ )*comment ?(list|thread|area|section|body|wrapper|\d+)"
        r"|disqus thread|isso thread|commento|remark 42|giscus|utterances|wpdcom|vcomments|gitalk"
    ),
    "comment": r"comment|kommentar|commentaire|coment[aá]rio",
    "article header": r"(entry|post|article) header",
    "header": r"((site|main|global|top) )?(header|masthead)",
    "footer": r"(?!(entry|post|article|card|panel|blockquote) )(\w+ )*footer|colophon",
    "navigation": r"(\w+ )*(nav|navbar|navigation|pagination|(mobile|dropdown|primary) menu)",
    "sidebar": r"(?!content )(\w+ )*side ?bars?( (left|right|primary|secondary))?|widget area",
    "box": (
        r"(\w+ )*(cookies?|consent|gdpr) ?(banner|bar|consent|dialog|law info|message|notice|notification|popup)"
        r"|onetrust \w+ sdk|cybot cookiebot dialog|cc window"
        r"|(\w+ )*(share|sharing) (bar|buttons?|icons|links|this|tools)|((social|post|entry) )?(share|sharing)"
        r"|sharedaddy|addtoany share save"
        r"|(\w+ )*related( ?(posts?|articles|stories|products|content|links))?"
        r"|modal|popup"
    ),
    "sign-up": r"(\w+ )*(newsletter|subscribe|mc embed signup|mc 4 wp)( (form|sign ?up|cta))?",
    "category": r"((entry|post|article|meta|blog) )*(categor(y|ies)|cats?)( links?)?|posted in",
    "tag": r"((entry|post|article|meta|blog) )*tags?( links?)?|tagged as",
}
_PATTERNS = {part: re.compile(f"(?:{words})(?: (?:{_CONTAINER}))*") for part, words in _NAMES.items()}
# Such names tell of a page's layout or filing, not of the element: "has-sidebar", "category-newsletter".
_STATE = re.compile(
    r"\b(has|with|without|no|not|show|hide|allow|enable|disable) | (enabled|disabled|off)$"
    r"|^(category|tag|product (cat|tag)) "
)
_LABEL_LISTS = re.compile(r"(category|tag) (links?|list)")  # these only look like filing
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
# Every name above holds one of these. Most ids do not, and are passed over at little cost.
_HINT = re.compile(
    "rumb|omm?ent|reacties|yorum|respond|thread|remark|giscus|utter|wpdcom|gitalk|head|foot|colophon|nav|pagin|menu"
    "|side|widget|cookie|consent|gdpr|onetrust|cc.window|shar|related|modal|popup|newsl|subscr|mc|cat|posted|tag"
)
_LONGEST_NAME = 60  # characters; longer ones are generated, or the slugs of headings
_CACHE_SIZE = 1 << 13

# An element with none of these is known by its classes alone.
TELLING_ATTRIBUTES = frozenset("hidden style aria-hidden aria-label role id data-nosnippet itemtype typeof".split())
# The ids of other elements are there to be linked to, and name nothing.
_NAMED_BY_ID = frozenset("div section aside nav header footer article form ul ol li p table td".split())


def marks_of(tag: str, attributes: Attributes) -> Marks | None:
    """None for the great majority of elements, whose attributes say nothing that matters here."""
    get = attributes.get
    marks = marks_of_classes(get("class"))
    sight, guessed_part = marks[:2] if marks else (None, None)
    sight = sight or _stated_sight(attributes)
    if tag in _NAMED_BY_ID and (name := get("id")):
        guessed_part = _part_named(name) or guessed_part
    part = _stated_part(attributes)
    no_snippet = "data-nosnippet" in attributes
    if guessed_part and (not part or guessed_part in ("trail", "comment form", "comments")):  # more than a role says
        return Marks(sight, guessed_part, True, no_snippet)
    return Marks(sight, part, False, no_snippet) if sight or part or no_snippet else None


def _stated_sight(attributes: Attributes) -> Sight | None:
    get = attributes.get
    style = get("style")
    if "hidden" in attributes or (style and _HIDING_STYLE.search(style)):
        return "hidden"
    if get("aria-hidden") == "true":
        return "ornament"
    if style and "line-through" in style:
        return "struck"
    if (name := get("id")) and name.startswith("cloak") and _SCRAMBLED_ADDRESS_ID.fullmatch(name):
        return "gap"
    return None


def _stated_part(attributes: Attributes) -> Part | None:
    get = attributes.get
    if schema_type := get("itemtype") or get("typeof"):
        if schema_type.endswith("BreadcrumbList"):
            return "trail"
        if schema_type.endswith(("Comment", "UserComments")):
            return "comments"
    if (label := get("aria-label")) and "rumb" in label and _part_named(label) == "trail":
        return "trail"
    return _ROLES.get(get("role"))


@lru_cache(_CACHE_SIZE)
def marks_of_classes(classes: str | None) -> Marks | None:
    names = (classes or "").split()
    sight = next(filter(None, map(_SIGHTS.get, names)), None)
    parts = set(map(_part_named, names))
    part = next(filter(parts.__contains__, _NAMES), None)  # where classes differ, the first in `_NAMES` wins
    return Marks(sight, part, is_guess=True) if sight or part else None


@lru_cache(_CACHE_SIZE)
def _part_named(name: str) -> Part | None:
    if len(name) > _LONGEST_NAME or not _HINT.search(name.lower()):
        return None
    words = " ".join(_WORDS.findall(name)).lower()
    if _STATE.search(words) and not _LABEL_LISTS.fullmatch(words):
        return None
    return next((part for part, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None)
