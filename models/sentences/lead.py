"""The overview's sentences: first the one that says what the site is."""

import re

import numpy as np

from models.arrays import Floats, Mask, shifted, sum_before
from models.sentences.readable import Readable
from models.site import Site
from models.summary import Sentence
from models.tags import IS_WORD

_NOT_THE_NAME = (
    "documentation docs manual guide reference version site website home page official top blog online".split()
)
_THE_SITE = (
    "site website book handbook manual documentation guide blog shop store wiki portal buch livre libro книга".split()
)
_COPULAS = "is are ist est es 是".split()
_INDEFINITE = "a an ein eine un une una 一个 一种".split()
_ABOUT = re.compile(
    r"about|who we are|our (?:story|mission)|what is|overview|preface|foreword|general|introduction|at a glance|über uns|vorwort"
    r"|à propos|préface|avant-propos|acerca de|quiénes somos|prefacio|prólogo|о нас|предисловие|概要|序文|关于|前言",
    re.IGNORECASE,
)
_OF_THE_SITE = 5.5  # a sentence that scores less speaks of one page, and the topics' own are better


def overview_sentences(site: Site, readable: Readable, of_topics: list[Sentence], count: int) -> list[Sentence]:
    """`of_topics` fill the places that sentences about the whole site leave."""
    candidates = readable.candidates[np.isin(readable.stream.sentence_page[readable.candidates], site.telling_pages)]
    scores, names_the_site = _scores(site, readable)
    chosen = readable.choose(candidates, scores[candidates], count, [], of_page=names_the_site[candidates])
    about = {
        page.url for page, is_about in zip(site.pages, _about_pages(site), strict=True) if is_about or not page.depth
    }
    general = (
        chosen[:1]
        + [sentence for sentence in chosen[1:] if sentence.url in about and sentence.score >= _OF_THE_SITE][:1]
    )
    return list({sentence.text: sentence for sentence in (*general, *of_topics, *chosen)}.values())[:count]


def _about_pages(site: Site) -> Mask:
    return np.array([bool(_ABOUT.search(title)) for title in site.titles]) & (site.graph.depth <= 2)


def _scores(site: Site, readable: Readable) -> tuple[Floats, Mask]:
    stream, vocabulary = readable.stream, site.corpus.vocabulary
    words = [word.lower() for word in vocabulary.grammar.tokens(site.name)]
    name = [
        word
        for word in words
        if word[0].isalpha() and word not in _NOT_THE_NAME and not vocabulary.grammar.is_function_word(word)
    ]
    initials = ["".join(word[0] for word in name)] if len(name) > 2 else []
    stems = [vocabulary.stem_numbering.get(stem, -1) for stem in vocabulary.grammar.stems(name + initials)]
    is_name = np.isin(stream.stems, stems)
    is_site = readable.has_word(_THE_SITE)

    def before_a_definition(tokens: Mask) -> Mask:
        """Where the verb's subject is made of these tokens and function words alone."""
        strangers = sum_before(stream.sentence, stream.is_content & ~tokens & ~is_site)
        return stream.per_sentence(readable.defines & (strangers == 0) & (sum_before(stream.sentence, tokens) > 0)) > 0

    says_what_it_is = before_a_definition(is_name)
    is_copular = (
        stream.per_sentence(readable.has_word(_COPULAS) & shifted(readable.has_word(_INDEFINITE), 1) & readable.defines)
        > 0
    )
    is_negated = stream.per_sentence(readable.has_word(readable.cues.negations.split()) & (readable.place < 8)) > 0
    names_the_site = stream.per_sentence(is_site & (readable.place == 1)) > 0
    depth = site.graph.depth[stream.sentence_page]
    is_about = _about_pages(site)[stream.sentence_page]
    we = stream.per_sentence(readable.has_word(["we", "our"]) & (readable.place == 0) & IS_WORD[stream.tags]) > 0
    scores = (
        0.7 * readable.merit
        + says_what_it_is * (1.5 + 2.5 * is_copular)
        + 1.5 * names_the_site * (depth <= 1)
        + 1.0 * np.minimum(1, stream.per_sentence(is_name) / max(1, len(name)))
        + 1.0 * we * ((depth == 0) | is_about)
        + 2.0 * (depth == 0)
        + 2.0 * (depth == 0) * (stream.per_sentence(readable.has_word(_INDEFINITE) & (readable.place == 0)) > 0)
        + 2.0 * readable.site_relevance
        - 1.5 * is_negated
        + 1.0 * is_about
        - 0.4 * depth
    )
    return scores, names_the_site & (depth <= 1)
