"""The noun phrases in the pages' openings, and where and how each is mentioned."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, Mask, count_matrix, shifted, sum_before, with_values
from sitesummarizer.models.language.corpus import Stream
from sitesummarizer.models.language.profiles import with_english
from sitesummarizer.models.language.tags import IS_ADJECTIVE, IS_NOUN, IS_PROPER, TAG
from sitesummarizer.models.language.vocabulary import END
from sitesummarizer.models.phrases.table import CONNECTOR, HEAD, MODIFIER, OUTSIDE, PhraseTable
from sitesummarizer.models.site.opening import FIRST_SENTENCES
from sitesummarizer.models.site.site import Site

_USUAL_ENDING = 0.3  # share of a term's mentions, which may be in the singular or the plural


class Mentions:
    """Arrays have shape (n_mentions,)."""

    def __init__(self, site: Site, table: PhraseTable) -> None:
        self._site, self._table, self._stream = site, table, table.stream
        self._before, self._after = table.start - 1, table.start + table.length  # the tokens on either side
        self.counts = np.maximum(np.bincount(table.phrase, minlength=table.size), 1)  # shape (n_terms,)
        self.sentence = table.stream.sentence[table.start]
        row = site.opening.rows[self.sentence]
        self.weight = site.rows.weight[row]
        self.in_title = site.rows.is_title[row]
        self.in_heading = site.rows.is_heading[row] | site.rows.is_description[row]
        self.in_prose = site.opening.is_prose[self.sentence]

    def share(self, these: Mask) -> Floats:
        """Shape (n_terms,): of each term's mentions, the share that these are."""
        return np.divide(
            np.bincount(self._table.phrase[these], minlength=self._table.size), self.counts, dtype=np.float32
        )

    def by_page(self, these: Mask) -> csr_array:
        """Shape (n_pages, n_terms): 1 where the page has one of these mentions of the term."""
        table = self._table
        counts = count_matrix(table.page[these], table.phrase[these], (table.page_count, table.size))
        return with_values(counts, np.ones(counts.nnz))

    def terms_ending_in(self, words: frozenset[str]) -> Mask:
        """Shape (n_terms,)."""
        return self.share(self._stream.vocabulary.among(words)[self._stream.words[self._after - 1]]) > _USUAL_ENDING

    @cached_property
    def opens_its_line(self) -> Mask:
        return self._stream.words[self._before] == END

    @property
    def is_whole_title(self) -> Mask:
        return self.in_title & self.opens_its_line & (self._stream.words[self._after] == END)

    @property
    def in_first_sentences(self) -> Mask:
        opening = self._site.opening
        earlier = sum_before(opening.stream.sentence_page, opening.is_prose)
        return self.in_prose & (earlier < FIRST_SENTENCES)[self.sentence]

    @property
    def is_piece_of_a_name(self) -> Mask:
        """As "Value Theorem" is in "Mean Value Theorem"."""
        is_name = self._stream.vocabulary.is_capitalized[self._stream.words] & self._stream.is_content
        return (is_name[self._before] & is_name[self._before + 1]) | (is_name[self._after - 1] & is_name[self._after])

    @property
    def introduces_value(self) -> Mask:
        """As in "Weight: 2 kg" and "Episode 12"."""
        is_before_colon = self._stream.is_among([":", "："])[self._after] & ~self.in_title
        return is_before_colon | (self._stream.tags[self._after] == TAG["CD"])

    @property
    def follows_article(self) -> Mask:
        return self._stream.is_among(self._site.language.noun_markers)[self._before]


def noun_phrase_roles(stream: Stream) -> Ints:
    """Shape (n_tokens,): which part each may play in a noun phrase."""
    vocabulary, language, tags = stream.vocabulary, stream.corpus.language, stream.tags
    says_nothing = vocabulary.among(word for each in with_english(language) for word in each.empty_modifiers)
    is_usable = (vocabulary.is_content & ~vocabulary.is_code & ~says_nothing)[stream.words]
    is_proper, is_noun = IS_PROPER[tags], IS_NOUN[tags]
    is_capitalized = is_proper | vocabulary.is_capitalized[stream.words]
    between_nouns = shifted(is_noun, -1) & shifted(is_noun, 1)

    roles = np.full(len(tags), OUTSIDE, np.int8)
    roles[is_capitalized & shifted(is_proper, 1) & stream.is_content] = MODIFIER  # "New" in New York
    roles[is_usable & (IS_ADJECTIVE[tags] | ((tags == TAG["VBG"]) & between_nouns))] = MODIFIER
    roles[is_usable & is_noun] = HEAD
    roles[vocabulary.is_possessive[stream.words] & (roles == HEAD)] = MODIFIER  # "Mayor's" in Mayor's Office
    is_markup = stream.is_among(["\\", "$", "{", "^", "#", "@"])  # formulas and hashtags
    roles[shifted(is_markup, -1)] = OUTSIDE
    roles[stream.is_among(language.empty_heads) & shifted(tags == TAG["CD"], -1)] = OUTSIDE  # "5 min", "2 cups"

    connects = stream.is_among(language.connectors)
    roles[connects] = OUTSIDE
    if stream.corpus.grammar.tagger:
        connects &= shifted(is_capitalized, -1) & shifted(is_capitalized, 1)  # only in names: Office of Housing
        is_really_a_verb = (tags == TAG["NNS"]) & (shifted(roles, 1) >= MODIFIER) & ~is_capitalized  # "returns NULL"
        roles[is_really_a_verb] = OUTSIDE
    elif language.segmenter == "jieba":
        roles[(roles == MODIFIER) & (shifted(roles, -1) != OUTSIDE)] = OUTSIDE  # a verb may only open a compound
    roles[connects & (shifted(roles, -1) == HEAD) & (shifted(roles, 1) >= MODIFIER)] = CONNECTOR
    return roles
