"""The overview's sentences: first the one that says what the site is."""

import re

import numpy as np

from sitesummarizer.models.arrays import Floats, Mask, shifted, sum_before
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.records.summary import Sentence
from sitesummarizer.models.sentences.candidates import Candidates
from sitesummarizer.models.sentences.readable import Readable
from sitesummarizer.models.site.site import Site

_NOT_THE_NAME = "documentation docs manual guide reference version site website home page official top blog".split()
_THE_SITE = "site website book handbook manual documentation guide blog shop store wiki buch livre libro книга".split()
_KINDS_OF_THING = """agency association business charity club college company database engine firm foundation framework
    journal language library magazine museum nonprofit organisation organization platform program project publisher
    school server service shop software store studio system tool toolkit university""".split()
_INDEFINITE = "a an ein eine un une una 一个 一种".split()
_COPULAS = "is are ist est es 是".split()
_COPULAS_WITHOUT_ARTICLE = "とは — является".split()
_ABOUT = re.compile(
    "about|who we are|our story|our mission|what is|overview|preface|foreword|general|introduction|at a glance"
    "|über uns|vorwort|à propos|préface|avant-propos|acerca de|quiénes somos|prefacio|prólogo|о нас|предисловие"
    "|что такое|概要|序文|とは|关于|前言|什么是",
    re.IGNORECASE,
)
_OF_THE_SITE = 5.5  # a sentence that scores less speaks of one page, and the topics' own are better


def overview_sentences(site: Site, readable: Readable, of_topics: list[Sentence], count: int) -> list[Sentence]:
    """`of_topics` fill the places that sentences about the whole site leave."""
    candidates, depth = readable.candidates, site.graph.depth
    stream, sentences = candidates.stream, candidates.on(site.telling_pages)[0]
    is_about = (depth == 0) | ((depth <= 2) & [bool(_ABOUT.search(title)) for title in site.titles])
    names_the_site = stream.has(stream.is_among(_THE_SITE) & (stream.place == 1)) & (depth <= 1)[stream.sentence_page]
    scores = (_scores(site, candidates, is_about) + 1.5 * names_the_site)[sentences]
    scores += 2 * readable.relevance(sentences, readable.typicality.mean(np.flatnonzero(depth <= max(1, depth.min()))))
    chosen = readable.choose(readable.pool(sentences, scores, count, names_the_site[sentences]), count, [], {})
    about = {site.pages[page].url for page in np.flatnonzero(is_about)}
    second = [sentence for sentence in chosen[1:] if sentence.url in about and sentence.score >= _OF_THE_SITE]
    pointers = set(candidates.cues.pointers.split())
    second = [sentence for sentence in second if pointers.isdisjoint(sentence.text.split())]
    by_text = {sentence.text: sentence for sentence in (*chosen[:1], *second[:1], *of_topics, *chosen)}
    return list(by_text.values())[:count]


def _scores(site: Site, candidates: Candidates, is_about: Mask) -> Floats:
    stream = candidates.stream
    is_name, name_length = _name_tokens(site, candidates)
    strangers = sum_before(stream.sentence, stream.is_content & ~is_name & ~stream.is_among(_THE_SITE))
    defines_name = candidates.defines & (strangers == 0) & (sum_before(stream.sentence, is_name) > 0)
    is_a = stream.is_among(_COPULAS) & shifted(stream.is_among(_INDEFINITE), 1)
    says_what_it_is = stream.has(defines_name & (is_a | stream.is_among(_COPULAS_WITHOUT_ARTICLE)))
    is_about_name = stream.has(defines_name)
    says_what_it_is |= is_about_name & _ends_in_copula(stream)
    depth, about = site.graph.depth[stream.sentence_page], is_about[stream.sentence_page]

    def opens_with(words: list[str]) -> Mask:
        return stream.is_among(words)[stream.sentence_starts]

    # "A guide to ...", or in a language without articles, whatever comes first.
    is_tagline = opens_with(_INDEFINITE) if candidates.cues.articles else np.arange(len(depth)) == 0
    return (
        0.7 * candidates.merit
        + 1.5 * is_about_name
        + says_what_it_is * (3.0 + 1.5 * stream.has(stream.is_among(_KINDS_OF_THING) & (stream.place < 14)))
        + 1.0 * np.minimum(1, stream.per_sentence(is_name) / max(1, name_length))
        + about * (1.0 + 1.0 * opens_with(["we", "our"]))
        + (depth == 0) * (1.0 + 2.5 * is_tagline)
        - 2.0 * stream.has(stream.is_among(candidates.cues.negations.split()) & (stream.place < 8))
        - 0.4 * depth
    )


def _ends_in_copula(stream: Stream) -> Mask:
    """Japanese puts its "is" last. After "possible" or "necessary" it means "can" or "must"."""
    is_last = stream.is_among(["です"]) & shifted(stream.is_among(["。"]), 1)
    return stream.has(is_last) & ~stream.has(stream.is_among(["可能", "必要"]))


def _name_tokens(site: Site, candidates: Candidates) -> tuple[Mask, int]:
    """Where the words of the site's name stand, or its initials; and how many words it has."""
    vocabulary = site.corpus.vocabulary
    words = (word.lower() for word in vocabulary.grammar.tokens(site.name) if word[0].isalpha())
    name = [word for word in words if word not in _NOT_THE_NAME and not vocabulary.grammar.is_function_word(word)]
    initials = ["".join(word[0] for word in name)] if len(name) > 2 else []
    stems = [vocabulary.stem_numbering.get(stem, -1) for stem in vocabulary.grammar.stems(name + initials)]
    return np.isin(candidates.stream.stems, stems), len(name)
