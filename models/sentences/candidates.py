"""The sentences that could be quoted, and what each is worth whatever the topic.

Every candidate gets its merit from arrays alone. The slower rules of `wellformed` then read only the best.
"""

import re
from functools import cache
from itertools import pairwise

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, Mask, shifted, spans, sum_before, unit_sparse_rows, with_values
from sitesummarizer.models.language.cues import CUES, Cues
from sitesummarizer.models.language.detection import UNSPACED
from sitesummarizer.models.language.tags import IS_FINITE, IS_NOUN, any_of
from sitesummarizer.models.sentences.wellformed import SentenceRules
from sitesummarizer.models.site.columns import KIND
from sitesummarizer.models.site.site import Site

_A_PAGE, _A_SITE = 10, 5000  # each page's first sentences compete: ten, or more on a small site
_MOST_COPIES = 3  # a sentence on more pages is boilerplate
_SUBJECT_TOKENS = 9  # a defining verb counts only this early
_TRIED_A_PAGE = 6
_SELF_DESCRIPTION = re.compile(r"Th(?:is|ese) (?!is\b)\w+ ")  # "This module provides": fine beside its page's title
_PERSONAL = "i i'm i’m my me we we'll we’ll we've we’ve let's please".split()
_NO_SUBJECT = any_of("VB VBZ VBP VBD MD CD")
_LATE_SUBJECT = any_of("IN WRB RB TO")
_CLUTTER = any_of("SYM CD")


class Candidates:
    def __init__(self, site: Site) -> None:
        self._site, opening = site, site.opening
        usable = opening.is_prose & (opening.copies <= _MOST_COPIES)
        rank = sum_before(opening.stream.sentence_page, usable & ~opening.is_foreign)
        chosen = np.flatnonzero(usable & (rank < max(_A_PAGE, _A_SITE / site.is_original.sum())))
        self.stream = stream = opening.stream.only(chosen)
        self.cues = CUES.get(site.corpus.language, Cues())
        self._rules = SentenceRules(site.corpus.language)
        self._is_quotable = cache(self._check)
        self._page_starts = np.searchsorted(stream.sentence_page, np.arange(len(site.pages) + 1))
        counts = stream.stem_counts(stream.sentence, len(chosen))
        self.vectors = unit_sparse_rows(with_values(counts, np.ones(counts.nnz)))
        self.defines = self._defining_verbs()
        self.merit = self._placing(chosen, rank[chosen]) + self._wording()

    def on(self, pages: Ints) -> tuple[Ints, Ints]:
        """These pages' candidates in a row, and how many each has."""
        sizes = self._page_starts[pages + 1] - self._page_starts[pages]
        return spans(self._page_starts[pages], sizes), sizes

    def is_usable(self, sentence: int, *, beside_its_page: bool = False) -> bool:
        text = self.stream.text(sentence)
        alone = self._rules.stands_alone(text) or (beside_its_page and _SELF_DESCRIPTION.match(text))
        return bool(alone) and self._is_quotable(sentence)

    def best_of_each_page(self) -> list[str]:
        order = np.lexsort((-self.merit, self.stream.sentence_page)).tolist()
        best = []
        for start, end in pairwise(self._page_starts.tolist()):
            tried = order[start : min(end, start + _TRIED_A_PAGE)]
            best.append(
                next((self.stream.text(each) for each in tried if self.is_usable(each, beside_its_page=True)), "")
            )
        return best

    def _check(self, sentence: int) -> bool:
        text, page = self.stream.text(sentence), self.stream.sentence_page[sentence]
        # A small letter opens a sentence only in a name, and then the page is named after it.
        opens_well = not text[0].islower() or text.partition(" ")[0] in self._site.titles[page].split()
        return opens_well and self._rules.is_quotable(text)

    def _defining_verbs(self) -> Mask:
        """By token: "offers", or the "is" of "is a", soon after the sentence's start."""
        stream = self.stream
        early = (stream.place > 0) & (stream.place < _SUBJECT_TOKENS)
        has_article = shifted(stream.is_among(self.cues.articles.split()), 1)
        return early & stream.is_among(self.cues.defining.split()) & (has_article | ~stream.is_among(["is", "are"]))

    def _placing(self, chosen: Ints, rank: Ints) -> Floats:
        """Authors say what a page is about first, in its body, in the title's words."""
        site, stream, opening = self._site, self.stream, self._site.opening
        rows = opening.rows[chosen]
        titles = opening.stream.only(np.flatnonzero(site.is_title[opening.rows]))
        stems = len(stream.vocabulary.stem_numbering)
        title_keys = (titles.page.astype(np.int64) * stems + titles.stems)[titles.is_content]
        in_title = np.isin(stream.page.astype(np.int64) * stems + stream.stems, title_keys, kind="sort")
        return (
            1.6 / (1 + 0.6 * rank)
            + 0.7 * (np.diff(opening.stream.paragraph, prepend=-1) > 0)[chosen]
            + 0.7 * stream.has(in_title & (stream.place < 5))
            + 0.3 * stream.has(in_title)
            + 0.3 * site.rows.is_narrative[rows]
            - 0.4 * (site.rows.kind[rows] != KIND["text"])
            - 0.5 * (opening.copies[chosen] > 1)
            - 8.0 * opening.is_foreign[chosen]  # only where a topic has nothing else
        )

    def _wording(self) -> Floats:
        stream = self.stream
        length = stream.word_counts / (1.3 if stream.corpus.language in UNSPACED else 1)
        merit = (
            0.9 * stream.has(self.defines)
            - 0.12 * np.maximum(0, 13 - length)
            - 0.06 * np.maximum(0, length - 30)
            - 1.2 * stream.has(stream.is_among(self.cues.pointers.split()) & (stream.place > 0))
            - 0.3 * stream.per_sentence(_CLUTTER[stream.tags] | stream.is_among([":", ";", "(", "“", '"']))
        )
        if not stream.vocabulary.grammar.tagger:
            return merit
        first = stream.tags[stream.sentence_starts]
        before_any_noun = sum_before(stream.sentence, IS_NOUN[stream.tags]) == 0
        return (
            merit
            - 1.5 * ~stream.has(IS_FINITE[stream.tags])  # not ruled out, since the tagger misses some verbs
            - 1.0 * _NO_SUBJECT[first]
            - 0.5 * _LATE_SUBJECT[first]
            - 0.6 * stream.has(stream.is_among(_PERSONAL))
            - 1.5 * stream.has(stream.is_among(["it", "its", "they", "their", "them"]) & before_any_noun)
        )
