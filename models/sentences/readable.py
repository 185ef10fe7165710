"""The default key sentences: the best candidates that speak of the topic as a whole, spread over its pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, best_first, column_counts
from sitesummarizer.models.language.overlap import likeness, word_set
from sitesummarizer.models.records.summary import Sentence
from sitesummarizer.models.sentences.candidates import Candidates
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

# What the topic adds to a sentence's merit. They were set with the weights in `merit`.
_CLOSENESS = 3.5  # times its cosine with the topic's centre, over the best candidate's
_GENERAL, _COMMON = 4.0, 0.25  # times the share of its words that this share of the pages use
_NAMES_THE_TOPIC, _OPENS_WITH_IT = 1.5, 1.0  # times the share of the title's words that it has, and has early
_EARLY = 6  # tokens
_TYPICAL_PAGE = 1.0  # times its page's standing

# Of 60 sentences read in the order of their scores, nearly all below this were stray details, and few above it.
_WORTH_QUOTING = 6.5
_ALWAYS_QUOTED = 2  # however poor the best are

# Penalties that spread the choice.
_SAME_PAGE, _SAME_SUBTOPIC, _SAME_WORDS = 1.2, 0.5, 4.0
_NEAR_REPEAT = 0.45  # share of words in common
_MOST_READ = 400  # sentences tried for one topic
_POOL = 6  # times the number wanted

Said = list[frozenset[str]]  # the words of each sentence used so far


@dataclass(eq=False)
class _Option:
    text: str
    words: frozenset[str]
    page: int
    score: float
    penalty: float = 0.0
    overlap: float = 0.0


class Readable:
    def __init__(self, site: Site, space: Space, general_pages: Ints) -> None:
        """`general_pages` speak of the whole site. A sentence there that names a topic may introduce it."""
        self._site, self._space, self._general_pages = site, space, general_pages
        self.candidates = Candidates(site)

    def of_topic(
        self, title: str, pages: Ints, standing: Floats, parts: Sequence[Ints], count: int, said: Said
    ) -> list[Sentence]:
        """`standing` says how typical each of `pages` is, and `parts` are the subtopics. `said` gains the result."""
        candidates = self.candidates
        sentences, sizes = candidates.of_pages(pages)
        general = candidates.of_pages(np.setdiff1d(self._general_pages, pages))[0]
        general = general[self._naming(title, general)[0] == 1]
        sentences, standing = np.append(sentences, general), np.append(standing.repeat(sizes), np.ones(len(general)))
        named, named_early = self._naming(title, sentences)
        closeness = self._space.vectors(candidates.stem_counts[sentences], by_meaning=True) @ self._space.centre(pages)
        scores = (
            candidates.merit[sentences]
            + _CLOSENESS * closeness / max(closeness.max(initial=0), 1e-9)
            + _TYPICAL_PAGE * standing
            + _GENERAL * self._generality(pages, sentences)
            + _NAMES_THE_TOPIC * named
            + _OPENS_WITH_IT * named_early
        )
        in_own_language = ~candidates.is_foreign[sentences]
        if in_own_language.any():
            sentences, scores = sentences[in_own_language], scores[in_own_language]
        part_of = {page: index for index, part in enumerate(parts) for page in part.tolist()}
        return self._choose(list(self._pool(sentences, scores, count)), count, said, part_of)

    def _generality(self, pages: Ints, sentences: Ints) -> Floats:
        """From 0 to 1: how many of the topic's pages use its words. A detail of one page has words of its own."""
        shares = column_counts(self._space.stem_counts[pages]) - 1
        by_stem = np.minimum(1, np.maximum(shares, 0) / max(1, _COMMON * (len(pages) - 1))) ** 0.5
        counts = self.candidates.stem_counts[sentences]
        return counts @ by_stem / np.maximum(counts.sum(axis=1), 1)

    def _naming(self, title: str, sentences: Ints) -> tuple[Floats, Floats]:
        """The share of the title's words that each sentence has, and the share that it has early."""
        corpus, stream = self._site.corpus, self.candidates.stream.only(sentences)
        stems = set(corpus.vocabulary.known_stems(corpus.grammar.content_words(title)))
        anywhere, early = np.zeros(len(sentences)), np.zeros(len(sentences))
        for stem in stems:
            anywhere += stream.has(stream.stems == stem)
            early += stream.has((stream.stems == stem) & (stream.place < _EARLY))
        return anywhere / max(1, len(stems)), early / max(1, len(stems))

    def _pool(self, sentences: Ints, scores: Floats, count: int) -> Iterator[_Option]:
        """Sentences built on one pattern would fill the pool, so only the best of them enters it."""
        stream, size = self.candidates.stream, _POOL * count
        seen: Said = []
        for index in best_first(scores, _MOST_READ + size).tolist():
            sentence = int(sentences[index])
            if len(seen) >= size:
                return
            if self.candidates.is_usable(sentence):
                words = word_set(stream.text(sentence))
                if not _repeats(words, seen):
                    seen.append(words)
                    yield _Option(stream.text(sentence), words, int(stream.sentence_page[sentence]), scores[index])

    def _choose(self, options: list[_Option], count: int, said: Said, part_of: dict[int, int]) -> list[Sentence]:
        chosen: list[Sentence] = []
        while options and len(chosen) < count:
            best = max(options, key=lambda option: option.score - option.penalty - _SAME_WORDS * option.overlap)
            options.remove(best)
            if best.score < _WORTH_QUOTING and len(chosen) >= _ALWAYS_QUOTED:
                continue
            if _repeats(best.words, said):
                continue
            said.append(best.words)
            chosen.append(Sentence(best.text, self._site.pages[best.page].url, round(float(best.score), 3)))
            for option in options:
                same_part = option.page in part_of and part_of[option.page] == part_of.get(best.page)
                option.penalty += _SAME_PAGE * (option.page == best.page) + _SAME_SUBTOPIC * same_part
                option.overlap = max(option.overlap, likeness(option.words, best.words))
        return chosen


def _repeats(words: frozenset[str], others: Said) -> bool:
    return any(likeness(words, other) > _NEAR_REPEAT for other in others)
