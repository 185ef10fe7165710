"""Find calendar dates in text, as machines and people write them. A date that reads two ways is no date."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from sitesummarizer.models.language.profiles.page_words import MONTH_NUMBERS

_MONTHS = {  # a name's start stands for it too
    name[:length]: number
    for name, number in MONTH_NUMBERS.items()
    for length in (3, 4, len(name))
    if name[:length] != "jui"  # June and July, in French
}
_YEAR, _DAY, _NAME = (
    r"(?P<year>(?:19|20)\d\d)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|er|[.º°])?",
    r"(?P<name>[^\W\d]{3,10})\.?",
)
_FORMS = [
    re.compile(rf"(?<![\d.]){form}(?![.]?\d)", re.IGNORECASE)
    for form in (
        rf"{_YEAR}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]?",
        rf"{_DAY}[ -](?:de |of )?{_NAME},?[ -](?:del? )?{_YEAR}",
        rf"\b{_NAME} {_DAY}(?:, ?| ){_YEAR}",
        rf"{_YEAR} {_NAME} (?P<day>\d\d?)",
        rf"(?P<first>\d\d?)(?P<mark>[-/.]) ?(?P<second>\d\d?)(?P=mark) ?{_YEAR}",
    )
]
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?=T|$)")
# What programs write where they have no date.
_PLACEHOLDERS = (date(1970, 1, 1), date(1969, 12, 31), date(1900, 1, 1))
_MONTHS_IN_A_YEAR = 12
_LINES_REMEMBERED = 2048  # a sidebar and a footer show the same ones on every page


class Found(NamedTuple):
    day: date
    start: int
    end: int


@lru_cache(_LINES_REMEMBERED)
def dates_in(text: str, language: str = "") -> tuple[Found, ...]:
    """In the order of the text. The page's declared language says whether 03/04/2021 is in March or in April."""
    found: list[Found] = []
    for each in sorted(_matches(text, language), key=lambda each: each.start):
        if not found or each.start >= found[-1].end:
            found.append(each)
    return tuple(found)


def stated_date(value: object) -> date | None:
    """An attribute's or a JSON value's date, as it is written, with no change of time zone."""
    if not isinstance(value, str):
        return None
    text = value.strip()[:60]
    if compact := _COMPACT.match(text):
        return valid_date(*map(int, compact.groups()))
    return next((found.day for found in _matches(text, "")), None)


def valid_date(year: int, month: int, day: int) -> date | None:
    try:
        return None if (valid := date(year, month, day)) in _PLACEHOLDERS else valid
    except ValueError:
        return None


def _matches(text: str, language: str) -> Iterator[Found]:
    for form in _FORMS:
        for match in form.finditer(text):
            if day := _date_of(match.groupdict(), language):
                yield Found(day, *match.span())


def _date_of(parts: dict[str, str], language: str) -> date | None:
    year = int(parts["year"])
    if "first" not in parts:
        month = _MONTHS.get(parts["name"].lower(), 0) if "name" in parts else int(parts["month"])
        return valid_date(year, month, int(parts["day"]))
    first, second = int(parts["first"]), int(parts["second"])
    if second > _MONTHS_IN_A_YEAR:
        return valid_date(year, first, second)
    # English goes either way. Many themes declare en-US wherever they are used, so that settles nothing.
    is_day_first = parts["mark"] == "." or language[:2] not in ("", "en") or language in ("en-gb", "en-au", "en-nz")
    return valid_date(year, second, first) if is_day_first or first > _MONTHS_IN_A_YEAR or first == second else None
