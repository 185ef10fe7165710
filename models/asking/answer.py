"""The answer to a query, and the matching pages by subject, which take the place of the site's topics."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from sitesummarizer.models.arrays import Ints
from sitesummarizer.models.asking.index import TextIndex
from sitesummarizer.models.asking.passages import best_passages, quotes
from sitesummarizer.models.asking.ranking import Ranking
from sitesummarizer.models.asking.terms import OTHER_FORM, Wordings
from sitesummarizer.models.records.summary import Answer, Passage, Sentence, Topic
from sitesummarizer.models.topics.grouping import Group
from sitesummarizer.models.wording import count

NO_MATCH = "does not match the query"
_NO_SUBJECT = "Other pages"
_PASSAGES = 8
_SPLIT_FROM = 8  # matching pages; a topic with fewer is not split into its subtopics
_WORDINGS = 3
_LEAST_FIT = 0.45  # of a word, to be named as the site's wording
_LEAST_USES = 2  # of a wording
_NEARLY_ALWAYS = 0.8  # "real" comes before "estate" this often, so it is a part of the wording
_WORDS_NAMED = 5


class Question:
    def __init__(self, index: TextIndex, wordings: Wordings, query: str) -> None:
        self._site, self._index, self._query = index.site, index, query
        self._ranking = Ranking(index, wordings, query)
        self._quotes = quotes(self._ranking)

    def subjects(self, groups: list[Group]) -> list[Group]:
        """The site's groups, cut down to the matching pages. One that has most of them is split into its parts."""
        matches = np.unique(self._site.original[self._ranking.pages])
        found = []
        for group in groups:
            pages = np.intersect1d(group.pages, matches)
            parts = group.parts if len(pages) >= max(_SPLIT_FROM, len(matches) / 2) else []
            found += [_cut_down(part, pages) for part in parts]
            found.append(_cut_down(group, _outside(pages, parts)))
        found.append(Group(_NO_SUBJECT, _outside(matches, groups)))
        return [group for group in found if len(group.pages)]

    def ranked(self, topics: list[Topic], sentence_count: int) -> list[Topic]:
        """The subjects and their pages with the best match first, and with passages as their sentences."""
        site = self._site
        ranks = {site.pages[page].url: rank for rank, page in enumerate(self._ranking.pages.tolist())}
        best = {quote.passage.url: quote.passage.text for quote in reversed(self._quotes)}
        found = []
        for topic in topics:
            pages = [replace(page, best_sentence=best.get(page.url, page.best_sentence)) for page in topic.pages]
            pages.sort(key=lambda page: ranks.get(page.url, len(ranks)))
            addresses = {page.url for page in pages}
            passages = best_passages([each for each in self._quotes if each.passage.url in addresses], sentence_count)
            found.append(replace(topic, pages=pages, key_sentences=as_sentences(passages)))
        return sorted(found, key=lambda topic: ranks.get(topic.pages[0].url, len(ranks)))

    def answer(self) -> Answer:
        original = self._site.original
        matching = int(np.isin(original, original[self._ranking.pages]).sum())
        passages = best_passages(self._quotes, _PASSAGES)
        return Answer(self._query, self._gist(matching) if matching else self._nothing(), passages, self._wordings())

    def _gist(self, matching: int) -> str:
        speak = f"{matching:,} of {count(len(self._site.pages), 'page')} {'speaks' if matching == 1 else 'speak'}"
        gist = f"{speak} of “{self._query}”"
        if not self._ranking.has_own_words:
            gist += " or something near it, though not in those words"
        return f"{gist}." if self._quotes else f"{gist}, with nothing that can be quoted."

    def _nothing(self) -> str:
        """It names the words that the site does use, so that the reader can ask again."""
        if not self._ranking.terms and self._index.words_of(self._query):
            return f"“{self._query}” is too common to search for: add a word that says what you are after."
        gist = f"The site says nothing on “{self._query}” in the {count(len(self._site.pages), 'page')} read."
        used = []
        for term in self._ranking.terms[:_WORDS_NAMED]:
            rows = self._index.rows_at(term.places[term.place_fit >= OTHER_FORM])
            if pages := len(np.unique(self._index.row_page[rows])):
                used.append(f"“{term.word}” is on {count(pages, 'page')}")
        return f"{gist} By itself, {' and '.join(used)}." if used else gist

    def _wordings(self) -> list[str]:
        """Runs of words on the matching pages that stand for the query's, with a near word among them."""
        index, terms = self._index, self._ranking.terms
        runs = [(term.places, term.places) for term in terms] if len(terms) == 1 else []
        for first, second in pairwise(terms):
            starts = first.places[np.isin(first.places + 1, second.places)]
            runs.append((starts, starts + 1))
        fit = np.max([term.fit for term in terms], axis=0) if terms else np.zeros(len(index.words))
        uses = Counter[tuple[int, ...]]()
        for starts, ends in runs:
            least = np.minimum(fit[index.tokens[starts]], fit[index.tokens[ends]])
            on_a_match = np.isin(index.row_page[index.rows_at(starts)], self._ranking.pages)
            chosen = on_a_match & (least >= _LEAST_FIT) & (least < OTHER_FORM)
            uses.update(
                tuple(index.tokens[start : end + 1].tolist())
                for start, end in zip(starts[chosen], ends[chosen], strict=True)
            )
        spelt = (self._spelt(run) for run, number in uses.most_common(2 * _WORDINGS) if number >= _LEAST_USES)
        by_stems: dict[tuple[str, ...], str] = {}
        for words in spelt:
            by_stems.setdefault(tuple(index.grammar.stems(words)), index.grammar.join(words))
        return list(by_stems.values())[:_WORDINGS]

    def _spelt(self, run: tuple[int, ...]) -> list[str]:
        index = self._index
        before = np.bincount(index.tokens[np.flatnonzero(index.tokens == run[0]) - 1])
        word = index.words[before.argmax()]
        is_part = (
            before.max() >= _NEARLY_ALWAYS * before.sum()
            and word.isalpha()
            and not index.grammar.is_function_word(word)
        )
        return [word] * bool(is_part) + [index.words[number] for number in run]


def as_sentences(passages: list[Passage]) -> list[Sentence]:
    return [Sentence(passage.text, passage.url, passage.score) for passage in passages]


def _cut_down(group: Group, pages: Ints) -> Group:
    return replace(group, pages=np.intersect1d(group.pages, pages), hub=None, parts=[])


def _outside(pages: Ints, groups: list[Group]) -> Ints:
    return np.setdiff1d(pages, np.concatenate([pages[:0], *(group.pages for group in groups)]))
