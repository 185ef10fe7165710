"""What a sentence is worth as a quotation, whatever the topic: for where it stands, and for how it is worded.

The weights were set by reading the sentences chosen on twenty-five sites. A typical good sentence scores about 2. The
scorecard in `readable` weighs that beside how well the sentence fits the topic. Each array has shape (n_sentences,).
"""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints, Mask, shifted, sum_before
from sitesummarizer.models.language.people import GIVEN_NAMES
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.language.tags import IS_FINITE, IS_NOUN, IS_PLURAL, IS_PROPER, TAG, any_of
from sitesummarizer.models.scorecard import Signs
from sitesummarizer.models.site.columns import KIND, LABEL
from sitesummarizer.models.site.site import Site

# Placing. Authors say what a page is about first, and in the words of its title.
_FIRST_ON_PAGE, _FADING = 0.9, 0.5  # the nth sentence gets the first, over 1 + n times the second
_OPENS_PARAGRAPH = 0.6
_OPENS_WITH_TITLE_WORD = 0.4
_IN_LIST_OR_TABLE = -0.4
_ALSO_ON_ANOTHER_PAGE = -0.4
_IN_SHORT_PARAGRAPH = -0.3
_NOT_NARRATIVE = -10.0  # so it is quoted only where a topic has nothing else, as in a formulaic catalogue
_IN_ANOTHER_LANGUAGE = -20.0

# Wording. A sentence should say what something is or does, in words that stay true and need no context.
_DEFINES = 1.0
_SHORTEST_GOOD, _EACH_WORD_SHORTER = 13, -0.15
_LONGEST_GOOD, _EACH_WORD_LONGER = 30, -0.07
_POINTS_ELSEWHERE = -1.5
_EACH_NUMBER_OR_SYMBOL = -0.35
_DATED = -1.5
_PERSONAL = -1.5
_NAMES_A_PERSON = -1.5
_EXCLAIMS = -0.6
# These need English tags.
_NO_VERB = -1.5  # not ruled out, since the tagger misses some verbs
_NO_SUBJECT, _LATE_SUBJECT = -1.8, -0.5
_PRONOUN_FIRST = -1.5
_THE_ONE_MEANT = -1.0  # "The award supports": only its page says which
_TELLS_OF_ONE_EVENT = -1.3  # its first verb is in the past or the future
_ALL_NAMES = -2.5  # times the share of its words that are names

_LEAST_MERIT = -4  # for the scorecard, to which one hopeless sentence is like another
_SUBJECT_TOKENS = 9  # a defining verb counts only this early
_OPENING_TOKENS = 5
_TOKENS_A_WORD = 1.3  # in scripts without spaces, where a particle is a token


def _placing(site: Site, chosen: Ints, rank: Ints, opens_with_title: Mask) -> Floats:
    opening = site.opening
    rows = opening.rows[chosen]
    opens_paragraph = np.diff(opening.stream.paragraph, prepend=-1) > 0
    is_description = site.rows.is_description[rows]
    return (
        _FIRST_ON_PAGE / (1 + _FADING * rank)
        + _OPENS_PARAGRAPH * opens_paragraph[chosen]
        + _OPENS_WITH_TITLE_WORD * opens_with_title
        + _IN_LIST_OR_TABLE * ((site.rows.kind[rows] != KIND["text"]) & ~is_description)
        + _ALSO_ON_ANOTHER_PAGE * (opening.copies[chosen] > 1)
        + _IN_SHORT_PARAGRAPH * (site.rows.label[rows] == LABEL["short"])
        + _NOT_NARRATIVE * (site.rows.label[rows] == LABEL["non-narrative"])
        + _IN_ANOTHER_LANGUAGE * opening.is_foreign[chosen]
    )


def _wording(stream: Stream) -> Floats:
    language = stream.corpus.language
    length = stream.word_counts / (_TOKENS_A_WORD if language.is_unspaced else 1)
    is_clutter = any_of("SYM CD")[stream.tags] | stream.is_among([":", ";", "(", "“", '"'])
    merit = (
        _DEFINES * stream.has(_defining_verbs(stream))
        + _EACH_WORD_SHORTER * np.maximum(0, _SHORTEST_GOOD - length)
        + _EACH_WORD_LONGER * np.maximum(0, length - _LONGEST_GOOD)
        + _POINTS_ELSEWHERE * stream.has(stream.is_among(language.pointers) & (stream.place > 0))
        + _EACH_NUMBER_OR_SYMBOL * stream.per_sentence(is_clutter)
        + _DATED * stream.has(stream.is_among(language.dated | language.months))
        + _PERSONAL * stream.has(stream.is_among(language.personal))
        + _NAMES_A_PERSON * stream.has(stream.is_among(GIVEN_NAMES | language.speech_verbs))
        + _EXCLAIMS * stream.has(stream.is_among(["!", "！"]))
    )
    return merit + _syntax(stream) if stream.corpus.grammar.tagger else merit


def merit_and_signs(site: Site, stream: Stream, chosen: Ints, rank: Ints) -> tuple[Floats, Signs]:
    """The signs are what the scorecard of key sentences is told, whatever the topic.

    `chosen` says which sentences of the site's opening `stream` holds, and `rank` how early each is on its page.
    """
    opens_with_title = _opens_with_title_word(site, stream)
    merit = _placing(site, chosen, rank, opens_with_title) + _wording(stream)
    page, graph = stream.sentence_page, site.graph
    length = np.maximum(stream.word_counts, 1)
    name = site.corpus.vocabulary.known_stems(site.corpus.grammar.content_words(site.name))
    return merit, {
        "merit": np.maximum(merit, _LEAST_MERIT),
        "English": np.full(len(chosen), site.corpus.grammar.tagger is not None),
        # A description is always first, and is less often general than the first sentence of the text.
        "early on its page": 1 / (1 + _FADING * rank),
        "description": site.rows.is_description[site.opening.rows[chosen]],
        "opens with its page's title": opens_with_title,
        # A hub has many of both.
        "links to its page": np.log1p(graph.in_link_counts[page]) / np.log1p(len(site.pages)),
        "links from its page": np.log1p(np.diff(graph.in_content.indptr))[page],
        "names the site": stream.has(np.isin(stream.stems, name)),
        "share of plurals": stream.per_sentence(IS_PLURAL[stream.tags]) / length,
        "length": np.log(length),
        "words too many": np.maximum(0, length - _LONGEST_GOOD),
    }


def _syntax(stream: Stream) -> Floats:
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
    return (
        _THE_ONE_MEANT * (stream.is_among(["the"])[stream.sentence_starts] & stream.has(is_bare_subject))
        + _NO_VERB * ~has_main_verb
        + _NO_SUBJECT * any_of("VB VBZ VBP VBD MD CD")[first_tag]
        + _LATE_SUBJECT * any_of("IN WRB RB TO")[first_tag]
        + _PRONOUN_FIRST * stream.has(stream.is_among(stream.corpus.language.pronouns) & before_any_noun)
        + _TELLS_OF_ONE_EVENT * stream.has(is_first_verb & is_past_or_future)
        + _ALL_NAMES * stream.per_sentence(IS_PROPER[tags]) / np.maximum(stream.word_counts, 1)
    )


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

    early = np.flatnonzero(stream.place < _OPENING_TOKENS)
    is_in_title = np.isin(page_and_stem(stream)[early], page_and_stem(titles)[titles.is_content], kind="sort")
    return np.bincount(stream.sentence[early[is_in_title]], minlength=len(stream.sentence_page)) > 0
