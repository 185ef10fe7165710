"""The sentences that could be quoted.

Every candidate gets its merit from arrays alone. The slower rules of `wellformed` then read only the best.
"""

from functools import cache
from itertools import filterfalse, pairwise

import numpy as np

from sitesummarizer.models.arrays import Ints, spans, sum_before
from sitesummarizer.models.sentences.merit import merit_and_signs
from sitesummarizer.models.sentences.wellformed import SentenceRules, joins_lines
from sitesummarizer.models.site.columns import LABEL, TEMPLATE_PAGES
from sitesummarizer.models.site.site import Site

_A_PAGE, _A_SITE = 12, 8000  # each page's first sentences compete: so many, or more on a small site


class Candidates:
    """They are numbered as the sentences of `stream`. `merit` has shape (n_candidates,)."""

    def __init__(self, site: Site) -> None:
        self._site, opening = site, site.opening
        usable = opening.is_prose & (opening.copies < TEMPLATE_PAGES) & site.may_be_quoted[opening.rows]
        is_counted = usable & ~opening.is_foreign & ~site.rows.is_description[opening.rows]
        rank = sum_before(opening.stream.sentence_page, is_counted)
        chosen = np.flatnonzero(usable & (rank < max(_A_PAGE, _A_SITE / site.is_original.sum())))
        self.stream = stream = opening.stream.only(chosen)
        self.stem_counts = stream.stem_counts(stream.sentence, len(chosen))
        self.merit, self.signs = merit_and_signs(site, stream, chosen, rank[chosen])
        self.is_foreign = opening.is_foreign[chosen]
        self.is_not_narrative = site.rows.label[opening.rows[chosen]] == LABEL["non-narrative"]
        self._rules = SentenceRules(site.corpus.grammar)
        self._is_quotable = cache(self._check)
        self._page_starts = np.searchsorted(stream.sentence_page, np.arange(len(site.pages) + 1))

    def of_pages(self, pages: Ints) -> Ints:
        sizes = self._page_starts[pages + 1] - self._page_starts[pages]
        return spans(self._page_starts[pages], sizes)

    def is_usable(self, sentence: int, *, beside_its_page: bool = False) -> bool:
        text = self.stream.text(sentence)
        alone = self._rules.stands_alone(text) or (beside_its_page and self._rules.describes_its_page(text))
        return alone and self._is_quotable(sentence)

    def is_unseen(self, sentence: int) -> bool:
        """Whether only its page's description has it."""
        page, text = self.stream.sentence_page[sentence], self.stream.text(sentence)
        return bool(self.signs["description"][sentence]) and not self._site.shows(page, text)

    def best_of_each_page(self) -> list[str]:
        in_order = np.lexsort((-self.merit, self.is_not_narrative, self.is_foreign, self.stream.sentence_page)).tolist()
        best = []
        for start, end in pairwise(self._page_starts.tolist()):
            usable = (sentence for sentence in in_order[start:end] if self.is_usable(sentence, beside_its_page=True))
            shown = filterfalse(self.is_unseen, usable)
            best.append(next(map(self.stream.text, shown), ""))
        return best

    def _check(self, sentence: int) -> bool:
        text, page = self.stream.text(sentence), self.stream.sentence_page[sentence]
        # A small letter opens a sentence only in a name, and then the page is named after it.
        opens_well = not text[0].islower() or text.partition(" ")[0] in self._site.titles[page].split()
        if not (opens_well and self._rules.is_quotable(text)):
            return False
        return not (self.signs["description"][sentence] and joins_lines(self._site, page, text))
