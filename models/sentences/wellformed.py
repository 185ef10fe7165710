"""Whether a sentence can be quoted: complete, free of code and small print, and understandable alone."""

import re

import regex

from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.profile import NEVER
from sitesummarizer.models.language.profiles import pattern_for, with_english
from sitesummarizer.models.site.site import Site

SHORTEST, LONGEST_GOOD, LONGEST = 7, 30, 48  # words of a quotation
_CHARACTERS_A_WORD = 2.5  # in Chinese and Japanese
_CHARACTERS_A_SPELLED_WORD = 4.5  # in Thai and its neighbours, which spell their words out
_FIRST_LINES = 30  # of a page; plug-ins make its description from these
_SEAM = 12  # characters on each side of a line's end; enough not to meet by chance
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
_LABELLED = re.compile(
    r"""(?:\S+\s){0,2}\S+[:：]\s              # Note: ...
      | [A-Z][A-Z,.\s]{4,}\s?[-–—]            # LONDON – ...
      | (?:[A-Z]\S+\s){1,2}[-–—]\s[A-Z]       # Fort William – The ...
      | \W | \d+[.)]\s                        # a list's mark
    """,
    re.VERBOSE,
)
_RUN_ON = r"""[.?!](?<=[a-z]{3}.)\s?[A-Z][a-z]+\s[a-z]    # a second sentence
    | \s(?<=[a-z]{3}\s)(?:OPENERS)\s[a-z]         # a heading that runs into the sentence
    | (?<=[a-zA-Z]{3})(?:OPENERS)(?<!LinkedIn)\s[a-z] # the same, with no space
    | ^(?:[A-Z][A-Z'’-]+\s){4}.*[a-z]{3}          # the same, in capitals
    | \s-\s[A-Z].*\s-\s[A-Z]                      # a row of keywords for search engines
    | 。[^」）]
"""


class SentenceRules:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._language = language = grammar.language
        openers = "|".join(sorted(language.dependent_openers)) or NEVER
        word_end = "" if language.is_unspaced else r"(?:(?<=['’])|(?![\w-]))"
        self._dependent = re.compile(
            f"(?:{openers}|{language.dependent_opening}){word_end}", re.IGNORECASE | re.VERBOSE
        )
        openers = "|".join(sorted(word for each in with_english(language) for word in each.sentence_openers))
        self._run_on = re.compile(_RUN_ON.replace("OPENERS", openers), re.VERBOSE)
        self._notices = [notice for each in with_english(language) for notice in each.notices]

    def word_count(self, text: str) -> float:
        if not self._language.is_unspaced:
            return text.count(" ") + 1
        return len(text) / (_CHARACTERS_A_SPELLED_WORD if self._language.segmenter == "icu" else _CHARACTERS_A_WORD)

    def is_quotable(self, text: str) -> bool:
        return (
            SHORTEST <= self.word_count(text) <= LONGEST
            and self.is_finished(text)
            and self.is_clean(text)
            and not (_LABELLED.match(text) or pattern_for("quantity", self._language).match(text))
            and not self._run_on.search(text)
        )

    def is_finished(self, text: str) -> bool:
        if not self._language.has_full_stops:
            return True
        return bool(_ENDS.search(text[-5:])) and not self._grammar.is_unfinished(text)

    def is_clean(self, text: str) -> bool:
        """No code, no small print, and no bracket or quotation left open."""
        lowered = text.lower()
        if _CODE.search(text) or pattern_for("reference", self._language).search(text):
            return False
        if any(map(lowered.__contains__, self._notices)):
            return False
        brackets_match = list(map(text.count, _OPENING)) == list(map(text.count, _CLOSING))
        return brackets_match and sum(map(text.count, _QUOTATION_MARKS)) % 2 == 0

    def stands_alone(self, text: str) -> bool:
        return not self._dependent.match(text)

    def describes_its_page(self, text: str) -> bool:
        """As "This chapter covers" does. It does not stand alone, but is clear beside its page's title."""
        return bool(pattern_for("self_description", self._language).match(text))


def joins_lines(site: Site, page: int, text: str) -> bool:
    """A description made from the page's first words runs a heading, a byline or a caption into the text."""
    if site.shows(page, text):
        return False
    lines = [line for line in site.lines_of(page)[:_FIRST_LINES] if len(line) > 1]
    ends = [(place, line[-_SEAM:]) for place, line in enumerate(lines) if line[-_SEAM:] in text]
    return any(
        f"{end} {later[:_SEAM]}" in text or end + later[:_SEAM] in text
        for place, end in ends
        for later in lines[place + 1 :]
    )
