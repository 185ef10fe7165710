"""The sentences that could be quoted, and each one's merit as a quotation, whatever the topic.

Every candidate gets its merit from arrays alone. The slower rules of `wellformed` then read only the best.
"""

from functools import cache
from itertools import filterfalse, pairwise

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, Mask, shifted, spans, sum_before
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.lexicons import GIVEN_NAMES
from sitesummarizer.models.language.tags import IS_FINITE, IS_NOUN, IS_PLURAL, IS_PROPER, TAG, any_of
from sitesummarizer.models.scorecard import Signs
from sitesummarizer.models.sentences.wellformed import LONGEST_GOOD, SentenceRules, joins_lines
from sitesummarizer.models.site.columns import KIND, LABEL, TEMPLATE_PAGES
from sitesummarizer.models.site.site import Site

_A_PAGE, _A_SITE = 12, 8000  # each page's first sentences compete: so many, or more on a small site

# The signs of one class weigh the same. A typical good sentence has a merit of about 2.
_GOOD_SIGN, _BLEMISH, _FAULT = 0.7, -0.4, -1.5
_LEAST_MERIT = -4  # for the scorecard, to which one hopeless sentence is like another
_FADING = 0.5  # the nth sentence of a page counts as early by 1 over 1 + n times this
_SUBJECT_TOKENS = 7  # a sentence's subject, and its verb, stand among so many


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
        self.merit, self.signs = _merit_and_signs(site, stream, chosen, rank[chosen])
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


def _merit_and_signs(site: Site, stream: Stream, chosen: Ints, rank: Ints) -> tuple[Floats, Signs]:
    """The signs are what the scorecard of key sentences is told, whatever the topic.

    `chosen` says which sentences of the site's opening `stream` holds, and `rank` how early each is on its page.
    """
    opening, language = site.opening, site.language
    rows = opening.rows[chosen]
    is_early, opens_with_title = 1 / (1 + _FADING * rank), _opens_with_title_word(site, stream)
    opens_paragraph = (np.diff(opening.stream.paragraph, prepend=-1) > 0)[chosen]
    # Authors say what a page is about first, and in the words of its title.
    good_signs = [is_early, opens_paragraph, opens_with_title, stream.has(_defining_verbs(stream))]
    blemishes = [
        np.isin(site.rows.kind[rows], (KIND["item"], KIND["cell"])),
        opening.copies[chosen] > 1,
        stream.word_counts > LONGEST_GOOD,
        stream.per_sentence(any_of("SYM CD")[stream.tags] | stream.is_among(':;(“"!！')),
    ]
    # A sentence should stay true, and need no context.
    faults = [
        stream.has(stream.is_among(language.pointers) & (stream.place > 0)),
        stream.has(stream.is_among(language.dated | language.months)),
        stream.has(stream.is_among(language.personal)),
        stream.has(stream.is_among(GIVEN_NAMES | language.speech_verbs)),
        *(_faults_of_syntax(stream) if site.corpus.grammar.tagger else []),
    ]
    merit = _GOOD_SIGN * np.sum(good_signs, 0) + _BLEMISH * np.sum(blemishes, 0) + _FAULT * np.sum(faults, 0)
    page, graph = stream.sentence_page, site.graph
    length = np.maximum(stream.word_counts, 1)
    name = site.corpus.vocabulary.known_stems(site.corpus.grammar.content_words(site.name))
    return merit, {
        "merit": np.maximum(merit, _LEAST_MERIT),
        "English": np.full(len(chosen), site.corpus.grammar.tagger is not None),
        # A description is always first, and is less often general than the first sentence of the text.
        "early on its page": is_early,
        "description": site.rows.is_description[rows],
        "opens with its page's title": opens_with_title,
        # A hub has many of both.
        "links to its page": np.log1p(graph.in_link_counts[page]) / np.log1p(len(site.pages)),
        "links from its page": np.log1p(np.diff(graph.in_content.indptr))[page],
        "names the site": stream.has(np.isin(stream.stems, name)),
        "share of plurals": stream.per_sentence(IS_PLURAL[stream.tags]) / length,
        "length": np.log(length),
        "words too many": np.maximum(0, length - LONGEST_GOOD),
    }


def _faults_of_syntax(stream: Stream) -> list[Mask | Floats]:
    """These need English tags."""
    tags = stream.tags
    first_tag = tags[stream.sentence_starts]
    before_any_noun = sum_before(stream.sentence, IS_NOUN[tags]) == 0
    is_first_verb = IS_FINITE[tags] & (sum_before(stream.sentence, IS_FINITE[tags]) == 0)
    is_past_or_future = (tags == TAG["VBD"]) | stream.is_among(["will", "would"])
    # In "Details of who must pay", the only verb belongs to the clause that "who" opens.
    opens_clause = any_of("WDT WP WRB")[tags] | stream.is_among(["that"])
    has_main_verb = stream.has(IS_FINITE[tags] & (sum_before(stream.sentence, opens_clause) == 0))
    has_main_verb |= stream.per_sentence(IS_FINITE[tags]) > stream.per_sentence(opens_clause)
    is_common_noun = stream.is_content & (tags == TAG["NN"]) & ~stream.vocabulary.is_capitalized[stream.words]
    is_bare_subject = (stream.place < 4) & is_common_noun & shifted(IS_FINITE[tags], 1)
    return [
        stream.is_among(["the"])[stream.sentence_starts] & stream.has(is_bare_subject),  # "The award supports": which?
        ~has_main_verb,
        any_of("VB VBZ VBP VBD MD CD")[first_tag],  # it has no subject
        stream.has(stream.is_among(stream.corpus.language.pronouns) & before_any_noun),
        stream.has(is_first_verb & is_past_or_future),  # it tells of one event
        stream.per_sentence(IS_PROPER[tags]) / np.maximum(stream.word_counts, 1),
    ]


def _defining_verbs(stream: Stream) -> Mask:
    """By token: "offers", or the "is" of "is a", soon after the sentence's start."""
    language = stream.corpus.language
    is_early = (stream.place > 0) & (stream.place < _SUBJECT_TOKENS)
    defines = is_early & stream.is_among(language.defining)
    if not stream.corpus.grammar.tagger:
        return defines
    says_what = shifted(stream.is_among(language.articles) | any_of("NNS")[stream.tags], 1)
    return defines & (says_what | ~stream.is_among(language.copulas))


def _opens_with_title_word(site: Site, stream: Stream) -> Mask:
    """Whether one of its first words is in the title of its page."""
    titles = site.opening.stream.only(np.flatnonzero(site.rows.is_title[site.opening.rows]))

    def page_and_stem(tokens: Stream) -> Ints:
        return tokens.page.astype(np.int64) * tokens.stem_count + tokens.stems

    early = np.flatnonzero(stream.place < _SUBJECT_TOKENS)
    is_in_title = np.isin(page_and_stem(stream)[early], page_and_stem(titles)[titles.is_content], kind="sort")
    return np.bincount(stream.sentence[early[is_in_title]], minlength=len(stream.sentence_page)) > 0
