"""The default key sentences: the best candidates that speak of the topic as a whole, spread over its pages."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts, dense_part, with_values
from sitesummarizer.models.language.overlap import likeness, word_set
from sitesummarizer.models.records.summary import Sentence
from sitesummarizer.models.scorecard import Scorecard, Signs, chance_of, least_worth_showing
from sitesummarizer.models.sentences.candidates import Candidates
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

# Fitted by benchmarks/scorecards.py. The method `signs`, below, says what each sign is.
SCORECARD = Scorecard(
    base=-4.55,
    weights={
        "merit": 0.17,
        "English": 0.45,
        "early on its page": 1.31,
        "description": -0.59,
        "opens with its page's title": 0.51,
        "links to its page": 0.49,
        "links from its page": 0.16,
        "names the site": 0.28,
        "share of plurals": 1.21,
        "length": 0.42,
        "words too many": -0.04,
        "key words": 0.67,
        "share of stray words": -0.38,
        "near the centre": 0.99,
        "names the topic": 0.47,
        "page named as the topic": 0.37,
        "pages in the topic": -0.24,
    },
)
_NOT_NARRATIVE = -5.0  # points, so that it is quoted only where a topic has nothing else, as in a formulaic catalogue
_SHARE_OF_BEST = 0.85
_ALWAYS_QUOTED = 2  # however poor the best are

# Points taken off to spread the choice. They were set by reading summaries.
_SAME_PAGE, _SAME_WORDS = 0.5, 2.0
_NEAR_REPEAT = 0.45  # share of words in common
_POOL = 4  # times the number wanted

Said = list[frozenset[str]]  # the words of each sentence used so far


@dataclass(eq=False)
class _Option:
    text: str
    words: frozenset[str]
    page: int
    score: float
    is_unseen: bool
    penalty: float = 0.0
    overlap: float = 0.0


class Readable:
    def __init__(self, site: Site, space: Space, general_pages: Ints) -> None:
        """`general_pages` speak of the whole site. A sentence there that names a topic may introduce it."""
        self._site, self._space, self._general_pages = site, space, general_pages
        self.candidates = Candidates(site)
        self._title_words = [word_set(title) for title in site.titles]
        self._pages_with_stem = np.maximum(column_counts(space.stem_counts), 1)

    def of_topic(self, title: str, pages: Ints, count: int, said: Said) -> list[Sentence]:
        """`said` gains the result."""
        candidates = self.candidates
        general = candidates.of_pages(np.setdiff1d(self._general_pages, pages))
        general = general[self._naming(title, general) == 1]
        sentences = np.append(candidates.of_pages(pages), general)
        scores = SCORECARD.points(self.signs(title, pages, sentences))
        scores += _NOT_NARRATIVE * candidates.is_not_narrative[sentences]
        in_own_language = ~candidates.is_foreign[sentences]
        if in_own_language.any():
            sentences, scores = sentences[in_own_language], scores[in_own_language]
        return self._choose(list(self._pool(sentences, scores, count)), count, said)

    def signs(self, title: str, pages: Ints, sentences: Ints) -> Signs:
        candidates, centre = self.candidates, self._space.centre(pages)
        counts, source = candidates.stem_counts[sentences], candidates.stream.sentence_page[sentences]
        inside = column_counts(self._space.stem_counts[pages])
        key_words = with_values(counts, np.ones(counts.nnz)) @ self._key_stems(inside, len(pages))
        title_words = word_set(title)
        like_title = np.zeros(len(self._site.pages))
        for page in np.unique(source).tolist():
            like_title[page] = likeness(title_words, self._title_words[page])
        return {name: values[sentences] for name, values in candidates.signs.items()} | {
            "key words": np.log1p(key_words),
            "share of stray words": counts @ (inside < min(2, len(pages))) / np.maximum(counts.sum(axis=1), 1),
            "near the centre": self._space.closeness(counts, centre, by_meaning=True),
            "names the topic": self._naming(title, sentences),
            "page named as the topic": like_title[source],
            "pages in the topic": np.full(len(sentences), np.log(len(pages))),
        }

    def _key_stems(self, inside: Ints, page_count: int) -> Floats:
        """Shape (n_stems,), from 0 to 1: high for a word that many pages `inside` the topic use, and few others."""
        weights = inside**2 / self._pages_with_stem * (inside >= min(2, page_count))
        return weights / max(weights.max(initial=0), 1e-9)

    def _naming(self, title: str, sentences: Ints) -> Floats:
        """The share of the title's words that each sentence has."""
        corpus = self._site.corpus
        stems = set(corpus.vocabulary.known_stems(corpus.grammar.content_words(title)))
        known = np.array([stem for stem in stems if 0 <= stem < self.candidates.stream.stem_count], int)
        return (dense_part(self.candidates.stem_counts, sentences, known) > 0).sum(axis=1) / max(1, len(stems))

    def _pool(self, sentences: Ints, scores: Floats, count: int) -> Iterator[_Option]:
        """Sentences built on one pattern would fill the pool, so only the best of them enters it."""
        stream, size = self.candidates.stream, _POOL * count
        seen: Said = []
        for index in best_first(scores).tolist():
            sentence = int(sentences[index])
            if len(seen) >= size:
                return
            if self.candidates.is_usable(sentence):
                words = word_set(stream.text(sentence))
                if not _repeats(words, seen):
                    seen.append(words)
                    page, is_unseen = int(stream.sentence_page[sentence]), self.candidates.is_unseen(sentence)
                    yield _Option(stream.text(sentence), words, page, scores[index], is_unseen)

    def _choose(self, options: list[_Option], count: int, said: Said) -> list[Sentence]:
        chosen: list[Sentence] = []
        while options and len(chosen) < count:
            best = max(options, key=lambda option: option.score - option.penalty - _SAME_WORDS * option.overlap)
            options.remove(best)
            chance = float(chance_of(np.array(best.score)))
            if len(chosen) >= _ALWAYS_QUOTED and chance < least_worth_showing(chosen[0].score, _SHARE_OF_BEST):
                continue
            if _repeats(best.words, said):
                continue
            said.append(best.words)
            url = self._site.pages[best.page].url
            chosen.append(Sentence(best.text, url, round(chance, 4), is_description=best.is_unseen))
            for option in options:
                option.penalty += _SAME_PAGE * (option.page == best.page)
                option.overlap = max(option.overlap, likeness(option.words, best.words))
        return chosen


def _repeats(words: frozenset[str], others: Said) -> bool:
    return any(likeness(words, other) > _NEAR_REPEAT for other in others)
