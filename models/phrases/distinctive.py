"""The default key phrases: whole noun phrases, by NC-value, weighed by how much they belong to the topic."""

from collections.abc import Iterator

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, Mask, best_first, column_counts, shifted, with_values
from sitesummarizer.models.language.cues import CUES, Cues
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.language.tags import IS_ADJECTIVE, IS_NOUN, IS_PROPER, TAG
from sitesummarizer.models.language.vocabulary import END
from sitesummarizer.models.phrases import empty_words
from sitesummarizer.models.phrases.cnc import c_values, contexts, nc_values
from sitesummarizer.models.phrases.table import CONNECTOR, HEAD, MODIFIER, OUTSIDE, KeyPhrase, PhraseTable
from sitesummarizer.models.site.site import Site

_LONGEST = 5
_SHORTLIST = 100
_HEADING, _FRAGMENT = 2.0, 0.1  # an occurrence's weight in a heading, and in a table cell, signature or label
_COMMON_WORD, _NAME = 0.13, 0.4  # a single word says less than a phrase, and is far more frequent
_LEAST_WHOLE = 0.3  # share of its occurrences in which a phrase stands alone
_LAST_RESORT = 0.01
_COMPOUND_LENGTH = {"de": 16, "nl": 16, "sv": 16, "ja": 10}  # a word this long is a phrase written as one
_ROMANCE, _INFLECTING = ("fr", "es"), ("de", "ru", "uk", "pl", "cs")


class Distinctive:
    def __init__(self, site: Site) -> None:
        self._site, stream = site, site.opening.stream
        self._table = table = PhraseTable(stream, _roles(stream), range(1, _LONGEST + 1), len(site.pages))
        sentence = stream.sentence[table.start]
        self._in_prose = site.opening.is_prose[sentence]
        self._in_heading = site.is_heading[site.opening.rows][sentence]
        weights = np.where(self._in_heading, _HEADING, np.where(self._in_prose, 1.0, _FRAGMENT))
        weights /= (site.opening.copies * np.where(site.opening.is_foreign, 1 / _LAST_RESORT, 1))[sentence]
        counts = table.counts(weights)
        self._in_prose &= ~site.opening.is_foreign[sentence]
        articles = CUES.get(site.corpus.language, Cues()).articles.split() if site.corpus.language in _ROMANCE else []
        self._after_article = stream.vocabulary.among(articles)[stream.words[table.start - 1]]
        # Where nouns inflect, a heading's first words are in the form that a dictionary gives.
        inflected = self._in_heading & (stream.words[table.start - 1] == END) & (site.corpus.language in _INFLECTING)
        self._best_spelled = table.is_whole & (
            inflected if inflected.any() else self._after_article if articles else self._in_prose
        )
        # Many pages that each use a phrase count for more than one page that repeats it.
        self._counts = with_values(counts, np.log2(1 + counts.data))
        self._site_totals = self._counts[site.telling_pages].sum(axis=0)
        self._merit = self._merits()

    def __call__(self, pages: Ints) -> Iterator[KeyPhrase]:
        counts = self._counts[pages]
        totals = np.bincount(counts.indices, counts.data, self._table.size).astype(float, copy=False)
        present = np.flatnonzero(totals)
        totals, merit = totals[present], self._merit[present]
        share = np.minimum(1, totals / np.maximum(self._site_totals[present], 1e-9))
        expected = min(0.8, totals.sum() / max(self._site_totals.sum(), 1e-9))
        spread = np.where(column_counts(counts)[present] > 1, 1, 0.4 if len(pages) > 3 else 0.8)
        weights = merit * spread * np.maximum(_LAST_RESORT, (share - expected) / (1 - expected))
        return self._ranked(pages, present, totals, weights, min(_SHORTLIST, 40 + len(pages)))

    def of_site(self, pages: Ints, *, single_words: bool) -> Iterator[KeyPhrase]:
        totals = self._counts[pages].sum(axis=0)
        present = np.flatnonzero((totals > 0) & ((self._table.phrase_lengths == 1) == single_words))
        return self._ranked(pages, present, totals[present], self._merit[present], _SHORTLIST)

    def _ranked(self, pages: Ints, phrases: Ints, totals: Floats, weights: Floats, limit: int) -> Iterator[KeyPhrase]:
        table = self._table
        best = best_first(totals * weights * np.log2(1.0 + table.phrase_lengths[phrases]), limit)
        best = best[weights[best] > 0]
        phrases, occurrences = phrases[best], table.among(phrases[best], table.on(pages))
        values = c_values(dict(zip(table.stems(phrases), totals[best].tolist(), strict=True)), extra_length=1)
        beside = contexts(table, phrases, occurrences)
        scores = nc_values(np.maximum(values, _LAST_RESORT), with_values(beside, np.log2(1 + beside.data)))
        return table.ranked(phrases, scores * weights[best], occurrences, self._best_spelled)

    def _merits(self) -> Floats:
        """What a phrase is worth as a key phrase, whatever the topic."""
        table, vocabulary = self._table, self._site.corpus.vocabulary
        every = np.maximum(np.bincount(table.phrase, minlength=table.size), 1)

        def share(occurrences: Mask) -> Floats:
            return np.bincount(table.phrase[occurrences], minlength=table.size) / every

        last, is_single = table.last_words, table.phrase_lengths == 1
        is_name = share(IS_PROPER[table.stream.tags[table.start]]) > 0.6
        merit = np.where(is_single, np.where(is_name, _NAME, _COMMON_WORD), 1.0)
        if compound := _COMPOUND_LENGTH.get(self._site.corpus.language):
            merit = np.maximum(merit, np.minimum(1, vocabulary.length[last] / compound) ** 2)
        if self._after_article.any():  # with no tags, this is what tells a noun from a verb
            merit[is_single & ~is_name & (share(self._after_article) < 0.1)] *= _LAST_RESORT
        whole = share(table.is_whole)
        merit *= np.where(whole >= _LEAST_WHOLE, np.sqrt(whole), whole * _LAST_RESORT)
        merit *= np.where(share(self._in_prose) > 0.05, 1, np.where(is_single, 0.05, 0.3))
        # Authors put subjects in headings. A name that is in none is most often a person's.
        merit *= np.where(share(self._in_heading & table.is_whole) > 0, 1, np.where(is_name & ~is_single, 0.1, 0.35))
        merit[is_single & vocabulary.among(empty_words.VAGUE_ALONE)[last]] *= _LAST_RESORT
        merit[vocabulary.among(empty_words.HEADS)[last]] = 0
        if not vocabulary.grammar.tagger:  # with no tags, a long run seen once is more often a clause than a phrase
            merit *= np.where((every > 1) | (share(self._in_heading) > 0), 1, 0.5 ** table.phrase_lengths.astype(float))
        return merit


def _roles(stream: Stream) -> Ints:
    vocabulary, tags = stream.vocabulary, stream.tags
    is_word = vocabulary.is_content & ~vocabulary.among(empty_words.MODIFIERS if vocabulary.grammar.tagger else ())
    is_word &= ~vocabulary.is_code
    is_proper = IS_PROPER[tags] | vocabulary.is_capitalized[stream.words]
    # "New" in New York, "Mayor's" in Mayor's Office.
    opens_name = IS_PROPER[tags] & shifted(IS_PROPER[tags], 1) & stream.is_content
    is_modifier = IS_ADJECTIVE[tags] | ((tags == TAG["VBG"]) & IS_NOUN[shifted(tags, -1)] & IS_NOUN[shifted(tags, 1)])
    roles = np.where(
        is_word[stream.words],
        np.int8(HEAD) * IS_NOUN[tags] + np.int8(MODIFIER) * is_modifier,
        np.int8(MODIFIER) * opens_name,
    )
    roles[vocabulary.is_possessive[stream.words] & (roles == HEAD)] = MODIFIER
    connects = vocabulary.among(vocabulary.grammar.connectors)[stream.words]
    if vocabulary.grammar.tagger:
        connects &= shifted(is_proper, -1) & shifted(is_proper, 1)
        roles[(tags == TAG["NNS"]) & (shifted(roles, 1) >= MODIFIER) & ~is_proper] = OUTSIDE  # a verb: "returns NULL"
    elif vocabulary.grammar.language == "zh":
        roles[(roles == MODIFIER) & (shifted(roles, -1) != OUTSIDE)] = OUTSIDE  # a verb may only open a compound
    roles[connects] = OUTSIDE
    roles[connects & (shifted(roles, -1) == HEAD) & (shifted(roles, 1) >= MODIFIER)] = CONNECTOR
    return roles
