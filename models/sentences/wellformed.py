"""Whether a sentence can be quoted: complete, free of code and notices, and understandable alone."""

import re

from models.language import UNSPACED
from models.sentences.cues import CUES, Cues

_ENDS = re.compile(r"""[^.\s]\s?[.!。！।؟]["'”’»)」]?$""")
_CUT_AT_ABBREVIATION = re.compile(r"(?:\b(?:e\.g|i\.e|cf|vs|Mrs?|Ms|Dr|St|No|Fig|z\. ?B|bzw)|\s[A-Z])\.$")
_CODE = re.compile(
    r"[{}|\\=<>^`→]|::|://|\w\([\w'\"&*]+,|\s--?[a-z]|\[\w*\]|\w@\w|\s/\w+/|\*|\.\.|…|\s[,.](?:\s|$)|__|\$\D"
)
_NOTICE = re.compile(
    r"""©|\(c\)\s\d|all\srights\sreserved|\bcopyright\s(?:\d|by|notice)|\btrademarks?\sof|\blicen[sc]ed\sunder|\bunder\sthe\sterms\sof|ライセンスの下|\bwarranty\sof
    |\b(?:we|site|website)\s(?:also\s)?uses?\scookies|cookie\s(?:policy|settings|preferences)|(?:use|accept)\s(?:of\s|all\s)?cookies
    |privacy\spolicy|terms\sof\s(?:use|service)|\bby\s(?:continuing|clicking|using\sthis)|enable\sjavascript|your\sbrowser\s(?:is|does)
    |click\shere|read\smore|learn\smore|(?:subscribe\sto|sign\sup\sfor)\sour|last\s(?:updated|modified)|permission\sis\s(?:hereby\s)?granted
    |\bfree\ssoftware[;:]\syou|lorem\sipsum|for\s(?:more|further|additional)\s(?:information|details)
    |\b(?:see|in)\s(?:section|chapter|table|figure|example|appendix)\s[\dA-Z]|verwendet\scookies|utilis\w+\sdes\scookies""",
    re.IGNORECASE | re.VERBOSE,
)
# A label, dateline or second sentence run into the text: "Note: ...", "LONDON – ...".
_GLUED = re.compile(
    r"^(?:\S+\s){0,2}\S+:\s|^[A-Z][A-Z,. ]{4,}\s?[-–—]|^\W|^\d+[.)]\s|[a-z]{3}[.?!]\s?[A-Z][a-z]+\s[a-z]|[a-z]{3}\s(?:The|This|We|You)\s|。[^」）]"
)
_LEANS = re.compile(
    r"(?:for\s(?:example|instance|this|that|these)|in\s(?:addition|other\swords|particular|fact|contrast|short|general|any\scase)"
    r"|as\s(?:a\sresult|such|well|mentioned|noted|shown|described|above|before|you\scan\ssee)|on\sthe\sother\shand|of\scourse|if\s(?:so|not)"
    r"|(?:in|at|with|by|after|from|to\sdo|because\sof)\s(?:this|that|these|those|such|it|both|either)|the\s(?:same|other|latter|former|rest|first|second))\b",
    re.IGNORECASE,
)
_PAIRS = ("()", "“”", "«»", "「」", "（）", "[]")
_SHORTEST, _LONGEST = 7, 48  # words
_CHARACTERS_A_WORD = 2.5


class SentenceRules:
    def __init__(self, language: str) -> None:
        self._language = language
        openers = "|".join(CUES.get(language, Cues()).leaning_openers.split()) or "(?!)"
        self._opener = re.compile(
            rf"(?:{openers})" + ("" if language in UNSPACED else r"(?:(?<=['’])|(?![\w-]))"), re.I
        )

    def is_quotable(self, text: str) -> bool:
        words = len(text) / _CHARACTERS_A_WORD if self._language in UNSPACED else text.count(" ") + 1
        return bool(
            _SHORTEST <= words <= _LONGEST
            and _ENDS.search(text[-5:])
            and not (_CUT_AT_ABBREVIATION.search(text[-8:]) or _CODE.search(text) or _GLUED.search(text))
            and not _NOTICE.search(text)
            and all(text.count(pair[0]) == text.count(pair[1]) for pair in _PAIRS if pair != "“”" or "„" not in text)
            and text.count('"') % 2 == 0
        )

    def stands_alone(self, text: str) -> bool:
        return not (self._opener.match(text) or _LEANS.match(text))
