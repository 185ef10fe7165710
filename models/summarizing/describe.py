"""Give each group of pages its title, key phrases and key sentences, and the site its overview."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.method import Method
from sitesummarizer.models.phrases.methods import PhraseMethods, distinct, pieces
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.records.summary import Overview, PageEntry, Phrase, Topic
from sitesummarizer.models.sentences.readable import Readable
from sitesummarizer.models.sentences.significance import Significance
from sitesummarizer.models.site.outline import Outline
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.typicality import Typicality
from sitesummarizer.models.summarizing.lead import overview_sentences
from sitesummarizer.models.topics.grouping import Group
from sitesummarizer.models.topics.titles import Titles

_KEY_WORDS, _KEY_TERMS, _KEY_SENTENCES = 25, 10, 5  # the 2004 paper's summary
_LONG_SUMMARY = 25  # phrases, and sentences, of the 2008 paper's single long summary
_SUBTOPIC_SENTENCES = 1
_LEAST_PHRASES = 3  # looked for even when none is shown, since titles and sentences draw on them


@dataclass
class _Used:
    """What a topic's siblings have said already."""

    titles: set[str] = field(default_factory=set)
    phrases: set[frozenset[str]] = field(default_factory=set)
    sentences: list[set[str]] = field(default_factory=list)


class Describer:
    def __init__(self, site: Site, phrases: PhraseMethods, outlines: list[Outline], method: Method) -> None:
        self._site, self._phrases, self._method = site, phrases, method
        self._ranker = phrases.ranker(method.phrases)
        self._typicality = Typicality(site, outlines)
        self._readable = Readable(site, self._typicality)
        self._titles = Titles(site, outlines)
        self._copies = defaultdict(list)
        for page in np.flatnonzero(~site.is_original).tolist():
            self._copies[site.original[page]].append(page)

    @cached_property
    def entries(self) -> list[PageEntry]:
        site = self._site
        best = self._readable.candidates.best_of_each_page()
        columns = (
            site.pages,
            site.titles,
            site.graph.in_link_counts.tolist(),
            site.word_counts.tolist(),
            site.original,
        )
        return [
            PageEntry(
                page.url,
                title or page.url,
                page.depth,
                in_links,
                words,
                best_sentence=best[original],
                duplicate_of=None if site.pages[original] is page else site.pages[original].url,
            )
            for page, title, in_links, words, original in zip(*columns, strict=True)
        ]

    def topics(self, groups: list[Group]) -> list[Topic]:
        groups = sorted(groups, key=self._size, reverse=True)
        menu = {pieces(label) for label in self._site.menu_labels}
        if len(groups) > 1:  # the site's name is typical of no one topic
            name = self._site.name.split()
            menu |= {pieces(" ".join(name[start:end])) for end in range(len(name) + 1) for start in range(end)}
        used = _Used(phrases=set(menu))
        topics = [self._topic(group, self._method.sentence_count, used) for group in groups]
        for topic, group in zip(topics, groups, strict=True):
            # A subtopic may share a phrase with its topic, but no title or sentence.
            siblings = _Used(set(used.titles), set(menu), used.sentences[:])
            count = min(_SUBTOPIC_SENTENCES, self._method.sentence_count)
            parts = sorted(group.parts, key=self._size, reverse=True)
            topic.subtopics = [self._topic(part, count, siblings) for part in parts]
        return topics

    def overview(self, topics: list[Topic]) -> Overview:
        pages, method = self._site.telling_pages, self._method
        if method.overview == "words and terms" and method.phrases == "kwd":
            words, terms = self._phrases.kwd.words_and_terms(pages)
            words = words[:_KEY_WORDS]
        elif method.phrases != "distinctive":
            ranked = list(islice(self._ranker(pages), _LONG_SUMMARY))
            words, terms = (
                [phrase for phrase in ranked if (len(phrase.stems) == 1) == single] for single in (True, False)
            )
        else:
            words = distinct(self._phrases.distinctive.of_site(pages, single_words=True), _KEY_WORDS)
            terms = distinct(self._phrases.distinctive.of_site(pages, single_words=False), _KEY_TERMS)
        if method.overview == "readable":
            of_topics = [topic.key_sentences[0] for topic in topics if topic.key_sentences]
            sentences = overview_sentences(self._site, self._readable, of_topics, _KEY_SENTENCES)
        else:
            count = _LONG_SUMMARY if method.overview == "long" else _KEY_SENTENCES
            sentences = self._significance(pages, words + terms, count, classify=False)
        return Overview(_records(words), _records(terms), sentences)

    def _size(self, group: Group) -> int:
        return len(self._with_copies(group.pages))

    def _with_copies(self, pages: Ints) -> list[int]:
        return [*pages.tolist(), *(copy for page in pages.tolist() for copy in self._copies.get(page, ()))]

    def _topic(self, group: Group, sentence_count: int, used: _Used) -> Topic:
        method, profile = self._method, self._typicality.profile(group.pages)
        ranked, count = self._ranker(profile.pages), max(_LEAST_PHRASES, method.phrase_count)
        phrases = list(islice(ranked, count)) if method.raw_text else distinct(ranked, count + 1, used.phrases)
        title = self._titles.title(profile.pages, [phrase.text for phrase in phrases], used.titles)
        if len(phrases) > count:  # the spare takes the place of a phrase that only repeats the title
            phrases = [phrase for phrase in phrases if pieces(phrase.text) != pieces(title)][:count]
        used.phrases.update(pieces(phrase.text) for phrase in phrases)
        if method.sentences == "readable":
            parts = [part.pages for part in group.parts]
            sentences = self._readable.of_topic(profile, phrases, sentence_count, used.sentences, parts)
        else:
            sentences = self._significance(
                group.pages, phrases, sentence_count, classify=method.sentences == "classifier"
            )
        entries = [self.entries[page] for page in self._with_copies(profile.pages)]
        return Topic(title, _records(phrases[: method.phrase_count]), sentences, entries)

    @cached_property
    def _significance(self) -> Significance:
        return Significance(self._site, self._method.word_gap)


def _records(phrases: list[KeyPhrase]) -> list[Phrase]:
    return [Phrase(phrase.text, round(phrase.score, 4)) for phrase in phrases]
