"""The site's nouns and noun phrases: how far each page is about each, and how well each could name a subject.

Titles and the default key phrases are both chosen from these.
"""

import re
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from sitesummarizer.models.arrays import Floats, Ints, Mask, column_counts, count_matrix, shifted, spans, with_values
from sitesummarizer.models.language.people import GIVEN_NAMES
from sitesummarizer.models.language.tags import IS_PROPER, TAG
from sitesummarizer.models.language.vocabulary import END
from sitesummarizer.models.phrases.noun_phrases import noun_phrase_roles
from sitesummarizer.models.phrases.table import KeyPhrase, PhraseTable
from sitesummarizer.models.site.categories import Category
from sitesummarizer.models.site.site import Site
from sitesummarizer.models.site.space import Space

_LONGEST = 4  # words

# What one mention says of a page. They were set by reading summaries, as were the factors below.
_IN_TITLE, _IN_HEADING, _IN_PROSE, _IN_FRAGMENT = 6.0, 2.0, 1.0, 0.5  # a fragment is a table cell, label or list item
_HALF_ABOUT = 2.0  # mentions that make a page half about a term

# Factors of a term's merit.
_LEAST_WHOLE = 0.35  # share of its mentions in which it is no piece of a longer phrase; below, its merit falls
_NEVER_WHOLE = 0.3
_LEAST_IN_TEXT = 0.15  # share in sentences and titles; below, it is a label such as "Key Features"
_LABEL, _PERSON, _VAGUE, _NO_NOUN = 0.3, 0.02, 0.15, 0.1
_NEVER_IN_HEADING = 0.6  # authors put their subjects in headings
_MOSTLY = 0.6  # share of its mentions
_PERSON_EVIDENCE = 0.06  # share of a name's mentions that are beside "said", "Dr" or a given name
_LEAST_MARKED = 0.12  # share of a noun's mentions that follow an article

# Further factors of its merit as a title.
_BROAD_SUBJECT, _NARROWED_SUBJECT = 1.5, 1.1  # "Music", and "Chamber music"
_SEVERAL_WORDS = 1.2
_AUTHORS_LABEL = 1.25
_STRANGE_NAME = 0.6  # a name of several words is most often a person's or a model's
_WHOLE_AS_NAME = 0.7  # or "machine learning" would lose to "machines"
_IN_NO_TITLES = 0.55  # a subject of several pages is in some of their titles
_PROPER = 0.85  # a place or a brand names a subject less often than a common noun does

_BETWEEN_LABELS = re.compile(r"\s?[,&/:]\s?|\sand\s")


class Terms:
    """Arrays have shape (n_terms,), unless they say otherwise."""

    def __init__(self, site: Site, space: Space, categories_and_tags: list[Category]) -> None:
        self._site, self._space, self._categories_and_tags = site, space, categories_and_tags
        stream = site.opening.stream
        self.table = table = PhraseTable(
            stream, noun_phrase_roles(stream), range(1, _LONGEST + 1), len(site.pages), by_lemma=True
        )
        self.lengths = table.phrase_lengths
        self._mentions = np.maximum(np.bincount(table.phrase, minlength=table.size), 1)
        # These run by mention.
        self._sentence = stream.sentence[table.start]
        row = site.opening.rows[self._sentence]
        self._in_title = site.rows.is_title[row]
        self._in_heading = site.rows.is_heading[row] | site.rows.is_description[row]
        self._in_prose = site.opening.is_prose[self._sentence]

    @cached_property
    def aboutness(self) -> csr_array:
        """Shape (n_pages, n_terms), from 0 to 1."""
        opening = self._site.opening
        places = [self._in_title, self._in_heading, self._in_prose]
        weights = np.select(places, [_IN_TITLE, _IN_HEADING, _IN_PROSE], _IN_FRAGMENT)
        weights *= (~opening.is_foreign / opening.copies)[self._sentence]
        mentions = self.table.counts(weights)
        mentions.eliminate_zeros()
        return with_values(mentions, mentions.data / (mentions.data + _HALF_ABOUT))

    @cached_property
    def merit(self) -> Floats:
        """From 0 to 1, whatever the topic."""
        table, language = self.table, self._site.language
        is_single = self.lengths == 1
        merit = np.minimum(1, self._share(table.is_whole) / _LEAST_WHOLE)
        if not table.stream.corpus.grammar.tagger:  # with no tags, the "longer phrase" may be a whole clause
            merit[is_single] = np.maximum(merit[is_single], _NEVER_WHOLE)
        merit[self._share(self._in_prose | self._in_title) < _LEAST_IN_TEXT] *= _LABEL
        merit[self._share(self._introduces_value) > _MOSTLY] *= _LABEL
        merit[self._share(self._in_heading) == 0] *= _NEVER_IN_HEADING
        merit[is_single & self._ends_in(language.vague_nouns | {noun + "s" for noun in language.vague_nouns})] *= _VAGUE
        if language.noun_markers:
            merit[~self.is_proper & (self._share(self._after_article) < _LEAST_MARKED)] *= _NO_NOUN
        merit[self.is_label] = np.sqrt(merit[self.is_label])
        merit[self.is_person] *= _PERSON
        merit[self._ends_in(language.empty_heads | language.months)] = 0
        return merit

    @cached_property
    def merit_as_name(self) -> Floats:
        """As a topic's title, from 0 to about 2."""
        is_single = self.lengths == 1
        is_heading = self.is_heading
        is_in_titles = np.bincount(self.table.phrase[self._in_title], minlength=self.table.size) > 1
        language = self._site.language
        is_container = (is_single & self._ends_in(language.containers)) | self._ends_in(language.person_titles)
        return (
            np.where(is_heading & is_single, np.sqrt(self.merit), self.merit)
            * np.where(is_heading, np.where(is_single, _BROAD_SUBJECT, _NARROWED_SUBJECT), 1)
            * np.where(is_single, 1, _SEVERAL_WORDS)
            * np.where(self.is_label, _AUTHORS_LABEL, 1)
            * np.where(self.is_proper & ~is_heading, _PROPER, 1)
            * np.where(self._has_strange_word & ~is_single & ~self.is_label, _STRANGE_NAME, 1)
            * np.where(is_heading | ~is_single, 1, np.minimum(1, self._share(self.table.is_whole) / _WHOLE_AS_NAME))
            * ~self.is_person
            * np.where(is_container, _VAGUE, 1)
            * np.where(is_in_titles | is_heading | self.is_label, 1, _IN_NO_TITLES)
        )

    @cached_property
    def is_heading(self) -> Mask:
        """Whether it ends in a broad subject, such as "music"."""
        return self._ends_in(self._site.language.headings) & ~self.is_person

    @cached_property
    def is_proper(self) -> Mask:
        """Whether it has a capital even inside a sentence."""
        stream, starts = self.table.stream, self.table.start
        if self._site.language.capitalizes_nouns:
            return self._share(IS_PROPER[stream.tags[starts]]) > 0.5
        inside = self._in_prose & (stream.words[starts - 1] != END)
        last_has_capital = stream.vocabulary.is_capitalized[stream.words[starts + self.table.length - 1]]
        return self._share(inside & last_has_capital) > 0.7 * self._share(inside)

    @cached_property
    def is_person(self) -> Mask:
        table, language, stream = self.table, self._site.language, self.table.stream
        given, speaks = stream.is_among(GIVEN_NAMES), stream.is_among(language.speech_verbs)
        introduces = given | speaks | stream.is_among(language.person_titles)
        last = table.start + table.length - 1
        # "Ann Lee", "Lee said", "Mayor Ann Lee"; but not the "Ann Lee Hall".
        follows_title = stream.is_among(language.person_titles)[table.start - 1] & table.is_whole
        has_evidence = shifted(introduces, -1)[last] | shifted(speaks, 1)[last] | given[last] | follows_title
        is_capitalized = self._share(stream.vocabulary.is_capitalized[stream.words[last]]) > 0.9
        return is_capitalized & (self._share(has_evidence) >= _PERSON_EVIDENCE)

    @cached_property
    def is_label(self) -> Mask:
        """Whether the authors name something by it: a menu entry, a category or a tag."""
        site, graph = self._site, self._site.graph
        linkers = column_counts(count_matrix(graph.source, graph.anchor, (len(site.pages), len(graph.anchors))))
        labels = [graph.anchors[anchor] for anchor in np.flatnonzero(linkers > max(2, len(site.pages) / 4))]
        labels += [category.name for category in self._categories_and_tags]
        is_label = np.zeros(self.table.size, bool)
        is_label[self.find(part for label in labels for part in _BETWEEN_LABELS.split(label))] = True
        return is_label

    def find(self, texts: Iterable[str]) -> Ints:
        """The numbers of those texts that are terms."""
        corpus = self._site.corpus
        return self.table.find(corpus.vocabulary.known_lemmas(corpus.grammar.tokens(text)) for text in texts)

    def vectors(self, terms: Ints, *, by_meaning: bool = False) -> Floats:
        """Shape (len(terms), n_dimensions), in the pages' space."""
        table, stream = self.table, self.table.stream
        tokens = spans(table.example_starts[terms], self.lengths[terms])
        rows, counted = np.repeat(np.arange(len(terms)), self.lengths[terms]), stream.is_content[tokens]
        stem_counts = count_matrix(rows[counted], stream.stems[tokens][counted], (len(terms), stream.stem_count))
        return self._space.vectors(stem_counts, by_meaning=by_meaning)

    def spelled(self, terms: Ints, scores: Floats, pages: Ints, *, plural: bool = False) -> Iterable[KeyPhrase]:
        """Best first, each as these pages most often write it."""
        return self.table.ranked(terms, scores, self.table.on(pages), self._is_well_spelled, plural=plural)

    @cached_property
    def _is_well_spelled(self) -> Mask:
        """By mention: those in the form that a dictionary gives, with no capitals but their own."""
        table, language = self.table, self._site.language
        if language.inflects_nouns:
            return table.is_whole & self._in_heading & (table.stream.words[table.start - 1] == END)
        return table.is_whole & self._in_prose

    @cached_property
    def _has_strange_word(self) -> Mask:
        """Whether it starts or ends in a word that the site never writes in small letters."""
        table, vocabulary = self.table, self._site.corpus.vocabulary
        is_ever_small = np.zeros(len(vocabulary.lemma_numbering), bool)
        is_ever_small[vocabulary.lemma[~vocabulary.is_capitalized]] = True
        is_strange = ~is_ever_small[vocabulary.lemma[table.stream.words]] & (not self._site.language.capitalizes_nouns)
        return is_strange[table.example_starts] | is_strange[table.example_starts + self.lengths - 1]

    @cached_property
    def _introduces_value(self) -> Mask:
        """By mention: "Weight: 2 kg", "Episode 12"."""
        stream, after = self.table.stream, self.table.start + self.table.length
        return (stream.is_among([":", "："])[after] & ~self._in_title) | (stream.tags[after] == TAG["CD"])

    @cached_property
    def _after_article(self) -> Mask:
        """By mention."""
        return self.table.stream.is_among(self._site.language.noun_markers)[self.table.start - 1]

    def _share(self, mentions: Mask) -> Floats:
        """Of each term's mentions, the share that these are."""
        return np.bincount(self.table.phrase[mentions], minlength=self.table.size) / self._mentions

    def _ends_in(self, words: frozenset[str]) -> Mask:
        vocabulary, table = self._site.corpus.vocabulary, self.table
        last_words = table.stream.words[table.start + table.length - 1]
        return self._share(vocabulary.among(words)[last_words]) > 0.3
