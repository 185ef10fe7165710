"""Which part each token may play in a noun phrase, for the default method."""

import numpy as np

from sitesummarizer.models.arrays import Ints, shifted
from sitesummarizer.models.language.profiles import with_english
from sitesummarizer.models.language.stream import Stream
from sitesummarizer.models.language.tags import IS_ADJECTIVE, IS_NOUN, IS_PROPER, TAG
from sitesummarizer.models.phrases.table import CONNECTOR, HEAD, MODIFIER, OUTSIDE


def noun_phrase_roles(stream: Stream) -> Ints:
    """Shape (n_tokens,)."""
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
