"""Whether a sentence can be quoted: complete, free of code and notices, and understandable alone."""

import re

from sitesummarizer.models.language.cues import CUES, Cues
from sitesummarizer.models.language.detection import UNSPACED

_ENDS = re.compile(r"""[^.\s]\s?[.!。！।؟]["'”’»)」]?$""")
_CUT_AT_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|cf|vs|Mrs?|Ms|Dr|St|No|Fig|z\. ?B|bzw)|\s[A-Z])\.$")
_CODE = re.compile(
    r"""[{}|\\=<>^`→*…]|::|://|\((?<=\w\()[\w'"&]+,|\[\w*\]|@\w|\.\.|__|\$\D| (?:--?[a-z]|/\w+/|[,.](?: |$))"""
)
_NOTICES = (
    *("©", "all rights reserved", "trademark of", "trademarks of", "licensed under", "under the terms of"),
    *("warranty of", "permission is hereby", "permission is granted", "free software; you", "free software: you"),
    *("use cookies", "uses cookies", "use of cookies", "accept cookies", "all cookies", "cookie policy"),
    *("cookie settings", "verwendet cookies", "des cookies", "utiliza cookies", "ライセンスの下"),
    *("privacy policy", "terms of use", "terms of service", "by continuing", "by clicking", "by using this"),
    *("enable javascript", "your browser is", "your browser does", "click here", "read more", "learn more"),
    *("subscribe to our", "sign up for our", "last updated", "last modified", "lorem ipsum"),
    *("for more information", "for further information", "for more details", "for additional information"),
)
_COPYRIGHT_OR_REFERENCE = re.compile(
    r"copyright (?:\d|by|notice)|\(c\) \d|(?:see|in) (?:section|chapter|table|figure|example|appendix) (?:\d|[a-z]\b)"
)
# A label, dateline or list mark before the sentence: "Note: ...", "LONDON – ...", "1. ...".
_LABELLED = re.compile(r"(?:\S+ ){0,2}\S+: |[A-Z][A-Z,. ]{4,} ?[-–—]|(?:[A-Z]\S+ ){1,2}[-–—] [A-Z]|\W|\d+[.)] ")
# A heading or a second sentence run into it.
_RUN_ON = re.compile(r"[.?!](?<=[a-z]{3}.) ?[A-Z][a-z]+ [a-z]| (?<=[a-z]{3} )(?:The|This|We|You) |。[^」）]")
_LEANS = re.compile(
    r"""(?: for\s(?:example|instance|this|that|these)
          | in\s(?:addition|other\swords|particular|fact|contrast|short|general|any\scase)
          | as\s(?:a\sresult|such|well|mentioned|noted|shown|described|above|before|you\scan\ssee)
          | on\sthe\sother\shand | of\scourse | if\s(?:so|not)
          | (?:in|at|with|by|after|from|to\sdo|because\sof)\s(?:this|that|these|those|such|it|both|either)
          | the\s(?:same|other|latter|former|rest|first|second|following|above)
          | the\s\w+\s(?:above|below)
          | zum\sbeispiel | wie\s(?:schon|bereits|oben) | (?:in|mit|aus|bei)\sdiese[mnr] )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PAIRS = ("()", "«»", "「」", "（）", "[]")
_SHORTEST, _LONGEST = 7, 48  # words
_CHARACTERS_A_WORD = 2.5


class SentenceRules:
    def __init__(self, language: str) -> None:
        self._language = language
        openers = "|".join(CUES.get(language, Cues()).leaning_openers.split()) or "(?!)"
        word_end = "" if language in UNSPACED else r"(?:(?<=['’])|(?![\w-]))"
        self._opener = re.compile(f"(?:{openers}){word_end}", re.IGNORECASE)

    def is_quotable(self, text: str) -> bool:
        words = len(text) / _CHARACTERS_A_WORD if self._language in UNSPACED else text.count(" ") + 1
        lowered = text.lower()
        return bool(
            _SHORTEST <= words <= _LONGEST
            and _ENDS.search(text[-5:])
            and not (_CUT_AT_ABBREVIATION.search(text[-8:]) or _CODE.search(text))
            and not (_LABELLED.match(text) or _RUN_ON.search(text))
            and not (any(map(lowered.__contains__, _NOTICES)) or _COPYRIGHT_OR_REFERENCE.search(lowered))
            and all(text.count(opening) == text.count(closing) for opening, closing in map(tuple, _PAIRS))
            and sum(map(text.count, '"“”„')) % 2 == 0
        )

    def stands_alone(self, text: str) -> bool:
        return not (self._opener.match(text) or _LEANS.match(text))
