"""Check what a model wrote. A sentence stays only if the brief has its numbers, names and addresses."""

import unicodedata
from difflib import get_close_matches

import regex

from sitesummarizer.models.editing.brief import Brief
from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.overlap import word_set
from sitesummarizer.models.language.profiles import language_of
from sitesummarizer.models.language.tags import TAG

_LONGEST_TITLE, _LONGEST_TEXT = 70, 700  # characters
_MOST_TITLE_WORDS = 8  # five are asked for; a weak model gives a sentence
_SUPPORTED_SHARE = 0.3  # of a text's content words that its evidence must have too
_ECHO_SHARE = 0.6  # of its runs of three words
_WORD = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Greek}][\p{Latin}\p{Cyrillic}\p{Greek}\p{M}]*")
_NUMBER = regex.compile(r"\d+(?:[.,]\d+)*")
_HOST = regex.compile(r"\b[\w-]+(?:\.[a-z]{2,})+\b", regex.ASCII)
# A page can ask for these, so that the brief has them is no excuse.
_MARKUP = regex.compile(r"://|www\.|\w@\w|<[/!\w]|\]\(|[`{}]|\*\*|\p{Cc}|[\u202a-\u202e\u2066-\u2069]")
_ENDING = 3  # letters by which a name may be inflected, as from Italy to Italian
_SHORTEST_STEM = 4
_RESPELT = 0.7  # likeness of a name's letters in two languages


class Checks:
    def __init__(self, brief: Brief, site_language: str, language: str) -> None:
        """`language` is the one that the model wrote in."""
        self._grammar = Grammar(language_of(language.partition("-")[0]))
        self.is_translated = self._grammar.language.code != site_language
        self._name = word_set(brief.name)
        self._text = text = _folded(brief.words())
        self._words = set(_WORD.findall(text))
        self._stems = {word[:length] for word in self._words for length in range(_SHORTEST_STEM, len(word) + 1)}
        self._numbers = {
            part for number in _NUMBER.findall(text) for part in (_digits(number), *regex.split("[.,]", number))
        }
        letters = regex.findall(r"\p{L}", text)
        self._is_in_latin_letters = 2 * sum(map(str.isascii, letters)) > len(letters)

    def title(self, title: str) -> str:
        """It, or "" if it fails."""
        title = title.strip(" .。\"'“”")
        is_short = len(title) <= _LONGEST_TITLE and len(title.split()) <= _MOST_TITLE_WORDS
        is_a_title = is_short and any(map(str.isalpha, title)) and word_set(title) != self._name
        return title if is_a_title and self._is_sound(title, is_title=True) else ""

    def text(self, text: str, said: str = "") -> str:
        """The sentences that pass, as far as they fit, and that `said` does not have already."""
        kept = ""
        for sentence in dict.fromkeys(self._grammar.sentences(text[: 2 * _LONGEST_TEXT])):
            is_new = any(map(str.isalpha, sentence)) and sentence not in said
            if is_new and len(kept + sentence) <= _LONGEST_TEXT and self._is_sound(sentence):
                kept += sentence + " " * (not self._grammar.language.is_unspaced)
        return kept.strip()

    def is_about(self, text: str, evidence: str) -> bool:
        """Whether it shares enough words with its evidence. A translation shares none, so there is no telling."""
        if self.is_translated:
            return True
        stems, known = (set(self._grammar.stems(self._grammar.content_words(each))) for each in (text, evidence))
        return len(stems & known) >= _SUPPORTED_SHARE * len(stems)

    def is_an_echo(self, text: str, evidence: str) -> bool:
        """Whether it is mostly runs of the evidence's words. A weak model copies one page to describe all."""
        runs, known = (_runs(each) for each in (text, evidence))
        return len(runs & known) > _ECHO_SHARE * len(runs)

    def _is_sound(self, sentence: str, *, is_title: bool = False) -> bool:
        folded = _folded(sentence)
        if _MARKUP.search(sentence) or not all(host in self._text for host in _HOST.findall(folded)):
            return False
        if not self._numbers.issuperset(map(_digits, _NUMBER.findall(folded))):
            return False
        words = _WORD.finditer(sentence)
        return all(self._is_known(word[0]) for word in words if self._is_a_name(word[0], is_title or not word.start()))

    def _is_a_name(self, word: str, may_have_a_capital: bool) -> bool:
        if word.islower() or len(word) == 1:
            return False
        if not word.istitle():  # an abbreviation, or a name such as iPhone
            return True
        if tagger := self._grammar.tagger:
            is_common = tagger.knows(word.lower()) or tagger.knows(word.lower().removesuffix("s"))
            if tagger.tag_words([word]) == [TAG["JJ"]] or (may_have_a_capital and is_common):
                return False
            # In a translation, a place has its English name and a term may have a capital.
            return not (self.is_translated and (is_common or tagger.knows(word)))
        return not (may_have_a_capital or self._grammar.language.capitalizes_nouns)

    def _is_known(self, name: str) -> bool:
        word = _folded(name)
        stem = word[: max(_SHORTEST_STEM, len(word) - _ENDING)]
        if {word, word.removesuffix("s")} & self._words or stem in self._stems:
            return True
        if not self.is_translated:
            return False
        # A name from another script is spelt anew, and there is no telling from what.
        is_from_another_script = not (self._is_in_latin_letters and word.isascii())
        return is_from_another_script or bool(get_close_matches(word, self._words, 1, _RESPELT))


def _folded(text: str) -> str:
    """In small letters, with plain digits and no accents."""
    return regex.sub(r"(?<=\p{Latin})\p{M}+", "", unicodedata.normalize("NFKD", text)).casefold()


def _digits(number: str) -> str:
    """1,200 and 1.200 are one number."""
    return regex.sub(r"\D", "", number)


def _runs(text: str) -> set[tuple[str, ...]]:
    words = regex.findall(r"\w+", _folded(text))
    return set(zip(words, words[1:], words[2:], strict=False))
