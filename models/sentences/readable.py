"""The default key sentences: the best candidates, spread over a topic's pages, subtopics and words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sitesummarizer.models.arrays import Floats, Ints, Mask, best_first
from sitesummarizer.models.phrases.table import KeyPhrase
from sitesummarizer.models.records.summary import Sentence
from sitesummarizer.models.sentences.candidates import Candidates
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.typicality import Profile, Typicality

_MOST_READ = 400  # sentences tried for one topic
_POOL = 6  # times the number wanted
_NEAR_REPEAT = 0.5  # share of words in common
_SAME_PAGE, _SAME_SUBTOPIC, _SAME_WORDS = 1.5, 0.75, 4.0  # penalties that spread the choice
_WORD = re.compile(r"[一-鿿ぁ-ヿ]{1,2}|[^\W一-鿿ぁ-ヿ]+")  # pairs of characters, in scripts that have no spaces


@dataclass(eq=False)
class _Option:
    text: str
    words: set[str]
    page: int
    score: float
    penalty: float = 0.0
    overlap: float = 0.0


class Readable:
    def __init__(self, site: Site, typicality: Typicality) -> None:
        self._site, self.typicality = site, typicality
        self.candidates = Candidates(site)

    def of_topic(
        self, profile: Profile, phrases: Sequence[KeyPhrase], count: int, said: list[set[str]], parts: Sequence[Ints]
    ) -> list[Sentence]:
        """`parts` are the subtopics. `said` holds the words of the sentences used so far, and gains these."""
        sentences, sizes = self.candidates.on(profile.pages)
        weights = profile.stem_weights.copy()
        heaviest = weights.max()
        for phrase in phrases:
            weights[[stem for stem in phrase.stems if stem < len(weights)]] += 0.3 * heaviest / len(phrase.stems)
        standing = profile.standing.repeat(sizes)
        scores = 2 * self.relevance(sentences, weights) + 2.5 * standing + self.candidates.merit[sentences]
        part_of = {page: index for index, part in enumerate(parts) for page in part.tolist()}
        return self.choose(self.pool(sentences, scores, count), count, said, part_of)

    def relevance(self, sentences: Ints, stem_weights: Floats) -> Floats:
        """From 0 to 1."""
        relevance = self.candidates.vectors[sentences] @ stem_weights
        return relevance / max(relevance.max(initial=0), 1e-9)

    def pool(self, sentences: Ints, scores: Floats, count: int, beside_page: Mask | None = None) -> Iterator[_Option]:
        """Sentences built on one pattern would fill the pool, so only the best of them enters it."""
        stream, size = self.candidates.stream, _POOL * count
        seen: list[set[str]] = []
        for index in best_first(scores, _MOST_READ + size).tolist():
            sentence = int(sentences[index])
            if len(seen) >= size:
                return
            if self.candidates.is_usable(sentence, beside_its_page=beside_page is not None and beside_page[index]):
                words = set(_WORD.findall(stream.text(sentence).casefold()))
                if not _repeats(words, seen):
                    seen.append(words)
                    yield _Option(stream.text(sentence), words, int(stream.sentence_page[sentence]), scores[index])

    def choose(
        self, pool: Iterator[_Option], count: int, said: list[set[str]], part_of: Mapping[int, int]
    ) -> list[Sentence]:
        options = list(pool)
        chosen: list[Sentence] = []
        while options and len(chosen) < count:
            best = max(options, key=lambda option: option.score - option.penalty - _SAME_WORDS * option.overlap)
            options.remove(best)
            if _repeats(best.words, said):
                continue
            said.append(best.words)
            chosen.append(Sentence(best.text, self._site.pages[best.page].url, round(float(best.score), 3)))
            for option in options:
                same_part = part_of.get(option.page, -1) == part_of.get(best.page, -2)
                option.penalty += _SAME_PAGE * (option.page == best.page) + _SAME_SUBTOPIC * same_part
                option.overlap = max(option.overlap, _overlap(option.words, best.words))
        return chosen


def _repeats(words: set[str], others: list[set[str]]) -> bool:
    return any(_overlap(words, other) > _NEAR_REPEAT for other in others)


def _overlap(one: set[str], other: set[str]) -> float:
    shared = len(one & other)
    return shared / max(1, len(one) + len(other) - shared)
