"""The site's nouns and noun phrases: how far each page is about each, and how well each could name a subject.

Titles and the default key phrases are both chosen from these.
"""

import re
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import (
    Floats,
    Ints,
    Mask,
    column_counts,
    count_matrix,
    shifted,
    spans,
    with_values,
)
from sitesummarizer.models.language.lexicons import GIVEN_NAMES
from sitesummarizer.models.language.tags import IS_PROPER
from sitesummarizer.models.phrases.mentions import Mentions, noun_phrase_roles
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseTable
from sitesummarizer.models.scorecard import TINY, Signs
from sitesummarizer.models.site.categories import Category
from sitesummarizer.models.site.names import NAME_WORDS, pieces_of_name
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

# These were set by reading summaries.
_IN_FRAGMENT = 0.5  # the weight of a mention in a table cell, a label or a list item
_HALF_ABOUT = 2.0  # mentions in its text that make a page half about a term
LEAST_WHOLE = 0.35  # share of a term's mentions in which it is no piece of a longer phrase; below, its merit falls
DOUBTFUL = 0.2  # the factor for each sign that a term names no subject
_SELDOM, _MOSTLY = 0.15, 0.6  # shares of a term's mentions
_PERSON_EVIDENCE = 0.06  # share of a name's mentions that are beside "said", "Dr" or a given name
_LEAST_LIFT = 1.6  # times the share of a term's mentions that some pages would have by their number alone
_NOT_IN_A_TERM = re.compile(r"[()#:?]|\b\d+\b|(?:\s\S+){4}")  # such a mark, a number, or a fifth word


class Terms:
    """Arrays have shape (n_terms,), unless they say otherwise."""

    def __init__(self, site: Site, space: Space, categories_and_tags: list[Category]) -> None:
        self.site, self._space, self._categories_and_tags = site, space, categories_and_tags
        stream = site.opening.stream
        self.table = table = PhraseTable(
            stream, noun_phrase_roles(stream), range(1, NAME_WORDS + 1), len(site.pages), by_lemma=True
        )
        self.lengths = table.phrase_lengths
        self.mentions = Mentions(site, table)

    @cached_property
    def aboutness(self) -> csr_array:
        """Shape (n_pages, n_terms), from 0 to 1."""
        opening = self.site.opening
        weights = self.mentions.weight * (~opening.is_foreign / opening.copies)[self.mentions.sentence]
        weights[~(self.mentions.in_prose | self.mentions.in_heading)] *= _IN_FRAGMENT
        mentions = self.table.counts(weights)
        mentions.eliminate_zeros()
        return with_values(mentions, mentions.data / (mentions.data + _HALF_ABOUT))

    @cached_property
    def merit(self) -> Floats:
        """From 0 to 1, whatever the topic."""
        mentions, language = self.mentions, self.site.language
        merit = np.minimum(1, self.share_whole / LEAST_WHOLE)
        if not self.site.corpus.grammar.tagger:  # with no tags, the "longer phrase" may be a whole clause
            merit[self.lengths == 1] = np.maximum(merit[self.lengths == 1], DOUBTFUL)
        merit[mentions.share(mentions.in_prose | mentions.in_title) < _SELDOM] *= DOUBTFUL  # "Key Features"
        merit[mentions.share(mentions.introduces_value) > _MOSTLY] *= DOUBTFUL
        merit[self.is_vague] *= DOUBTFUL
        if language.noun_markers:
            merit[~self.is_proper & (mentions.share(mentions.follows_article) < _SELDOM)] *= DOUBTFUL
        merit[self.is_label] = np.sqrt(merit[self.is_label])
        merit[self.is_person] *= TINY
        merit[mentions.terms_ending_in(language.empty_heads | language.months)] = 0
        return merit

    @cached_property
    def is_vague(self) -> Mask:
        """Whether it is one word that says nothing alone, such as "solutions"."""
        nouns = self.site.language.vague_nouns
        return (self.lengths == 1) & self.mentions.terms_ending_in(nouns | {noun + "s" for noun in nouns})

    @cached_property
    def share_whole(self) -> Floats:
        """The share of its mentions in which it is no piece of a longer phrase."""
        return self.mentions.share(self.table.is_whole)

    @cached_property
    def in_titles(self) -> csr_array:
        """Shape (n_pages, n_terms): 1 where the page's title has the term."""
        return self.mentions.by_page(self.mentions.in_title)

    @cached_property
    def in_openings(self) -> csr_array:
        """Shape (n_pages, n_terms): 1 where the page's description or first sentence has the term."""
        return self.mentions.by_page(self.mentions.in_first_sentences)

    @cached_property
    def how_telling(self) -> Floats:
        """That of its last word, from 0 to 1."""
        return self._space.how_telling[self.table.stream.stems[self.table.example_starts + self.lengths - 1]]

    @cached_property
    def is_whole_title(self) -> Mask:
        return self.mentions.share(self.mentions.is_whole_title) > 0

    @cached_property
    def is_heading(self) -> Mask:
        """Whether it ends in a broad subject, such as "music"."""
        return self.mentions.terms_ending_in(self.site.language.headings) & ~self.is_person

    @cached_property
    def is_proper(self) -> Mask:
        """Whether it has a capital even inside a sentence."""
        stream, starts = self.table.stream, self.table.start
        if self.site.language.capitalizes_nouns:
            return self.mentions.share(IS_PROPER[stream.tags[starts]]) > _MOSTLY
        inside = self.mentions.in_prose & ~self.mentions.opens_its_line
        last_has_capital = stream.vocabulary.is_capitalized[stream.words[starts + self.table.length - 1]]
        return self.mentions.share(inside & last_has_capital) > _MOSTLY * self.mentions.share(inside)

    @cached_property
    def is_person(self) -> Mask:
        table, language, stream = self.table, self.site.language, self.table.stream
        given, speaks = stream.is_among(GIVEN_NAMES), stream.is_among(language.speech_verbs)
        introduces = given | speaks | stream.is_among(language.person_titles)
        last = table.start + table.length - 1
        # "Ann Lee", "Lee said", "Mayor Ann Lee"; but not the "Ann Lee Hall".
        follows_title = stream.is_among(language.person_titles)[table.start - 1] & table.is_whole
        has_evidence = shifted(introduces, -1)[last] | shifted(speaks, 1)[last] | given[last] | follows_title
        is_capitalized = self.mentions.share(stream.vocabulary.is_capitalized[stream.words[last]]) > 0.9
        in_byline = stream.is_among(language.byline_words)[table.start - 1] & (table.length > 1) & table.is_whole
        is_an_author = self.mentions.share(in_byline) > _MOSTLY
        return is_capitalized & ((self.mentions.share(has_evidence) >= _PERSON_EVIDENCE) | is_an_author)

    @cached_property
    def is_label(self) -> Mask:
        """Whether the authors name something by it: a menu entry, a category or a tag."""
        site, graph = self.site, self.site.graph
        linkers = graph.pages_with_anchor()
        labels = [graph.anchors[anchor] for anchor in np.flatnonzero(linkers > max(2, len(site.pages) / 4))]
        labels += [category.name for category in self._categories_and_tags]
        between = re.compile(rf"\s?[,&/:]\s?|\s{site.language.conjunction or '&'}\s")
        return self.is_any_of(part for label in labels for part in between.split(label))

    def signs(self, terms: Ints) -> Signs:
        return {name: values[terms] for name, values in self._signs.items()}

    @cached_property
    def _signs(self) -> Signs:
        """What the scorecards are told of each term, whatever the topic."""
        site = self.site
        table, mentions, vocabulary = self.table, self.mentions, site.corpus.vocabulary
        first_word = table.stream.words[table.example_starts]
        last_word = table.stream.words[table.example_starts + self.lengths - 1]
        uses = np.bincount(vocabulary.lemma[table.stream.words])
        uses_of_rarer_word = np.minimum(uses[vocabulary.lemma[first_word]], uses[vocabulary.lemma[last_word]])
        is_single, is_english = self.lengths == 1, site.corpus.grammar.tagger is not None
        short_links = {text.lower() for text in site.graph.anchors if not _NOT_IN_A_TERM.search(text)}
        return {
            "merit": np.log(np.maximum(self.merit, TINY)),
            "English": np.full(table.size, is_english),
            # A single word is seldom kept, unless it is a telling one, a long one or a name.
            "one word": is_single,
            "one word, not English": is_single & (not is_english),
            "one word, how telling": is_single * self.how_telling * is_english,
            "one word, how long": is_single * np.log(vocabulary.length[last_word]),
            "one word, a name": is_single & self.is_proper,
            # The words of a person's or a product's name are seldom used apart.
            "words seldom apart": ~is_single * np.minimum(1, mentions.counts / uses_of_rarer_word),
            "piece of a name": mentions.share(mentions.is_piece_of_a_name),
            "piece of the site's name": self.is_any_of(pieces_of_name(site.name)),
            "broad subject": self.is_heading,
            "menu entry or category": self.is_label,
            "text of a link": self.is_any_of(short_links),
            "in headings": mentions.share(mentions.in_heading),
            "mentions a page": np.log(mentions.counts / np.maximum(1, column_counts(self.aboutness))),
        }

    def find(self, texts: Iterable[str]) -> Ints:
        """The numbers of those texts that are terms."""
        corpus = self.site.corpus
        return self.table.find(corpus.vocabulary.known_lemmas(corpus.grammar.tokens(text)) for text in texts)

    def is_any_of(self, texts: Iterable[str]) -> Mask:
        is_found = np.zeros(self.table.size, bool)
        is_found[self.find(texts)] = True
        return is_found

    def vectors(self, terms: Ints, *, by_meaning: bool = False) -> Floats:
        """Shape (len(terms), n_dimensions), in the pages' space."""
        table, stream = self.table, self.table.stream
        tokens = spans(table.example_starts[terms], self.lengths[terms])
        rows, counted = np.repeat(np.arange(len(terms)), self.lengths[terms]), stream.is_content[tokens]
        stem_counts = count_matrix(rows[counted], stream.stems[tokens][counted], (len(terms), stream.stem_count))
        return self._space.vectors(stem_counts, by_meaning=by_meaning)

    def spelled(self, terms: Ints, scores: Floats, pages: Ints, *, plural: bool = False) -> Iterable[KeyPhrase]:
        """Best first, each as these pages most often write it."""
        may_be_plural = self._may_be_plural if plural else None
        return self.table.ranked(terms, scores, self.table.on(pages), self._is_well_spelled, may_be_plural)

    @cached_property
    def _may_be_plural(self) -> Mask:
        """A section is called "Loans", but not "Economies"."""
        headings = self.site.language.headings
        singulars = (word for word in headings if word[-1] != "s" and headings.isdisjoint((word + "s", word + "es")))
        return ~self.mentions.terms_ending_in(frozenset(singulars))

    @cached_property
    def _is_well_spelled(self) -> Mask:
        """By mention: those in the form that a dictionary gives, with no capitals but their own."""
        table, language = self.table, self.site.language
        if language.inflects_nouns:
            return table.is_whole & self.mentions.in_heading & self.mentions.opens_its_line
        return table.is_whole & self.mentions.in_prose


def is_distinctive(share_of_mentions: Floats, share_of_pages: float) -> Mask:
    """A term that is nearly as common on the site's other pages, such as its town's name, says nothing of these."""
    return share_of_mentions >= min(_LEAST_LIFT * share_of_pages, (1 + share_of_pages) / 2) - 1e-4
