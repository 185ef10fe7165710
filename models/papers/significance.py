"""Sentence significance from word clusters (2004, section 6), and the KeySentence classifier (2008, section 4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, spans, sum_before
from sitesummarizer.models.language.corpus import Stream, tag_fractions
from sitesummarizer.models.language.tags import IS_WORD
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.records.summary import Sentence
from sitesummarizer.models.site.site import Site


@dataclass
class WordClusters:
    """`sentence` and `weight` run by cluster; the rest by sentence."""

    sentence: Ints
    weight: Floats
    sentence_weight: Floats
    distinct_phrases: Ints
    occurrences: Ints


def word_clusters(stream: Stream, phrases: Sequence[KeyPhrase], gap: int) -> WordClusters:
    """A cluster is a run of key phrases with at most `gap` other words between neighbours; it weighs their mean."""
    stems, count = stream.stems, len(stream.sentence_numbers)
    found = np.full(len(stems), -1, np.int16)  # at its first token, the phrase there; longer phrases first
    covered = np.zeros(len(stems), bool)
    openings = np.flatnonzero(np.isin(stems, [phrase.stems[0] for phrase in phrases]))
    for index, phrase in sorted(enumerate(phrases), key=lambda entry: -len(entry[1].stems)):
        starts = openings
        for offset, stem in enumerate(phrase.stems):
            starts = starts[(stems[starts + offset] == stem) & ~covered[starts + offset]]
        found[starts] = index
        covered[spans(starts, np.full(len(starts), len(phrase.stems)))] = True
    starts = np.flatnonzero(found >= 0)
    which, sentences = found[starts], stream.sentence[starts]
    other_words = np.cumsum(IS_WORD[stream.tags] & ~covered, dtype=np.int32)[starts]
    opens = (np.diff(sentences, prepend=-1) > 0) | (np.diff(other_words, prepend=0) > gap)
    cluster = np.cumsum(opens) - 1
    weight = np.bincount(cluster, np.array([phrase.score for phrase in phrases])[which]) / np.bincount(cluster)
    best = np.zeros(count)
    np.maximum.at(best, sentences[opens], weight)
    kinds = np.unique(sentences.astype(np.int64) * len(phrases) + which) // max(1, len(phrases))
    return WordClusters(
        sentences[opens], weight, best, np.bincount(kinds, minlength=count), np.bincount(sentences, minlength=count)
    )


class Significance:
    """Sentences of narrative paragraphs by weight; with `classify`, only those that the classifier accepts."""

    def __init__(self, site: Site, word_gap: int) -> None:
        self._site, self._word_gap = site, word_gap
        words = site.row_words * site.is_own
        self._words_before = sum_before(site.row_page, words)

    def __call__(self, pages: Ints, phrases: Sequence[KeyPhrase], count: int, *, classify: bool) -> list[Sentence]:
        site = self._site
        rows = site.is_own & site.rows.is_narrative & site.may_be_quoted & np.isin(site.row_page, pages)
        stream = site.stream(rows)
        clusters = word_clusters(stream, phrases, self._word_gap)
        weights = clusters.sentence_weight
        eligible = clusters.occurrences > 0
        if classify:
            eligible &= site.classifiers["keysentence"].predict(self.features(stream, np.flatnonzero(rows), clusters))
        chosen: dict[str, Sentence] = {}
        for sentence in np.flatnonzero(eligible)[best_first(weights[eligible])]:
            if len(chosen) == count:
                break
            text, page = stream.text(sentence), site.pages[stream.sentence_page[sentence]]
            chosen.setdefault(text, Sentence(text, page.url, round(float(weights[sentence]), 4)))
        return list(chosen.values())

    def features(self, stream: Stream, rows: Ints, clusters: WordClusters) -> dict[str, Floats]:
        """The 40 of Table 15. The distances are fractions of the page and of the paragraph."""
        site, count, words = self._site, len(stream.sentence_numbers), stream.word_counts
        in_paragraph = sum_before(stream.paragraph, words)
        in_page = self._words_before[rows][stream.paragraph] + in_paragraph
        whole_numbers = {
            "length": words,
            "depth": site.graph.depth[stream.sentence_page],
            "phrase": clusters.distinct_phrases,
            "frequency": clusters.occurrences,
            "cluster": np.bincount(clusters.sentence, minlength=count),
        }
        return {
            **tag_fractions(stream.tags, stream.sentence, count),
            **{name: values.astype(float) for name, values in whole_numbers.items()},
            "distance_d": in_page / np.maximum(site.word_counts[stream.sentence_page], 1),
            "distance_p": in_paragraph / np.maximum(stream.per_paragraph(words)[stream.paragraph], 1),
            "weight": clusters.sentence_weight,
        }
