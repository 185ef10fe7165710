"""Languages of which only a few facts are known."""

from sitesummarizer.models.language.profile import ELIDED_OR_WORD, Language, words

_ORDINAL = r"(?<![\d.,])\d{1,2}\."  # these languages write "13." for "13th"

OTHERS = (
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
