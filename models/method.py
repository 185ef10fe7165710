"""Which stage does each job. The default and the papers are different values of one record."""

import re
from dataclasses import dataclass, field
from typing import Literal, Self

from sitesummarizer.models.errors import InputError

PHRASE_METHODS = ("tfidf", "kea", "kwd", "cnc", "mix")
CLASSIFIERS = ("longshort", "narrative", "keyword", "keyterm", "keysentence", "kea")

_TEXT = r"(?P<features>tfidf|kea|cnc)-(?P<selection>df|tv|ig|mi|chi)-(?P<dimension>[1-9]\d{0,5}|all)"
_LINKS = r"(?P<links>in|out)-(?P<link_dimension>[1-9]\d{0,5}|all)"
_WEIGHT = r"@(?P<weight>0?\.\d+|0|1(?:\.0+)?)"


@dataclass(frozen=True)
class Configuration:
    """A cell of the 2008 paper's grid, such as xm-cnc-tv-300+out-300@0.4. A dimension of None is all."""

    name: str
    algorithm: str
    features: str | None = None
    selection: str | None = None
    dimension: int | None = None
    links: str | None = None
    link_dimension: int | None = None
    text_weight: float = 1.0  # the paper's lambda

    @classmethod
    def parse(cls, name: str) -> Self:
        name = name.strip().lower()
        for shape in (_TEXT, _LINKS, rf"{_TEXT}\+{_LINKS}{_WEIGHT}"):
            if match := re.fullmatch(rf"(?P<algorithm>km|xm)-{shape}", name):
                part = match.groupdict().get
                sizes = [int(size) if size and size != "all" else None for size in map(part, _SIZES)]
                weight = float(part("weight") or bool(part("features")))
                text = (part("features"), part("selection"), sizes[0])
                return cls(name, match["algorithm"], *text, part("links"), sizes[1], weight)
        raise InputError(f"{name!r} is not a name like xm-cnc-tv-300, km-out-100 or xm-cnc-tv-300+out-300@0.4")

    @property
    def needs_classes(self) -> bool:
        return self.selection in ("ig", "mi", "chi")


_SIZES = ("dimension", "link_dimension")


@dataclass(frozen=True, kw_only=True)
class Method:
    clustering: Configuration | Literal["subjects", "single"] = "subjects"
    phrases: str = "distinctive"
    sentences: Literal["readable", "significance", "classifier"] = "readable"
    overview: Literal["readable", "words and terms", "long"] = "readable"
    word_gap: int = 2  # the most other words between two key phrases of one word cluster
    depth: int | None = None  # clicks from the start page, where a paper fixes them
    literal_crawl: bool = False  # Figure 6 and Appendix A of the 2008 paper, with none of our additions
    raw_text: bool = False  # as the papers do: menus, duplicates and legal pages all count
    largest_topics: int | None = None
    topics: int | None = None
    phrase_count: int = 5
    sentence_count: int = 5
    seed: int = 0
    labels: dict[str, str] = field(default_factory=dict)  # page key -> the user's class
    classifier_files: dict[str, str] = field(default_factory=dict)

    @property
    def reads_all_text(self) -> bool:
        """The papers' stages do. Ours read each page's opening."""
        return self.raw_text or self.clustering != "subjects" or self.phrases != "distinctive"


PRESETS = {
    "default": Method(),
    "2004": Method(
        clustering="single",
        phrases="kwd",
        sentences="significance",
        overview="words and terms",
        word_gap=1,  # "fewer than two"
        depth=3,  # the paper stops at depth 4, and counts the home page as 1
        raw_text=True,
    ),
    "2008": Method(
        clustering=Configuration.parse("xm-cnc-tv-300+out-300@0.4"),
        phrases="cnc",
        sentences="classifier",
        overview="long",
        literal_crawl=True,
        raw_text=True,
        largest_topics=5,
    ),
}
