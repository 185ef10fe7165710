"""The site's name, and each page's title without it."""

import re
from collections import Counter

from sitesummarizer.models.records.page import Page
from sitesummarizer.models.records.urls import site_of

_SEPARATOR = re.compile(r"(\s[-|–—·•»›/]\s|\s::\s|\s?[|｜]\s?)")
_NUMBERING = re.compile(
    r"""(?:(?:part|chapter|section|appendix|teil|kapitel|anhang|partie|chapitre|annexe|parte|capítulo|apéndice
            |capitolo|часть|глава|приложение)\s(?:\d+|[IVXL]+|[A-Z])\b[.:]?\s
        | 第\s?\w{1,3}\s?[章部]\s? | (?:付録|附录)\s?[A-Z]\.?\s
        | (?:\d{1,3}|(?-i:[A-Z]|[IVX]+))(?:\.\d{1,3})*\.\s )""",
    re.IGNORECASE | re.VERBOSE,
)
_GREETING = re.compile(
    r"^(?:welcome to|willkommen bei|bienvenue sur|bienvenido a)\s+|!$|\s(?:home ?page|home)$", re.IGNORECASE
)
_NO_NAME = ("home", "home page", "homepage", "index", "welcome", "start", "startseite", "accueil", "inicio", "")


def short_titles(pages: list[Page], headings: list[list[str]]) -> list[str]:
    """Titles without the parts that most pages share. Where all have one title, the first heading serves."""
    pieces = [_SEPARATOR.split(page.title) for page in pages]
    common = _common_parts(pieces)
    titles = []
    for page, parts, its_headings in zip(pages, pieces, headings, strict=True):
        while parts and parts[-1] in common:
            parts = parts[:-2]
        while parts and parts[0] in common:
            parts = parts[2:]
        if len(parts) > 2 and common and common[0] in parts:  # News | Site name | Page 2
            parts = [" | ".join(part for part in parts[::2] if part not in common)]
        own = (heading for heading in its_headings if heading not in common)
        titles.append("".join(parts) or (next(own, page.title)[:300] if page.depth else page.title))
    return titles


def title_parts(title: str) -> list[str]:
    return _SEPARATOR.split(title)[::2]


def without_numbering(title: str) -> str:
    match = _NUMBERING.match(title)
    return (title[match.end() :] if match else title) or title


def site_name(pages: list[Page]) -> str:
    home = pages[0]
    pieces = [_SEPARATOR.split(page.title) for page in pages]
    common = _common_parts(pieces)
    own = [part for part in pieces[0][::2] if part.lower() not in _NO_NAME]
    names = [home.document.site_name, *(part for part in own if part in common), *common, *own]
    name = next((name for name in names if name.lower() not in _NO_NAME), site_of(home.url))
    return _GREETING.sub("", name) or name


def _common_parts(pieces: list[list[str]]) -> list[str]:
    counts = Counter(part for parts in pieces for part in dict.fromkeys(parts[::2]))
    return [part for part, count in counts.most_common(4) if count >= max(2, 0.6 * len(pieces))]
