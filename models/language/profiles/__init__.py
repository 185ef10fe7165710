"""The languages that have rules of their own."""

import re
from functools import cache

from sitesummarizer.models.language.profile import ELIDED_OR_WORD, NEVER, Language, words
from sitesummarizer.models.language.profiles.chinese import CHINESE
from sitesummarizer.models.language.profiles.dutch import DUTCH
from sitesummarizer.models.language.profiles.english import ENGLISH
from sitesummarizer.models.language.profiles.french import FRENCH
from sitesummarizer.models.language.profiles.german import GERMAN
from sitesummarizer.models.language.profiles.italian import ITALIAN
from sitesummarizer.models.language.profiles.japanese import JAPANESE
from sitesummarizer.models.language.profiles.portuguese import PORTUGUESE
from sitesummarizer.models.language.profiles.russian import RUSSIAN
from sitesummarizer.models.language.profiles.spanish import SPANISH

_ORDINAL = r"(?<![\d.,])\d{1,2}\."  # these languages write "13." for "13th"

# Of these, only a few facts are known.
_OTHERS = (
    Language(code="ca", word_pattern=ELIDED_OR_WORD, connectors=words("de d' d’ del")),
    Language(code="sv", compound_length=16),
    Language(code="uk", inflects_nouns=True),
    *(
        Language(code=code, inflects_nouns=True, unfinished_sentence=_ORDINAL)
        for code in ("cs", "hr", "pl", "sk", "sl")
    ),
    *(Language(code=code, unfinished_sentence=_ORDINAL) for code in ("da", "et", "fi", "hu", "no", "tr")),
    *(Language(code=code, segmenter="icu", is_unspaced=True, has_full_stops=False) for code in ("lo", "th")),
    *(Language(code=code, segmenter="icu", is_unspaced=True) for code in ("km", "my")),
)
LANGUAGES = (ENGLISH, CHINESE, DUTCH, FRENCH, GERMAN, ITALIAN, JAPANESE, PORTUGUESE, RUSSIAN, SPANISH, *_OTHERS)


@cache
def language_of(code: str) -> Language:
    return next((language for language in LANGUAGES if language.code == code), Language(code=code))


def with_english(language: Language) -> tuple[Language, ...]:
    """Templates and addresses are often in English, whatever is written in them."""
    return (language,) if language is ENGLISH else (language, ENGLISH)


@cache
def pattern_for(field: str, language: Language | None = None) -> re.Pattern[str]:
    """One verbose pattern for a field of the profiles: of this language and English, or else of every language."""
    patterns = dict.fromkeys(getattr(each, field) for each in (with_english(language) if language else LANGUAGES))
    return re.compile("|".join(each for each in patterns if each != NEVER) or NEVER, re.IGNORECASE | re.VERBOSE)
