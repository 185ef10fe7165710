"""Which language a text is in, from its script and its stop words."""

import re
from collections import Counter
from functools import cache

import stopwordsiso

from sitesummarizer.models.language.profiles.english import ENGLISH

# Scripts that name their language, or in which stop words cannot be counted for want of spaces.
_SCRIPTS = {
    "ko": re.compile("[가-힣]"),
    "th": re.compile("[ก-๛]"),
    "km": re.compile("[\u1780-\u17ff]"),
    "lo": re.compile("[\u0e80-\u0eff]"),
    "my": re.compile("[\u1000-\u109f]"),
    "ta": re.compile("[\u0b80-\u0bff]"),
    "te": re.compile("[\u0c00-\u0c7f]"),
    "ka": re.compile("[ა-ჿ]"),
}
_KANA, _HAN = re.compile("[ぁ-ヿ]"), re.compile("[一-鿿]")
# Python's \w leaves out the vowel signs of India's scripts, and would cut their words apart.
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963\u0980-\u0dff]){2,}")
_SAME_LANGUAGE = {"nb": "no", "nn": "no", "fil": "tl", "iw": "he", "in": "id", "und": "", "mul": "", "zxx": ""}
_SAMPLE = 20_000  # characters
# A script must be more than a name or a language menu. Two characters of these scripts make about a word.
_LEAST_CHARACTERS = 12
_LEAST_SCRIPT_SHARE = 0.08
_LEAST_KANA_SHARE = 0.2  # of Chinese characters and kana together; Japanese prose has over half
# Stop words are 40% of prose. These shares of all words leave room for headlines and lists among it.
_LEAST_STOP_SHARE, _LEAST_ENGLISH_SHARE = 0.08, 0.15
_LEAST_STOP_WORDS = 5


def primary(tag: str) -> str:
    """`pt-BR` and `pt_BR` are `pt`; anything that is no language tag is ""."""
    code = re.split(r"[-_,;\s]", tag.lower())[0]
    return _SAME_LANGUAGE.get(code, code) if re.fullmatch("[a-z]{2,3}", code) else ""


@cache
def known_languages() -> frozenset[str]:
    return frozenset(stopwordsiso.langs())


def detect(text: str, declared: str = "") -> str:
    """The text's language, or "" where it has too little prose to tell. `declared` wins a close call.

    English must win clearly, since sites in every language quote it.
    """
    text = text[:_SAMPLE]
    if language := _by_script(text):
        return "ja" if (language, declared) == ("zh", "ja") else language
    words = Counter(_WORD.findall(text.lower()))
    english = sum(words[word] for word in ENGLISH.function_words & words.keys())
    votes = _votes(words)
    best = max(votes, key=votes.__getitem__, default="")
    if best and votes[best] > max(english / 2, _LEAST_STOP_SHARE * words.total()):
        # A language with no list of its own looks like its nearest neighbour, as Serbian looks like Bulgarian.
        is_unlisted = len(declared) == 2 and declared not in known_languages()
        return declared if is_unlisted or votes.get(declared, 0) >= votes[best] / 2 else best
    return "en" if english >= max(_LEAST_STOP_WORDS, _LEAST_ENGLISH_SHARE * words.total()) else ""


def _by_script(text: str) -> str:
    if text.isascii():
        return ""
    kana, han = len(_KANA.findall(text)), len(_HAN.findall(text))
    counts = {language: len(script.findall(text)) for language, script in _SCRIPTS.items()}
    counts["ja" if kana > _LEAST_KANA_SHARE * (kana + han) else "zh"] = kana + han
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= max(_LEAST_CHARACTERS, _LEAST_SCRIPT_SHARE * len(text)) else ""


def _votes(words: Counter[str]) -> dict[str, int]:
    """How often each likely language's stop words occur, leaving out those that are English too."""
    votes = {}
    for language in sorted(known_languages() - {"en"}):
        found = _telling_words(language) & words.keys()
        # A row of language codes (da, de, en, ja) looks like Danish, so some words must be longer.
        longer = [word for word in found if len(word) > 2]
        if len(found) >= _LEAST_STOP_WORDS and len(longer) >= 3:
            votes[language] = sum(words[word] for word in found)
    return votes


@cache
def _telling_words(language: str) -> frozenset[str]:
    return frozenset(stopwordsiso.stopwords(language)) - ENGLISH.function_words
