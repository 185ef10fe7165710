"""Cutting a language's text into sentences and words, stemming the words, and guessing their tags.

Only English has a tagger. Elsewhere stop words are function words, and spelling tells the rest:
capitals in German, scripts in Japanese, and the segmenter's dictionary in Chinese.
"""

import regex
import Stemmer
import stopwordsiso
from sentencex import segment

from sitesummarizer.models.language.profile import NEVER, Language
from sitesummarizer.models.language.profiles.english import ENGLISH
from sitesummarizer.models.language.tagging import EnglishTagger, singular
from sitesummarizer.models.language.tags import TAG

UNSPACED_LETTER = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_PUNCTUATION = regex.compile(r"""[\p{Terminal_Punctuation}\p{Quotation_Mark}()\-–—…¿¡（）・]""")
_SHORTEST_TO_SPLIT = 20  # characters; two sentences do not fit in fewer
_LONGEST_ABBREVIATION = 20  # characters looked at, at the end of a piece
# Thai and Lao end a sentence with a space, but put spaces around names and numbers too.
_SPACE_BETWEEN_SENTENCES = regex.compile(r"(?<=[\p{Thai}\p{Lao}]{25}) (?=[\p{Thai}\p{Lao}]{25})")


class Grammar:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.tagger = EnglishTagger() if language is ENGLISH else None
        own = language.function_words or frozenset(stopwordsiso.stopwords(language.code))
        # Sites in every language quote English.
        self._function_words = own | ENGLISH.function_words | language.connectors
        self._function_pattern = regex.compile(language.function_pattern)
        self._tokens = regex.compile(f"{language.word_pattern}|[^ ]")
        self._verb_ending = regex.compile(f"(?:{language.verb_ending})$")
        self._adjective_ending = regex.compile(f"(?:{language.adjective_ending})$")
        self._unfinished = regex.compile(f"(?:{language.unfinished_sentence})$")
        try:
            self._stemmer = Stemmer.Stemmer("porter" if language is ENGLISH else language.code, 0)
        except KeyError:
            self._stemmer = None

    def sentences(self, paragraph: str) -> list[str]:
        if len(paragraph) <= _SHORTEST_TO_SPLIT:
            return [paragraph]
        if not self.language.has_full_stops:
            return _SPACE_BETWEEN_SENTENCES.split(paragraph)
        pieces = segment(self.language.code, paragraph)
        if len(pieces) < 2:
            return [paragraph]
        if self.tagger:  # English is cut well already. Its pattern only keeps a doubtful sentence from being quoted.
            return list(map(str.strip, pieces))
        sentences = [[pieces[0]]]
        for piece in pieces[1:]:
            if self.is_unfinished(sentences[-1][-1]):
                sentences[-1].append(piece)
            else:
                sentences.append([piece])
        return ["".join(parts).strip() for parts in sentences]

    def is_unfinished(self, sentence: str) -> bool:
        """Whether its last full stop belongs to an abbreviation or an ordinal."""
        return bool(self._unfinished.search(sentence[-_LONGEST_ABBREVIATION:].rstrip()))

    def tokens(self, text: str) -> list[str]:
        """A line break is a token. The segmenters are imported only for the languages that need them."""
        if self.language.segmenter == "jieba":
            import rjieba

            return [token for token in rjieba.cut(text) if token != " "]
        if self.language.segmenter == "icu":
            from icu4py.breakers import WordBreaker

            return [token for token in WordBreaker(text, self.language.code) if token.strip(" ")]
        return self._tokens.findall(text)

    def join(self, tokens: list[str]) -> str:
        text = tokens[0]
        for token in tokens[1:]:
            touching = self.language.is_unspaced and UNSPACED_LETTER.match(text[-1]) and UNSPACED_LETTER.match(token)
            text += token if touching or text[-1] in "'’" else " " + token
        return text

    def stems(self, lowered: list[str]) -> list[str]:
        return self._stemmer.stemWords(lowered) if self._stemmer else lowered

    def lemmas(self, lowered: list[str]) -> list[str]:
        """English nouns in the singular. Other languages' endings are too many, so their stems serve."""
        return list(map(singular, lowered)) if self.tagger else self.stems(lowered)

    def content_words(self, text: str) -> list[str]:
        """In small letters. For short texts that are not in the corpus, such as the name of a section."""
        lowered = [token.lower() for token in self.tokens(text) if token[0].isalnum()]
        return [word for word in lowered if not self.is_function_word(word)]

    def is_function_word(self, lowered: str) -> bool:
        if lowered in self._function_words or lowered.endswith(("'", "’")):  # the latter is elided, as l' is
            return True
        return self.language.function_pattern != NEVER and bool(self._function_pattern.match(lowered))

    def is_present_verb(self, lowered: str, previous: str) -> bool:
        """Only for words where a verb is due. "Print" is likelier a noun, but not straight after "we"."""
        previous_tag, tag = self.tags([previous, lowered])
        is_after_pronoun = previous_tag == TAG["PRP"]
        return tag in (TAG["VB"], TAG["VBP"], TAG["VBZ"]) or (is_after_pronoun and tag == TAG["NN"])

    def tags(self, words: list[str]) -> list[int]:
        """Each word's likeliest tag."""
        tags = self.tagger.tag_words(words) if self.tagger else [TAG[self._guess(word)] for word in words]
        for index, word in enumerate(words):
            if len(word) == 1 and not word.isalnum():
                tags[index] = TAG["PUNCT" if _PUNCTUATION.match(word) else "SYM"]
        return tags

    def _guess(self, word: str) -> str:
        language = self.language
        if self.is_function_word(word.lower()):
            return "IN"
        if word[0].isdigit():
            return "CD"
        if language.is_unspaced and UNSPACED_LETTER.match(word):
            if len(word) == 1:
                return "VB"
            return _chinese_tag(word) if language.segmenter == "jieba" else "NN"
        if self._adjective_ending.search(word) and not (language.capitalizes_nouns and word.istitle()):
            return "JJ"
        if word.islower() and (self._verb_ending.search(word) or (language.capitalizes_nouns and word.isalpha())):
            return "VB"
        has_inner_capital = word[1:] != word[1:].lower()
        return "NNP" if has_inner_capital else "NN"


def _chinese_tag(word: str) -> str:
    import rjieba

    tag = rjieba.tag(word)[-1][1]
    if tag[0] in "nljx" or tag == "vn":  # nouns, set phrases, abbreviations, unknown words and verbal nouns
        return "NN"
    # Verbs and adjectives may open a compound, as in 配置文件.
    return "JJ" if tag[0] in "vab" else "RB"
