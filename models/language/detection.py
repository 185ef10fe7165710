"""Which language a text is in, from its script and its stop words."""

import re
from collections import Counter
from functools import cache

import stopwordsiso

# Published English lists hold topics ("fire", "research"), so this one has grammar words only.
ENGLISH_FUNCTION_WORDS = frozenset(
    """a about above across after again against all almost along already also although always am among an and
    another any anyone anything are around as at be because been before being below between both but by can cannot
    could did do does doing down during each either else enough etc even ever every few for from further had has
    have having he her here hers him his how however i if in instead into is it its itself just least less many
    may me might more most much must my neither never no nor not now of off often on once one only onto or other
    others otherwise our ours out over own per rather same several shall she should since so some something still
    such than that the their them themselves then there therefore these they this those though through thus to
    too toward under unless until up upon us very via was we well were what when where whether which while who
    whom whose why will with within without would yet you your yours yourself""".split()
)
UNSPACED = frozenset(("ja", "zh"))
_SCRIPTS = {"ja": re.compile("[ぁ-ヿ]"), "ko": re.compile("[가-힣]"), "zh": re.compile("[一-鿿]")}
_WORD = re.compile(r"[^\W\d_]{2,}")
_SAMPLE = 20_000  # characters


def primary(tag: str) -> str:
    """`pt-BR` and `pt_BR` are `pt`; anything that is no language tag is ""."""
    code = re.split(r"[-_,;\s]", tag.lower())[0]
    return {"nb": "no", "nn": "no"}.get(code, code) if re.fullmatch("[a-z]{2}", code) else ""


@cache
def known_languages() -> frozenset[str]:
    return frozenset(stopwordsiso.langs())


@cache
def stop_words(language: str) -> frozenset[str]:
    return ENGLISH_FUNCTION_WORDS if language == "en" else frozenset(stopwordsiso.stopwords(language))


def detect(text: str) -> str:
    """The text's language, or "" where it has too little prose to tell.

    English must win clearly, since sites in every language quote it.
    """
    text = text[:_SAMPLE]
    for language, script in _SCRIPTS.items():
        if len(script.findall(text)) > max(5, len(text) / 40):
            return language
    words = Counter(_WORD.findall(text.lower()))
    english = sum(words[word] for word in ENGLISH_FUNCTION_WORDS & words.keys())
    hits = {language: _telling_words(language) & words.keys() for language in sorted(known_languages())}
    # A row of language codes (da, de, en, ja) looks like Danish, so some words must be longer.
    likely = (language for language, found in hits.items() if len(found) >= 5 and sum(len(w) > 2 for w in found) >= 3)
    votes = {language: sum(words[word] for word in hits[language]) for language in likely}
    best = max(votes, key=votes.__getitem__, default="")
    if best and votes[best] > max(english / 2, 0.08 * words.total()):
        return best
    return "en" if english >= max(5, 0.15 * words.total()) else ""


@cache
def _telling_words(language: str) -> frozenset[str]:
    return stop_words(language) - ENGLISH_FUNCTION_WORDS
