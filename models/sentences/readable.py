"""The default key sentences: quotable, saying what something is, and spread over the topic's pages.

Every sentence gets a merit from arrays alone. The slower rules of `wellformed` then read only the best.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from models.arrays import Floats, Ints, Mask, best_first, shifted, spans, sum_before, unit_sparse_rows, with_values
from models.intake import KIND
from models.phrases.table import KeyPhrase
from models.sentences.cues import CUES, Cues
from models.sentences.wellformed import SentenceRules
from models.site import Site
from models.summary import Sentence
from models.tags import IS_FINITE, IS_NOUN, any_of
from models.typicality import Typicality

_SUBJECT_TOKENS = 9  # a defining verb counts only this early
_MOST_READ = 400  # sentences tried for one topic
_NEAR_REPEAT = 0.5  # share of words in common
_SAME_PAGE, _SAME_WORDS = 1.5, 4.0  # penalties that spread the choice
_MOST_COPIES = 3  # a sentence on more pages is boilerplate
_SELF_DESCRIPTION = re.compile(r"Th(?:is|ese) (?!is\b)\w+ ")  # "This module provides": fine beside its page's title
_PERSONAL = ("i", "i'm", "i’m", "my", "me", "we", "we'll", "we’ll", "we've", "we’ve", "let's", "please")
_NO_SUBJECT = any_of("VB VBZ VBP VBD MD CD")


class Readable:
    def __init__(self, site: Site, typicality: Typicality) -> None:
        self._site, self._typicality, self.stream = site, typicality, site.opening
        self._rules = SentenceRules(site.corpus.language)
        self._is_quotable = cache(self._check)
        self.cues = CUES.get(site.corpus.language, Cues())
        stream = self.stream
        self._row = site.opening_rows
        self.place = np.arange(len(stream.words), dtype=np.int32) - np.repeat(
            stream.sentence_starts, stream.sentence_lengths
        ).astype(np.int32)
        self.candidates = np.flatnonzero(site.is_prose_sentence & (site.sentence_copies <= _MOST_COPIES))
        self.merit = self._merits()
        counts = stream.stem_counts(stream.sentence, len(stream.sentence_numbers))[self.candidates]
        self._vectors = unit_sparse_rows(with_values(counts, np.ones(counts.nnz)))
        self._page_starts = np.searchsorted(stream.sentence_page[self.candidates], np.arange(len(site.pages) + 1))

    def of_topic(
        self, pages: Ints, phrases: Sequence[KeyPhrase], count: int, said: list[set[str]], parts: Sequence[Ints] = ()
    ) -> list[Sentence]:
        """`parts` are the subtopics, to be covered. `said` holds the words of sentences used so far, and gains these."""
        sizes = self._page_starts[pages + 1] - self._page_starts[pages]
        chosen = spans(self._page_starts[pages], sizes)
        weights = self._typicality.telling_stems(pages)
        for phrase in phrases:
            weights[list(phrase.stems)] += 0.3 * weights.max() / len(phrase.stems)
        relevance = self._vectors[chosen] @ weights
        standing = np.repeat(self._typicality.standing(pages), sizes)
        scores = (
            2 * relevance / max(relevance.max(initial=0), 1e-9) + 2.5 * standing + self.merit[self.candidates[chosen]]
        )
        part_of = {page: index for index, part in enumerate(parts) for page in part.tolist()}
        return self.choose(self.candidates[chosen], scores, count, said, part_of=part_of)

    def choose(
        self,
        sentences: Ints,
        scores: Floats,
        count: int,
        said: list[set[str]],
        *,
        of_page: Mask | None = None,
        part_of: dict[int, int] | None = None,
    ) -> list[Sentence]:
        """The best, less what repeats a page, a subtopic or the words of one already chosen."""
        part_of = part_of or {}
        stream, pool = self.stream, list(self._pool(sentences, scores, 6 * count, of_page))
        picked: list[tuple[int, set[str]]] = []
        result: list[Sentence] = []
        while pool and len(result) < count:

            def gain(entry: tuple[int, float, set[str]]) -> float:
                own = stream.sentence_page[entry[0]]
                repeats = sum(
                    (own == page) + 0.5 * (part_of.get(own, -1) == part_of.get(page, -2)) for page, _ in picked
                )
                overlap = max((_overlap(entry[2], words) for _, words in picked), default=0)
                return entry[1] - _SAME_PAGE * repeats - _SAME_WORDS * overlap

            pool.remove(best := max(pool, key=gain))
            sentence, score, words = best
            if all(_overlap(words, other) <= _NEAR_REPEAT for other in said):
                page = stream.sentence_page[sentence]
                picked.append((page, words))
                said.append(words)
                result.append(Sentence(stream.text(sentence), self._site.pages[page].url, round(score, 3)))
        return result

    def best_of_each_page(self) -> list[str]:
        order = self.candidates[
            np.lexsort((-self.merit[self.candidates], self.stream.sentence_page[self.candidates]))
        ].tolist()
        starts = self._page_starts.tolist()
        tried = (order[start : min(end, start + 6)] for start, end in zip(starts, starts[1:], strict=False))
        return [next((self.stream.text(each) for each in best if self._is_usable(each, True)), "") for best in tried]

    @property
    def site_relevance(self) -> Floats:
        """By sentence, from 0 to 1: how much it is made of the words that the site's top pages use."""
        relevance = np.zeros(len(self._row))
        relevance[self.candidates] = self._vectors @ self._typicality.mean(np.flatnonzero(self._site.graph.depth <= 1))
        return relevance / max(relevance.max(initial=0), 1e-9)

    def has_word(self, words: Sequence[str]) -> Mask:
        return self.stream.vocabulary.among(words)[self.stream.words]

    def _pool(
        self, sentences: Ints, scores: Floats, size: int, of_page: Mask | None
    ) -> Iterator[tuple[int, float, set[str]]]:
        """Sentences built on one pattern would fill the pool, so only the best of them enters it."""
        seen: list[set[str]] = []
        for index in best_first(scores, _MOST_READ + size).tolist():
            sentence = int(sentences[index])
            if self._is_usable(sentence, of_page is not None and bool(of_page[index])):
                words = _words(self.stream.text(sentence))
                if all(_overlap(words, other) <= _NEAR_REPEAT for other in seen):
                    seen.append(words)
                    yield sentence, float(scores[index]), words
                    if len(seen) >= size:
                        return

    def _is_usable(self, sentence: int, may_speak_of_its_page: bool) -> bool:
        text = self.stream.text(sentence)
        alone = self._rules.stands_alone(text) or (may_speak_of_its_page and _SELF_DESCRIPTION.match(text))
        return bool(alone) and self._is_quotable(sentence)

    def _check(self, sentence: int) -> bool:
        text, page = self.stream.text(sentence), self.stream.sentence_page[sentence]
        # A small letter opens a sentence only in a name, and then the page is named after it.
        opens_well = not text[0].islower() or text.partition(" ")[0] in self._site.titles[page].split()
        return opens_well and self._rules.is_quotable(text)

    def _merits(self) -> Floats:
        site, stream, cues = self._site, self.stream, self.cues
        is_candidate = np.zeros(len(self._row), bool)
        is_candidate[self.candidates] = True
        on_page = sum_before(stream.sentence_page, is_candidate)
        opens_paragraph = np.diff(stream.paragraph, prepend=-1) > 0
        early = self.place < _SUBJECT_TOKENS
        defines = self.has_word(cues.defining.split()) & early & (self.place > 0)
        is_copula = self.has_word(["is", "are"])
        self.defines = defines & (~is_copula | shifted(self.has_word(cues.articles.split()), 1))
        in_title = self._is_in_title()
        length = stream.word_counts / (1.3 if site.corpus.language in ("ja", "zh") else 1)

        def has(tokens: Mask) -> Mask:
            return stream.per_sentence(tokens) > 0

        merit = (
            1.6 / (1 + 0.6 * on_page)
            + 0.7 * opens_paragraph
            + 0.9 * has(self.defines)
            + 0.7 * has(in_title & (self.place < 5))
            + 0.3 * has(in_title)
            + 0.3 * site.rows.is_narrative[self._row]
            - 0.4 * (site.rows.kind[self._row] != KIND["text"])
            - 0.5 * (site.sentence_copies > 1)
            - 8.0 * site.is_foreign_sentence
            - 0.12 * np.maximum(0, 13 - length)
            - 0.06 * np.maximum(0, length - 30)
            - 1.2 * has(self.has_word(cues.pointers.split()) & (self.place > 0))
            - 0.6 * has(self.has_word(_PERSONAL if stream.vocabulary.grammar.tagger else ()))
            - 0.3 * stream.per_sentence(any_of("SYM CD")[stream.tags] | self.has_word([":", ";", "(", "“", '"']))
        )
        if stream.vocabulary.grammar.tagger:
            first = stream.tags[stream.sentence_starts]
            nouns_before = sum_before(stream.sentence, IS_NOUN[stream.tags])
            merit -= 1.5 * ~has(IS_FINITE[stream.tags]) + 1.0 * _NO_SUBJECT[first] + 0.5 * any_of("IN WRB RB TO")[first]
            merit -= 1.5 * has(self.has_word(["it", "its", "they", "their", "them"]) & (nouns_before == 0))
        return merit

    def _is_in_title(self) -> Mask:
        stream = self.stream
        keys = stream.page.astype(np.int64) * len(stream.vocabulary.stem_numbering) + stream.stems
        titles = np.repeat(self._site.is_title[self._row], stream.sentence_lengths)
        return np.isin(keys, keys[titles & stream.is_content], kind="sort")


def _words(text: str) -> set[str]:
    """Pairs of characters, in scripts that have no spaces."""
    return set(re.findall(r"[一-鿿ぁ-ヿ]{1,2}|[^\W一-鿿ぁ-ヿ]+", text.casefold()))


def _overlap(one: set[str], other: set[str]) -> float:
    shared = len(one & other)
    return shared / max(1, len(one) + len(other) - shared)
