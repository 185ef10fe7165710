"""The summary's records. Their fields are the JSON feed's; docs/summary.schema.json describes them."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sitesummarizer.models.records.crawl import INCOMPLETE_ABOVE, REFUSALS, Crawl

FORMAT_VERSION = 1
ChangeKind = Literal["text", "frame", "stamps", "order", "entries", "other"]
_ABOUT = {
    "text": "Text or links",
    "frame": "Menu, header, footer or sidebar",
    "stamps": "Date stamps, counters or tokens",
    "order": "Order only",
    "entries": "Links to other pages, with their teasers",
    "other": "Stamps, counters, order or menus",
}


@dataclass(slots=True)
class Phrase:
    text: str
    score: float


@dataclass(slots=True)
class Sentence:
    text: str
    url: str
    score: float
    # It is from the description that the page gives search engines, and a visitor does not see it there.
    is_description: bool = field(default=False, kw_only=True)
    is_written: bool = field(default=False, kw_only=True)  # by a language model; `url` is then a page that it rests on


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
    published: str | None = None  # an ISO date, where the page states one
    modified: str | None = None
    digest: str = ""  # of its content's text, without stamps and counters
    orphan: bool = False  # no chain of links leads to it from the start page
    position: int | None = None  # its place in the authors' order, from 0
    kind: str = ""  # such as "article", "product", "tag list" or "login"; empty where nothing tells
    opening: str = ""  # how it introduces itself, in a sentence or two
    fingerprint: str = ""  # of all that a reader sees or follows, so that a later run can tell a change

    @property
    def date(self) -> str | None:
        """The date that it is filed under."""
        return self.published or self.modified


@dataclass(slots=True)
class Years:
    first: int
    last: int
    dated_pages: int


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
    years: Years | None = None
    newest: list[PageEntry] = field(default_factory=list)
    is_written: bool = False  # a language model wrote its title and its gist
    sources: list[str] = field(default_factory=list)  # pages that a written gist rests on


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


@dataclass(slots=True)
class Passage(Sentence):
    """One sentence, or a few that stand together."""

    title: str = ""  # of its page
    heading: str = ""  # that it stands under
    matches: list[str] = field(default_factory=list)  # the words in it that match the query, as it spells them


@dataclass(slots=True)
class Answer:
    """What the site says about `query=`. The summary's topics are then the matching pages, by subject."""

    query: str
    gist: str  # how many pages speak of it, or that none does
    passages: list[Passage] = field(default_factory=list)  # the best first
    wordings: list[str] = field(default_factory=list)  # the site's other words for it


@dataclass(slots=True)
class Edit:
    """A sentence that changed. `before` is empty if it is new, and `after` if it is gone."""

    before: str
    after: str


@dataclass(slots=True)
class ChangedPage(PageEntry):
    topic: str | None = None  # its topic's title; for a page that is gone, the earlier one's
    edits: list[Edit] = field(default_factory=list)  # only a saved crawl has the earlier text
    more_edits: int = 0  # past those quoted
    reason: str = ""  # why it was not checked


@dataclass(slots=True)
class ChangeGroup:
    """The same differences on one page or many, which are not those pages' own edits."""

    kind: ChangeKind
    urls: list[str]
    edits: list[Edit] = field(default_factory=list)
    more_edits: int = 0

    @property
    def about(self) -> str:
        return _ABOUT[self.kind]


@dataclass(slots=True)
class Changes:
    """What changed after the run that `since=` names."""

    since: str = ""  # that run's `created`
    gist: str = ""
    added: list[ChangedPage] = field(default_factory=list)
    removed: list[ChangedPage] = field(default_factory=list)
    edited: list[ChangedPage] = field(default_factory=list)
    unchecked: list[ChangedPage] = field(default_factory=list)  # read then; this time they failed or were not reached
    new_topics: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what the comparison could not tell
    shared: list[ChangeGroup] = field(default_factory=list)  # each is on many pages
    minor: list[ChangeGroup] = field(default_factory=list)

    @property
    def pages_with_minor_changes(self) -> int:
        return len({url for group in self.minor for url in group.urls})

    def by_topic(self) -> dict[str | None, list[tuple[str, ChangedPage]]]:
        """Each topic's pages, with "edited", "added" or "removed". The most changed first, and no topic last."""
        found: dict[str | None, list[tuple[str, ChangedPage]]] = {}
        for kind, pages in (("edited", self.edited), ("added", self.added), ("removed", self.removed)):
            for page in pages:
                found.setdefault(page.topic, []).append((kind, page))
        return dict(sorted(found.items(), key=lambda item: (item[0] is None, -len(item[1]))))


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
    answer: Answer | None = None
    changes: Changes | None = None
    years: Years | None = None
    newest: list[PageEntry] = field(default_factory=list)
    overview: Overview
    topics: list[Topic]
    topic_links: list[TopicLink] = field(default_factory=list)
    sections: list[SectionSize] = field(default_factory=list)
    other_pages: list[OtherPage]
    crawl: Crawl
    template_checksums: list[int] = field(default_factory=list)  # what the digests of 0.3.0 and 0.4.0 left out
    edited_by: str | None = None  # the language model
    edited_in: str | None = None  # the language that it wrote in
    kind: str = ""  # of site, in its words
    sources: list[str] = field(default_factory=list)  # pages that the gist rests on, if it wrote that
    tokens_used: int = 0
    edit_error: str | None = None  # why this is the plain summary, although a model was to edit it

    @property
    def has_failed(self) -> bool:
        """Then it is a partial result, which is never written under a name that the user gave."""
        return self.crawl.failed or self.edit_error is not None

    @property
    def is_whole(self) -> bool:
        """Whether the run read what it should have. Only then may its outputs replace files."""
        crawl = self.crawl
        if crawl.complete or self.has_failed or not (self.changes and str(crawl.stopped_by).startswith(REFUSALS)):
            return crawl.complete and not self.has_failed
        # A site may always refuse some pages. The earlier run tells which it used to give.
        return len(self.changes.unchecked) <= INCOMPLETE_ABOVE * crawl.pages

    def all_pages(self) -> list[PageEntry]:
        """Each page that was read, once."""
        return [*(page for topic in self.topics for page in topic.pages), *self.other_pages]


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
