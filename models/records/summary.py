"""The summary's records. Their fields are the JSON feed's; docs/summary.schema.json describes them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sitesummarizer.models.records.crawl import Crawl

FORMAT_VERSION = 1


@dataclass(slots=True)
class Phrase:
    text: str
    score: float


@dataclass(slots=True)
class Sentence:
    text: str
    url: str
    score: float


@dataclass(slots=True)
class PageEntry:
    url: str
    title: str
    depth: int
    in_links: int = 0
    words: int = 0
    best_sentence: str = ""
    duplicate_of: str | None = None
    section: str | None = None  # in the authors' outline
    description: str = ""
    duplicate: Literal["exact", "near"] | None = None


@dataclass(slots=True)
class OtherPage(PageEntry):
    reason: str = ""


@dataclass(slots=True)
class Topic:
    title: str
    key_phrases: list[Phrase]
    key_sentences: list[Sentence]
    pages: list[PageEntry]
    subtopics: list["Topic"] = field(default_factory=list)
    gist: str = ""


@dataclass(slots=True)
class SectionSize:
    title: str
    pages: int


@dataclass(slots=True)
class Overview:
    key_words: list[Phrase]
    key_terms: list[Phrase]
    key_sentences: list[Sentence]


@dataclass(slots=True)
class TopicLink:
    source: int
    target: int
    count: int


@dataclass(slots=True, kw_only=True, repr=False)
class Summary:
    format_version: int = FORMAT_VERSION
    url: str
    title: str
    description: str = ""
    lead: Sentence | None = None
    gist: str = ""
    language: str
    created: str = ""
    generator: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    overview: Overview
    topics: list[Topic]
    topic_links: list[TopicLink] = field(default_factory=list)
    sections: list[SectionSize] = field(default_factory=list)
    other_pages: list[OtherPage]
    crawl: Crawl


@dataclass(slots=True, kw_only=True)
class FailedSummary:
    """Stands in for a summary where nobody sees the exit status, as under Scrapyd."""

    format_version: int = FORMAT_VERSION
    url: str
    error: str


@dataclass(slots=True, repr=False)
class PageDetails:
    """One line of the `pages` feed."""

    url: str
    title: str
    depth: int
    paragraphs: list[dict[str, str]]
    anchor_text: list[str]
    special_text: list[str]
    truncated: bool
    out_links: list[dict[str, str]]
    in_links: list[str]
    added: dict[str, Any] = field(default_factory=dict)  # by a user's own pipelines
