"""Pages that a server makes up on demand: "not found" sent with status 200, and endless calendars."""

import re
from collections import Counter

from sitesummarizer.models.records.names import title_parts
from sitesummarizer.models.records.page import Document

_NOT_FOUND = re.compile(
    r"""(?:(?:oops|sorry|whoops|error|fehler|erreur)\W+)*
    (?: 404(?:\W+error)?
      | (?:404\W+)?(?:error\W+)?(?:
            (?:(?:the|this|that|requested)\s)*(?:page|file|article|product|content)\s(?:was\s|is\s)?
                (?:not\sfound|(?:can[’']?t|cannot|could\snot|couldn[’']t)\sbe\sfound|does(?:\snot|n[’']t)\sexist)
          | (?:we\s)?(?:can[’']?t|cannot|could\snot|couldn[’']t)\sfind\s(?:that|this|the)\spage.{0,30}
          | not\sfound | nothing\s(?:found|here) | no\ssuch\spage
          | (?:seite\s)?nicht\sgefunden | page\s(?:introuvable|non\strouvée) | página\s(?:no|não)\sencontrada
          | pagina\s(?:non\strovata|niet\sgevonden) | страница\sне\sнайдена
          | (?:お探しの)?ページ[がは]見つかりません(?:でした)? | 页面(?:未找到|不存在))
    )(?:\W+404)?\W*""",
    re.IGNORECASE | re.VERBOSE,
)
_LONGEST_CLAIM = 200  # characters
_LONGEST_APOLOGY = 1200  # characters of prose; an article about error 404 is longer
_DATED = re.compile(r"(?<!\d)[12]\d{3}(?:[-/_][01]?\d|[01]\d(?:[0-3]\d)?)(?!\d)|calendar|[?&/](?:year|month)[=/]")
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[ぁ-ヿ一-鿿]|[^\W\d_]+")  # where no spaces part words, each character counts
_NEW_WORDS_OF_A_DATE = 4  # the names of the day, the month, and the months before and after
_SHAPES_KEPT = 200
_EMPTY_DATES = 10  # in a row, before a calendar is given up


def says_not_found(document: Document) -> bool:
    content = [block for block in document.blocks if block.region == "content"]
    opening = next((block.text for block in content if block.kind == "heading"), content[0].text if content else "")
    claims = [claim for claim in (*title_parts(document.title), opening) if len(claim) <= _LONGEST_CLAIM]
    if not any(_NOT_FOUND.fullmatch(claim) for claim in claims):
        return False
    return sum(len(block.text) - block.linked for block in content) < _LONGEST_APOLOGY


class Calendars:
    """A dated page that says what the last one did and leads on to more dates is a step in an endless calendar."""

    def __init__(self) -> None:
        self._words: dict[str, str] = {}  # of the last page with an address of each shape; joined, to save memory
        self._empty: Counter[str] = Counter()

    def given_up(self, url: str) -> bool:
        return bool(self._empty) and self._empty[_shape(url)] >= _EMPTY_DATES

    def is_empty_date(self, url: str, document: Document) -> bool:
        if not _DATED.search(url.split("/", 3)[3]):
            return False
        shape = _shape(url)
        words = set(_WORD.findall(" ".join(block.text for block in document.blocks)))
        repeats = shape in self._words and len(words.difference(self._words[shape].split())) <= _NEW_WORDS_OF_A_DATE
        self._words[shape] = " ".join(words)
        if len(self._words) > _SHAPES_KEPT:  # each post of a blog has a shape of its own
            del self._words[next(iter(self._words))]
        if repeats and any(link.url != url and _shape(link.url) == shape for link in document.links):
            self._empty[shape] += 1
            return True
        self._empty.pop(shape, None)
        return False


def _shape(url: str) -> str:
    return _NUMBER.sub("0", url)
