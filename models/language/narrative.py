"""Long or short, narrative or not: the 2004 paper's two paragraph classifiers (section 4)."""

import numpy as np

from sitesummarizer.models.arrays import Floats, Ints
from sitesummarizer.models.classifiers.classifier import Classifier
from sitesummarizer.models.language.corpus import Corpus, Stream, tag_fractions
from sitesummarizer.models.language.tags import IS_WORD
from sitesummarizer.models.records.page import Label

# Without tags, prose is known by its function words: about a fifth of Russian, two fifths of French.
_LEAST_FUNCTION_WORDS = 0.1
_MOST_SYMBOLS = 0.068  # as in the published tree


def paragraph_features(corpus: Corpus, paragraphs: Ints) -> dict[str, Floats]:
    stream = Stream(corpus, paragraphs)
    owner = np.repeat(stream.paragraph, stream.sentence_lengths)
    texts = corpus.paragraphs.keys_in_order
    characters = corpus.vocabulary.length[stream.words] * IS_WORD[stream.tags]
    return {
        "length": np.array([len(texts[number]) for number in paragraphs.tolist()], float),
        "words": stream.per_paragraph(stream.word_counts),
        "characters": np.bincount(owner, characters, len(paragraphs)),
        **tag_fractions(stream.tags, owner, len(paragraphs)),
    }


def label_paragraphs(corpus: Corpus, paragraphs: Ints, longshort: Classifier, narrative: Classifier) -> list[Label]:
    features = paragraph_features(corpus, paragraphs)
    if corpus.vocabulary.grammar.tagger:
        is_narrative = narrative.predict(features)
    else:
        is_narrative = (features["IN"] >= _LEAST_FUNCTION_WORDS) & (features["SYM"] <= _MOST_SYMBOLS)
    is_long = longshort.predict(features)
    labels: list[Label] = np.select([~is_long, is_narrative], ["short", "narrative"], "non-narrative").tolist()
    return labels
