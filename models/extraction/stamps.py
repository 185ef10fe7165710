"""What changes on a page while it says the same: date stamps, counters and tokens.

A date with no word such as "updated" before it is left alone, since it may be a deadline.
"""

import re
from functools import lru_cache

from sitesummarizer.models.records.page import Block

# These patterns are for text in small letters. With IGNORECASE they would take three times as long.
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
    r"\d\d?:\d\d (?::\d\d(?:\.\d+)?)? (?:\ ?[ap]\.?m\b)? (?:\ ?(?:z|utc|gmt|[a-z]{1,3}[sde]t)\b|\ ?[+-]\d\d:?\d\d)?"
)
_DATE = rf"""{_WEEKDAY}? (?: \d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}} | {_YEAR}\ ?年\ ?\d\d?\ ?月\ ?\d\d?\ ?日
    | {_DAY}\ (?:de\ |of\ )?{_MONTH},?\ (?:de\ )?{_YEAR} | {_MONTH}\ +{_DAY}\ {_CLOCK}\ {_YEAR}
    | {_MONTH}\ (?:{_DAY},?\ )?{_YEAR} )"""
_MOMENT = rf"(?: {_DATE} (?:(?:t|,?\ (?:at\ |um\ |à\ )?){_CLOCK})? | {_CLOCK} (?:,?\ (?:on\ )?{_DATE})? )"
_STAMP = re.compile(
    rf"""(?: \b(?=\w) | (?=[更©(\d]) )  # where a stamp can begin, which spares most places the long list below
    (?: {_STAMP_WORDS} [\s:：,]* (?:(?:on|at|is|am|le|el|em|il|op)[\s:]+)? (?:{_MOMENT} | \d{{10,}}(?:\.\d+)?)
    | \bas\ of\ {_MOMENT} (?=\W*$)                  # "As of 1 May, the fee is…" is no stamp
    | \b{_DATE} (?:t|,?\ ) (?=\d\d:\d\d:\d\d){_CLOCK}  # only machines give the seconds
    | (?:©|\(c\)|\bcopyright)\ ?{_YEAR}(?:\ ?[-–]\ ?{_YEAR})?
    | (?<![\d,.])\d\d?\ (?:sec|min|hour|day|week|month|year)[a-z]*\ ago\b
    | \b(?:generated|rendered|served|loaded)\ in\ [\d.]+
    | \b\d[\d,.]*k?\ (?:views|hits|likes|comments?)\b | \b(?:views|hits|visitors):\ \d[\d,.]*
    | \b(?:token|nonce|csrf|session|(?:request|ray|trace|build)[ _-]id)(?:\ id)?[\s:=\#]+(?=[\w-]*\d)[\w-]{{6,}}
    | \b[\da-f]{{8}}(?:-[\da-f]{{4}}){{3}}-[\da-f]{{12}}\b
    | \b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{{12,}}\b    # hexadecimal; an account number has no letters
    | \b(?=(?:[a-z_-]*\d){{2}})(?P<base64>[a-z\d]{{20,}})\b
    )""",
    re.VERBOSE,
)
_MIXED_CASE = re.compile(r"(?=[\w-]*[a-z])[\w-]*[A-Z]")  # as Base64 is
_BARE_DATE = re.compile(_MOMENT, re.VERBOSE)
_STAMP_LABEL = re.compile(rf"{_STAMP_WORDS}(?:\ on)?\W*$", re.VERBOSE)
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
    if not may_have_stamp(text):
        return text
    line = text[-_LONGEST_LINE:]
    kept, start = [text[:-_LONGEST_LINE]], 0
    for stamp in _STAMP.finditer(_lowered(line)):
        if not stamp["base64"] or _MIXED_CASE.match(line, stamp.start()):
            kept.append(line[start : stamp.start()])
            start = stamp.end()
    return "".join(kept) + line[start:]


def lasting_text(block: Block, previous: Block | None) -> str:
    """The paragraph without its stamps, or "" if it is nothing else."""
    if _is_date_line(block, previous):
        return ""
    text = without_stamps(block.text)
    return text if any(map(str.isalnum, text)) else ""


def _is_date_line(block: Block, previous: Block | None) -> bool:
    """Whether it is a date alone, which nothing before it labels as a deadline or the like."""
    if block.kind == "heading" or not _BARE_DATE.fullmatch(_lowered(block.text[:_LONGEST_LINE])):
        return False
    if previous is None or _STAMP_LABEL.search(_lowered(previous.text[-_LONGEST_LINE:])):
        return True
    is_labelled = previous.kind == "term" or previous.rank > 1 or previous.text.endswith(":")
    return block.kind == "text" and not is_labelled


def _lowered(text: str) -> str:
    """Every character keeps its place. Left alone, İ would become two."""
    return text.replace("İ", "i").lower()
