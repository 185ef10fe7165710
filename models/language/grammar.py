"""What differs by language: cutting text into tokens, stemming them, and guessing their tags.

Only English has a tagger. Elsewhere stop words are function words, and spelling tells the rest:
capitals in German, scripts in Japanese, and the segmenter's dictionary in Chinese.
"""

import re

import Stemmer

from sitesummarizer.models.language.detection import ENGLISH_FUNCTION_WORDS, UNSPACED, stop_words
from sitesummarizer.models.language.tagging import EnglishTagger
from sitesummarizer.models.language.tags import TAG

_LETTER = r"[\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e\u200c\u200d]"
_WORD = rf"{_LETTER}++(?:[-'’./]{_LETTER}++)*+(?:\+\+)?"
_ELISION = r"(?i:[cdjlmnst]|qu|[a-z]{1,4}ll|un)['’]"
_TOKENS = {
    "": rf"{_WORD}|[^ ]",
    "en": _WORD.replace(_LETTER, r"\w") + "|[^ ]",
    **dict.fromkeys(("fr", "it", "ca"), rf"{_ELISION}|{_WORD}|[^ ]"),
    "ja": r"[一-鿿々]+|[ァ-ヺー]+|[ぁ-ゖ]+|[a-zA-Z0-9_]+(?:[-'./][a-zA-Z0-9_]+)*|[^ ]",
}
_PUNCTUATION = frozenset(""".,;:!?'"()-–—‘’“”«»„…¿¡。、，：；！？「」『』（）・""")
# The words that stand inside a noun phrase: "Office of Sustainability", "système de fichiers".
_CONNECTORS = {
    "en": "of and &",
    "fr": "de d' d’ du des",
    "es": "de del",
    "pt": "de do da dos das",
    "it": "di del della dei",
    "ca": "de d' d’ del",
}
# Stop lists leave some of these out, and no noun ends like them.
_VERB_ENDINGS = {
    "ru": r"(?:[аеиоуыя]ть|ться|тся|[аяуе][ею]т|[ие]те|ировал\w*)$",
    "es": r"(?:[ae]ndo|mente|[aei]rá|[aei]rán|[aei]rse|izar|car|amos|emos)$",
    "fr": r"(?:ez|era|eront|ifier|iser|issent|ellement|alement)$",
}
_HIRAGANA = re.compile("[ぁ-ゖ]")
_UNSPACED_LETTER = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")


class Grammar:
    def __init__(self, language: str) -> None:
        self.language = language
        self.connectors = frozenset(_CONNECTORS.get(language, "").split())
        self.tagger = EnglishTagger() if language == "en" else None
        self._tokens = re.compile(_TOKENS.get(language, _TOKENS[""]))
        self._function_words = stop_words(language) | ENGLISH_FUNCTION_WORDS | self.connectors
        self._verb_ending = re.compile(_VERB_ENDINGS.get(language, "(?!)"))
        try:
            self._stemmer = Stemmer.Stemmer("porter" if language == "en" else language, 0)
        except KeyError:
            self._stemmer = None

    def tokens(self, text: str) -> list[str]:
        """A line break is a token."""
        if self.language == "zh":
            import rjieba

            return [token for token in rjieba.cut(text) if token != " "]
        return self._tokens.findall(text)

    def join(self, tokens: list[str]) -> str:
        text = tokens[0]
        for token in tokens[1:]:
            touching = self.language in UNSPACED and _UNSPACED_LETTER.match(text[-1]) and _UNSPACED_LETTER.match(token)
            text += token if touching or text[-1] in "'’" else " " + token
        return text

    def stems(self, lowered: list[str]) -> list[str]:
        return self._stemmer.stemWords(lowered) if self._stemmer else lowered

    def is_function_word(self, lowered: str) -> bool:
        if self.language == "ja" and _HIRAGANA.match(lowered):
            return True
        return lowered in self._function_words or lowered.endswith(("'", "’"))

    def tags(self, words: list[str]) -> list[int]:
        """Each word's likeliest tag."""
        tags = self.tagger.tag_words(words) if self.tagger else [TAG[self._guess(word)] for word in words]
        return [
            tag if word[0].isalnum() or len(word) > 1 else TAG["PUNCT" if word in _PUNCTUATION else "SYM"]
            for word, tag in zip(words, tags, strict=True)
        ]

    def _guess(self, word: str) -> str:
        if self.is_function_word(word.lower()):
            return "IN"
        if word[0].isdigit():
            return "CD"
        if self.language in UNSPACED and _UNSPACED_LETTER.match(word):
            return "VB" if len(word) == 1 else _chinese_tag(word) if self.language == "zh" else "NN"
        if self.language == "de" and word.islower() and word.isalpha():
            return "JJ" if re.search(r"(?:isch|lich|ig|al|ell|iv|bar|är|frei)e[mnrs]?$", word) else "VB"
        if self.language == "ru" and word.endswith(("ая", "ый", "ые", "ого", "ых", "ую", "ыми", "ное")):
            return "JJ"
        if self._verb_ending.search(word):
            return "VB"
        return "NN" if word[1:] == word[1:].lower() else "NNP"


def _chinese_tag(word: str) -> str:
    import rjieba

    tag = rjieba.tag(word)[-1][1]
    # Verbs and adjectives may open a compound, as in 配置文件.
    return "NN" if tag[0] in "nljx" or tag == "vn" else "JJ" if tag[0] in "vab" else "RB"
