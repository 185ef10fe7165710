"""The languages that have rules of their own."""

from functools import cache

from sitesummarizer.models.language.profile import Language
from sitesummarizer.models.language.profiles.chinese import CHINESE
from sitesummarizer.models.language.profiles.dutch import DUTCH
from sitesummarizer.models.language.profiles.english import ENGLISH
from sitesummarizer.models.language.profiles.french import FRENCH
from sitesummarizer.models.language.profiles.german import GERMAN
from sitesummarizer.models.language.profiles.italian import ITALIAN
from sitesummarizer.models.language.profiles.japanese import JAPANESE
from sitesummarizer.models.language.profiles.others import OTHERS
from sitesummarizer.models.language.profiles.portuguese import PORTUGUESE
from sitesummarizer.models.language.profiles.russian import RUSSIAN
from sitesummarizer.models.language.profiles.spanish import SPANISH

LANGUAGES = (ENGLISH, CHINESE, DUTCH, FRENCH, GERMAN, ITALIAN, JAPANESE, PORTUGUESE, RUSSIAN, SPANISH, *OTHERS)


@cache
def language_of(code: str) -> Language:
    return next((language for language in LANGUAGES if language.code == code), Language(code=code))


def with_english(language: Language) -> tuple[Language, ...]:
    """Templates and addresses are often in English, whatever is written in them."""
    return (language,) if language is ENGLISH else (language, ENGLISH)
