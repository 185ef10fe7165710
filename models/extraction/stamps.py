"""What changes on a page while it says the same: date stamps, counters and tokens.

A date with no word such as "updated" before it is left alone, since it may be a deadline.
"""

import re
from functools import lru_cache

from sitesummarizer.models.records.page import Block

_STAMP_WORDS = r"""(?: \b(?: updated? | modified | changed | edited | revised | reviewed | checked | generated | built
    | rendered | served | cached | refreshed | printed | retrieved | accessed | posted | published | timestamp | today
    | (?:current|server|local|build)\ (?:date|time)
    | aktualisiert | geändert | änderung | stand | mise?\ à\ jour | modifi(?:ée?|cation) | a[ck]?tuali[sz]a\w+
    | aggiorna\w+ | bijgewerkt | обновлен\w* )\b | 更新\w{0,2} )"""
_MONTH = r"[^\W\d]{3,10}\.?"  # any word, so that every language's months fit
_WEEKDAY = r"(?: (?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\ )"
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
_YEAR = r"(?:19|20)\d\d"
_CLOCK = (
    r"\d\d?:\d\d (?::\d\d(?:\.\d+)?)? (?:\ ?[ap]\.?m\b)? (?:\ ?(?:Z|UTC|GMT|[A-Z]{1,3}[SDE]T)\b|\ ?[+-]\d\d:?\d\d)?"
)
_DATE = rf"""{_WEEKDAY}? (?: \d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}} | {_YEAR}\ ?年\ ?\d\d?\ ?月\ ?\d\d?\ ?日
    | {_DAY}\ (?:de\ |of\ )?{_MONTH},?\ (?:de\ )?{_YEAR} | {_MONTH}\ +{_DAY}\ {_CLOCK}\ {_YEAR}
    | {_MONTH}\ (?:{_DAY},?\ )?{_YEAR} )"""
_MOMENT = rf"(?: {_DATE} (?:(?:T|,?\ (?:at\ |um\ |à\ )?){_CLOCK})? | {_CLOCK} (?:,?\ (?:on\ )?{_DATE})? )"
_STAMP = re.compile(
    rf"""(?: \b(?=\w) | (?=[更©(\d]) )  # where a stamp can begin, which spares most places the long list below
    (?: {_STAMP_WORDS} [\s:：,]* (?:(?:on|at|is|am|le|el|em|il|op)[\s:]+)? (?:{_MOMENT} | \d{{10,}}(?:\.\d+)?)
    | \bas\ of\ {_MOMENT} (?=\W*$)                  # "As of 1 May, the fee is…" is no stamp
    | \b{_DATE} (?:T|,?\ ) (?=\d\d:\d\d:\d\d){_CLOCK}  # only machines give the seconds
    | (?:©|\(c\)|\bcopyright)\ ?{_YEAR}(?:\ ?[-–]\ ?{_YEAR})?
    | (?<![\d,.])\d\d?\ (?:sec|min|hour|day|week|month|year)[a-z]*\ ago\b
    | \b(?:generated|rendered|served|loaded)\ in\ [\d.]+
    | \b\d[\d,.]*k?\ (?:views|hits|likes|comments?)\b | \b(?:views|hits|visitors):\ \d[\d,.]*
    | \b(?:token|nonce|csrf|session|(?:request|ray|trace|build)[ _-]id)(?:\ id)?[\s:=\#]+(?=[\w-]*\d)[\w-]{{6,}}
    | \b[\da-f]{{8}}(?:-[\da-f]{{4}}){{3}}-[\da-f]{{12}}\b
    | \b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{{12,}}\b    # hexadecimal; an account number has no letters
    | \b(?=(?:[a-z_-]*\d){{2}})(?=(?-i:[\w-]*[a-z]))(?=(?-i:[\w-]*[A-Z]))[a-z\d]{{20,}}\b  # Base64
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_BARE_DATE = re.compile(_MOMENT, re.IGNORECASE | re.VERBOSE)
_STAMP_LABEL = re.compile(rf"{_STAMP_WORDS}(?:\ on)?\W*$", re.IGNORECASE | re.VERBOSE)
# Every stamp has one of these, around a digit. They are far quicker to look for than the stamps are.
_SIGN = re.compile(
    r"""\d (?: \d{3} | [-/.]\d+[-/.]\d | :\d\d | (?<=[A-Za-z]\d)\w | [a-f]{2} | (?<=[:=]\ \d) | (?<=\ in\ \d)
    | k?\ (?:\w+\ ago|view|hit|like|comment) )""",
    re.VERBOSE,
)
_LONGEST_LINE = 120  # characters; in a longer paragraph, a stamp stands at the end


def may_have_stamp(text: str) -> bool:
    return bool(_SIGN.search(text[-_LONGEST_LINE:]))


@lru_cache(1 << 10)  # bylines and footers repeat
def without_stamps(text: str) -> str:
    return text[:-_LONGEST_LINE] + _STAMP.sub("", text[-_LONGEST_LINE:]) if may_have_stamp(text) else text


def lasting_text(block: Block, previous: Block | None) -> str:
    """The paragraph without its stamps, or "" if it is nothing else."""
    if _is_date_line(block, previous):
        return ""
    text = without_stamps(block.text)
    return text if any(map(str.isalnum, text)) else ""


def _is_date_line(block: Block, previous: Block | None) -> bool:
    """Whether it is a date alone, which nothing before it labels as a deadline or the like."""
    if block.kind == "heading" or not _BARE_DATE.fullmatch(block.text):
        return False
    if previous is None or _STAMP_LABEL.search(previous.text[-_LONGEST_LINE:]):
        return True
    is_labelled = previous.kind == "term" or previous.rank > 1 or previous.text.endswith(":")
    return block.kind == "text" and not is_labelled
