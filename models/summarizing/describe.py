"""Give each group of pages its gist, key phrases and key sentences, and the site its overview."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from sitesummarizer.models.arrays import Ints, column_counts
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.method import Method
from sitesummarizer.models.papers.key_phrases import ranker
from sitesummarizer.models.papers.kwd import KEY_TERMS, Kwd
from sitesummarizer.models.papers.significance import Significance
from sitesummarizer.models.phrases.distinctive import Distinctive, distinct
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.phrases.terms import Terms
from sitesummarizer.models.records.summary import Overview, PageEntry, Phrase, Sentence, Topic
from sitesummarizer.models.sentences.readable import Readable, Said
from sitesummarizer.models.site.names import pieces_of_name
from sitesummarizer.models.site.outline import Section
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space
from sitesummarizer.models.summarizing.entries import page_entries
from sitesummarizer.models.summarizing.gist import find_strands, topic_gist
from sitesummarizer.models.topics.grouping import Group

_KEY_WORDS, _KEY_SENTENCES = 25, 5  # with its key terms, the 2004 paper's summary
_LONG_SUMMARY = 25  # phrases, and sentences, of the 2008 paper's single long summary
_SUBTOPIC_SENTENCES = 1
_ENOUGH_WORDS = 80  # a page with fewer counts as less typical of its topic
_LEAST_PHRASES = 3  # kept however weak


@dataclass
class _Used:
    """What a topic's siblings have said already."""

    phrases: set[frozenset[str]] = field(default_factory=set)
    sentences: Said = field(default_factory=list)


class Describer:
    def __init__(self, site: Site, space: Space, terms: Terms, sections: list[Section], method: Method) -> None:
        self._site, self._space, self._terms, self._method = site, space, terms, method
        self._distinctive = Distinctive(site, space, self._terms)
        self._ranker = self._distinctive if method.phrases == "distinctive" else ranker(site, method.phrases)
        self._readable = Readable(site, space, np.array([0, *site.about_pages]))
        self.entries: list[PageEntry] = page_entries(site, sections, self._readable.candidates.best_of_each_page())
        self._copies = defaultdict(list)
        for page in np.flatnonzero(~site.is_original).tolist():
            self._copies[site.original[page]].append(page)

    def topics(self, groups: list[Group], lead: Sentence | None = None) -> list[Topic]:
        """The largest first."""
        # The site's name, any piece of it and its lead are typical of no one topic.
        pieces = pieces_of_name(self._site.name) if len(groups) > 1 else []
        of_site = set(map(word_set, pieces))
        said = [word_set(lead.text)] if lead and len(groups) > 1 else []
        groups, used = self._by_size(groups), _Used(set(of_site), said)
        return [self._topic(group, self._method.sentence_count, used, of_site) for group in groups]

    def overview(self, lead: Sentence | None, topics: list[Topic]) -> Overview:
        pages, method = self._site.telling_pages, self._method
        words, terms = self._words_and_terms(pages)
        if method.overview == "readable":
            # Each topic's best sentence, then each one's second best, and so on.
            ranks = range(_KEY_SENTENCES)
            of_topics = [topic.key_sentences[rank] for rank in ranks for topic in topics if topic.key_sentences[rank:]]
            others = [sentence for sentence in of_topics if not lead or sentence.text not in lead.text]
            sentences = ([lead, *others] if lead else others)[:_KEY_SENTENCES]
        else:
            count = _LONG_SUMMARY if method.overview == "long" else _KEY_SENTENCES
            sentences = self._significance(pages, words + terms, count, classify=False)
        return Overview(_records(words), _records(terms), sentences)

    def phrases(self, pages: Ints, count: int) -> list[Phrase]:
        """Of any pages, by our own method."""
        return _records(distinct(self._distinctive(pages), count))

    def sentences(self, title: str, pages: Ints, count: int, said: Said) -> list[Sentence]:
        """The same. `said` gains them."""
        return self._readable.of_topic(title, pages, count, said)

    def _words_and_terms(self, pages: Ints) -> tuple[list[KeyPhrase], list[KeyPhrase]]:
        method = self._method
        if method.overview == "words and terms" and isinstance(self._ranker, Kwd):
            words, terms = self._ranker.words_and_terms(pages)
            return words[:_KEY_WORDS], terms
        if method.phrases == "distinctive":
            words = distinct(self._distinctive.of_site(pages, single_words=True), _KEY_WORDS)
            return words, distinct(self._distinctive.of_site(pages, single_words=False), KEY_TERMS)
        ranked = list(islice(self._ranker(pages), _LONG_SUMMARY))
        return [each for each in ranked if len(each.stems) == 1], [each for each in ranked if len(each.stems) > 1]

    def _by_size(self, groups: list[Group]) -> list[Group]:
        return sorted(groups, key=lambda group: -len(self._with_copies(group.pages)))

    def _most_typical_first(self, group: Group) -> Ints:
        """The page that heads the section comes first. The others score by nearness to the centre, links and length."""
        pages = group.pages
        links = self._site.graph.in_content[pages][:, pages]
        linked = np.log1p(column_counts(links)) + np.log1p(np.diff(links.indptr))
        scores = self._space.pages[pages] @ self._space.centre(pages) * (1 + linked / max(1, linked.max()))
        scores *= 1 + np.minimum(1, self._site.word_counts[pages] / _ENOUGH_WORDS)
        return pages[np.lexsort((-scores.round(5), pages != group.hub))]

    def _with_copies(self, pages: Ints) -> list[int]:
        return [*pages.tolist(), *(copy for page in pages.tolist() for copy in self._copies.get(page, ()))]

    def _topic(self, group: Group, sentence_count: int, used: _Used, of_site: set[frozenset[str]]) -> Topic:
        method = self._method
        pages = self._most_typical_first(group)
        ranked, count = self._ranker(pages), method.phrase_count
        if method.raw_text:
            phrases = list(islice(ranked, count))
        else:
            phrases = distinct(ranked, count, used.phrases | {word_set(group.title)})
            phrases[_LEAST_PHRASES:] = [phrase for phrase in phrases[_LEAST_PHRASES:] if not phrase.is_stray]
        used.phrases.update(word_set(phrase.text) for phrase in phrases)
        strands = find_strands(self._terms, self._distinctive, pages, group.title)
        if method.sentences == "readable":
            sentences = self._readable.of_topic(group.title, pages, sentence_count, used.sentences)
        else:
            classify = method.sentences == "classifier"
            sentences = self._significance(group.pages, phrases, sentence_count, classify=classify)
        members = self._with_copies(pages)
        entries = [self.entries[page] for page in members]
        # A subtopic may share a phrase with its topic, but no sentence.
        siblings, count = _Used(set(of_site), used.sentences[:]), min(_SUBTOPIC_SENTENCES, sentence_count)
        subtopics = [self._topic(part, count, siblings, of_site) for part in self._by_size(group.parts)]
        topic = Topic(group.title, _records(phrases), sentences, entries, subtopics)
        kinds = [self._site.kinds[page] for page in members]
        parts_are_authors = 2 * sum(part.hub is not None for part in group.parts) > len(group.parts)
        topic.gist = topic_gist(kinds, topic, strands, parts_are_authors=parts_are_authors)
        return topic

    @cached_property
    def _significance(self) -> Significance:
        return Significance(self._site, self._method.word_gap)


def _records(phrases: list[KeyPhrase]) -> list[Phrase]:
    return [Phrase(phrase.text, round(phrase.score, 4)) for phrase in phrases]
