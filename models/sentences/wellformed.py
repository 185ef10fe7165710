"""Whether a sentence can be quoted: complete, free of code and small print, and understandable alone."""

import re

import regex

from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.profile import NEVER
from sitesummarizer.models.language.profiles import with_english

_SHORTEST, _LONGEST = 7, 48  # words
_CHARACTERS_A_WORD = 2.5  # in Chinese and Japanese
_CHARACTERS_A_SPELLED_WORD = 4.5  # in Thai and its neighbours, which spell their words out
_OPENING, _CLOSING = "(«「（[", ")»」）]"
_QUOTATION_MARKS = '"“”„'

# Any script's full stop, but no question mark and no row of dots.
_ENDS = regex.compile(r"""[^.\s]\s?(?![?？؟፧])\p{Sentence_Terminal}["'”’»)」]?$""")
_CODE = re.compile(
    r"""[{}|\\=<>^`→*…\ufffd] | :: | :// | \.\. | â€ | Â\s | __ | _(?<!\w_)\w | @\w | \$\D
      | \[\w*\]                       # an index or a footnote
      | \((?<=\w\()[\w'"&]+,          # a call with arguments
      | \s(?: --?[a-z] | /\w+/ )      # an option or a path
      | \s[,.](?:\s|$)                # a gap where a picture or a formula stood
    """,
    re.VERBOSE,
)
_COPYRIGHT_OR_REFERENCE = re.compile(
    r"copyright (?:\d|by|notice)|\(c\) \d|(?:see|in) (?:section|chapter|table|figure|example|appendix) (?:\d|[a-z]\b)"
)
_LABELLED = re.compile(
    r"""(?:\S+\s){0,2}\S+[:：]\s              # Note: ...
      | [A-Z][A-Z,.\s]{4,}\s?[-–—]            # LONDON – ...
      | (?:[A-Z]\S+\s){1,2}[-–—]\s[A-Z]       # Fort William – The ...
      | \W | \d+[.)]\s                        # a list's mark
      | [\d½¼¾⅓⅔][\d./½¼¾]*\s?(?:g|kg|ml|oz|lbs?|tsp|tbsp|cups?|(?:tea|table)spoons?)\b   # an ingredient
    """,
    re.VERBOSE,
)
_RUN_ON = re.compile(
    r"""[.?!](?<=[a-z]{3}.)\s?[A-Z][a-z]+\s[a-z]    # a second sentence
      | \s(?<=[a-z]{3}\s)(?:The|This|We|You)\s      # a heading that runs into the sentence
      | \s(?<=[a-z]{3}\s)(?:When|Whether|If|There|These|Our)\s[a-z]
      | (?:In|The|For|When|This|We|Our|If)(?<!LinkedIn)(?<=[a-zA-Z]{6})\s[a-z]   # the same, with no space
      | ^(?:[A-Z][A-Z'’-]+\s){4}.*[a-z]{3}             # the same, in capitals
      | \s-\s[A-Z].*\s-\s[A-Z]                      # a row of keywords for search engines
      | 。[^」）]
    """,
    re.VERBOSE,
)


class SentenceRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._language = language = grammar.language
        openers = "|".join(sorted(language.dependent_openers)) or NEVER
        word_end = "" if language.is_unspaced else r"(?:(?<=['’])|(?![\w-]))"
        self._dependent = re.compile(
            f"(?:{openers}|{language.dependent_opening}){word_end}", re.IGNORECASE | re.VERBOSE
        )
        self._notices = [notice for each in with_english(language) for notice in each.notices]

    def word_count(self, text: str) -> float:
        if not self._language.is_unspaced:
            return text.count(" ") + 1
        return len(text) / (_CHARACTERS_A_SPELLED_WORD if self._language.segmenter == "icu" else _CHARACTERS_A_WORD)

    def is_quotable(self, text: str) -> bool:
        return (
            _SHORTEST <= self.word_count(text) <= _LONGEST
            and self.is_finished(text)
            and self.is_clean(text)
            and not (_LABELLED.match(text) or _RUN_ON.search(text))
        )

    def is_finished(self, text: str) -> bool:
        if not self._language.has_full_stops:
            return True
        return bool(_ENDS.search(text[-5:])) and not self._grammar.is_unfinished(text)

    def is_clean(self, text: str) -> bool:
        """No code, no small print, and no bracket or quotation left open."""
        lowered = text.lower()
        if _CODE.search(text) or _COPYRIGHT_OR_REFERENCE.search(lowered):
            return False
        if any(map(lowered.__contains__, self._notices)):
            return False
        brackets_match = list(map(text.count, _OPENING)) == list(map(text.count, _CLOSING))
        return brackets_match and sum(map(text.count, _QUOTATION_MARKS)) % 2 == 0

    def stands_alone(self, text: str) -> bool:
        return not self._dependent.match(text)
