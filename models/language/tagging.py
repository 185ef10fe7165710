"""English tags: NLTK's unigram tagger over the lexicon of Brill's tagger, then a few of his kind of rules."""

import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from sitesummarizer.models.arrays import Ints, Mask, shifted
from sitesummarizer.models.language.tags import IS_NOUN, IS_PLURAL, IS_VERB, TAG, any_of
from sitesummarizer.models.slim_imports import skipping_init_of, standing_in_for

# All of NLTK, with the SciPy and scikit-learn that it loads, would add 0.6 s and 90 MB to a run that takes 0.7 s.
with skipping_init_of("nltk", "nltk.tag"), standing_in_for("nltk.classify", "nltk.metrics"):
    from nltk.tag.sequential import SequentialBackoffTagger, UnigramTagger

_UNKNOWN_WORDS = [
    (r"[\d.,:/-]+(?:st|nd|rd|th|s)?$", "CD"),
    (r"[A-ZÀ-Þ]", "NNP"),
    (r".*[_./\d]", "NN"),
    (r".*(?:['’]t)$", "MD"),
    (r".*['’]", "PRP"),
    (r".*-.*(?:ed|ing|al|ic|ble|wide|free|ly|safe|like)$|.*(?:able|ible|ical|ous|ive|less|ful)$", "JJ"),
    (r".*ing$", "VBG"),
    (r".*ed$", "VBN"),
    (r".*ly$", "RB"),
    (r".*[^su]s$", "NNS"),
]
_LONGEST_GUESSED = 60  # characters; the patterns take quadratic time on a longer run
_OTHER_TAGS = {"PDT": "DT", "RP": "RB", "LS": "NN", "POS": "SYM"}

_BEFORE_VERB = any_of("MD")
_BEFORE_NOUN = any_of("DT JJ PRP$")
_BEFORE_OBJECT = any_of("DT PRP$ PRP WRB")
_BASE_VERB = any_of("VB VBP")
_SUBJECT = any_of("PRP WDT WP")


class _SpellingTagger(SequentialBackoffTagger):  # type: ignore[misc]
    """As NLTK's RegexpTagger, but with all the patterns in one, which is ten times as fast."""

    _pattern = re.compile("|".join(f"({pattern})" for pattern, _ in _UNKNOWN_WORDS))

    def choose_tag(self, tokens: list[str], index: int, history: list[str]) -> str:
        match = self._pattern.match(tokens[index][:_LONGEST_GUESSED])
        return _UNKNOWN_WORDS[match.lastindex - 1][1] if match and match.lastindex else "NN"


class EnglishTagger:
    def __init__(self) -> None:
        self._lexicon = _lexicon()
        self._tagger = UnigramTagger(model=self._lexicon, backoff=_SpellingTagger())

    def tag_words(self, words: list[str]) -> list[int]:
        return [_number_of(tag) for _, tag in self._tagger.tag([word.replace("’", "'") for word in words])]

    def knows(self, word: str) -> bool:
        return word in self._lexicon


@cache
def _number_of(tags: str) -> int:
    """The lexicon may give several, as in "JJ|NN"."""
    tag = tags.partition("|")[0]
    return TAG.get(_OTHER_TAGS.get(tag, tag), TAG["NN"])


def singular(lowered: str) -> str:
    """Only as a key that both numbers share: "cookies" and "cookie" are both "cooky"."""
    if not lowered.endswith(("s", "ie")):
        return lowered
    if lowered.endswith(("sses", "xes", "ches", "shes", "oes")):
        lowered = lowered[:-2]
    elif lowered.endswith("s") and not lowered.endswith(("ss", "us", "is")) and len(lowered) > 3:
        lowered = lowered[:-1]
    return lowered[:-2] + "y" if lowered.endswith("ie") else lowered


def apply_context_rules(tags: Ints, is_function_word: Mask) -> None:
    """Settle, in place, the words that are both noun and verb."""
    before, after, is_content = shifted(tags, -1), shifted(tags, 1), ~is_function_word
    is_noun, takes_object = tags == TAG["NN"], _BEFORE_OBJECT[after]
    follows_modal = _BEFORE_VERB[before] | ((before == TAG["RB"]) & _BEFORE_VERB[shifted(tags, -2)])
    modifies_noun = (_BEFORE_NOUN[before] | (before == TAG["IN"])) & IS_NOUN[after]
    rules = (
        ("NN", _BASE_VERB[tags] & _BEFORE_NOUN[before]),
        ("NN", (tags == TAG["VB"]) & IS_NOUN[before] & ~takes_object & ~IS_PLURAL[before]),
        ("NNS", (tags == TAG["VBZ"]) & any_of("JJ PRP$ IN")[before]),
        ("JJ", (tags == TAG["VBN"]) & modifies_noun),
        (
            "NN",
            (tags == TAG["VBG"]) & (any_of("DT JJ")[before] | (IS_NOUN[before] & any_of("END PUNCT VBZ MD")[after])),
        ),
        ("VB", is_noun & (follows_modal | (any_of("TO END CC")[before] & takes_object))),
        ("VBP", is_noun & _SUBJECT[before] & ~IS_VERB[after]),
        ("VBZ", (tags == TAG["NNS"]) & (_SUBJECT[before] | (any_of("DT PRP$")[after] & ~_BEFORE_NOUN[before]))),
    )
    for tag, applies in rules:
        tags[applies & is_content] = TAG[tag]


@cache
def _lexicon() -> dict[str, str]:
    package = find_spec("textblob")  # only for its data, so it is not imported
    assert package and package.origin
    text = (Path(package.origin).parent / "en" / "en-lexicon.txt").read_text(encoding="utf-8")
    # After its opening comments, each line has a word and its tag.
    fields = text.rpartition("\n;;;")[2].split()
    return dict(zip(fields[::2], map(sys.intern, fields[1::2]), strict=True))
