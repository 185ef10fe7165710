"""Part-of-speech tags as small integers: the papers' 32 (2008, Table 14), punctuation, and a sentence's end."""

from functools import cache

import numpy as np

from sitesummarizer.models.arrays import Mask

PAPER_TAGS = (
    *("CC", "CD", "DT", "EX", "FW", "IN", "JJR", "JJS", "JJ", "MD", "NNPS", "NNP", "NNS", "NN", "PRP$", "PRP"),
    *("RBR", "RBS", "RB", "SYM", "TO", "UH", "VBD", "VBG", "VBN", "VBP", "VBZ", "VB", "WDT", "WP$", "WP", "WRB"),
)
TAGS = ("END", "PUNCT", *PAPER_TAGS)
TAG = {name: number for number, name in enumerate(TAGS)}


@cache
def any_of(names: str) -> Mask:
    """A table to index with an array of tags."""
    return np.isin(np.arange(len(TAGS)), [TAG[name] for name in names.split()])


IS_WORD = ~any_of("END PUNCT")
IS_NOUN = any_of("NN NNS NNP NNPS")
IS_PLURAL = any_of("NNS NNPS")
IS_PROPER = any_of("NNP NNPS")
IS_ADJECTIVE = any_of("JJ")
IS_VERB = any_of("VB VBD VBG VBN VBP VBZ")
IS_FINITE = any_of("VBZ VBP VBD MD")
