"""Read a summary back from its JSON or JSON Lines feed."""

import json
import re
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from sitesummarizer.feeds.hostless import with_host
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.summary import FORMAT_VERSION, Summary

_Summary = TypeVar("_Summary", bound=Summary)
# Dates are compared as text, so one that another program has respelt would give a wrong audit.
_DATE_FIELDS = ("created", "published", "modified")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_field_types = cache(get_type_hints)


class _Mismatch(Exception):
    """A value is not of the type that its field declares."""


def decode(content: bytes, kind: type[_Summary], source: str) -> _Summary:
    """The last summary in `content`, since runs append to JSON Lines. `source` names it in errors."""
    stored = _stored_summaries(content, source)
    if len({str(summary.get("url")) for summary in stored}) > 1:
        raise InputError(f"{source} holds summaries of several sites: give each a file of its own")
    last = stored[-1]
    if last["format_version"] != FORMAT_VERSION:
        raise InputError(f"{source} has format version {last['format_version']!r}, which this release cannot read")
    if "error" in last and "topics" not in last:
        raise InputError(f"{source} holds no summary, because its job failed: {last['error']}")
    try:
        summary: _Summary = _convert(last, kind, "summary")
    except _Mismatch as error:
        raise InputError(f"{source} is not a summary: {error}") from None
    # JSON has no tuples, which a run's lists of patterns are.
    summary.options = {
        name: tuple(value) if isinstance(value, list) else value for name, value in summary.options.items()
    }
    return with_host(summary)


def _stored_summaries(content: bytes, source: str) -> list[dict[str, Any]]:
    if not content.strip():
        raise InputError(f"{source} is not a summary: it is empty")
    try:
        try:
            values = json.loads(content)
        except json.JSONDecodeError:
            values = [json.loads(line) for line in content.splitlines() if line.strip()]
    except (ValueError, RecursionError):
        raise InputError(f"{source} is not JSON or JSON Lines, or is cut short") from None
    values = values if isinstance(values, list) else [values]
    if not values or not all(isinstance(value, dict) and "format_version" in value for value in values):
        raise InputError(f"{source} is not a summary: it has no format_version")
    return values


def _convert(value: Any, wanted: Any, place: str) -> Any:
    """`value`, from JSON, as the type `wanted`. The records' own annotations drive it, so new fields need no code."""
    container, inner = get_origin(wanted), get_args(wanted)
    if wanted is Any:
        return value
    if container in (UnionType, Union):
        return _first_that_fits(value, inner, place)
    if container is list and isinstance(value, list):
        return [_convert(item, inner[0], f"{place}[{index}]") for index, item in enumerate(value)]
    if container is dict and isinstance(value, dict):
        return {key: _convert(item, inner[1], f"{place}.{key}") for key, item in value.items()}
    if isinstance(wanted, type) and is_dataclass(wanted) and isinstance(value, dict):
        return _record(value, wanted, place)
    if wanted is int and type(value) is float and value.is_integer():  # JSON does not tell 4.0 from 4
        return int(value)
    is_one_of_literal = value in inner and not isinstance(container, type)
    if type(value) is wanted or (wanted is float and type(value) is int) or is_one_of_literal:
        return value
    raise _Mismatch(f"{place} has the wrong type")


def _first_that_fits(value: Any, choices: tuple[Any, ...], place: str) -> Any:
    mismatches = []
    for choice in choices:
        try:
            return _convert(value, choice, place)
        except _Mismatch as mismatch:
            mismatches.append(mismatch)
    raise mismatches[0]


def _record(stored: dict[str, Any], kind: Any, place: str) -> Any:
    """A field that an earlier release did not write keeps its default. One that a later release added is left out."""
    values = {}
    for declared in fields(kind):
        name = declared.name
        if name in stored:
            values[name] = _convert(stored[name], _field_types(kind)[name], f"{place}.{name}")
            if name in _DATE_FIELDS and values[name] and not _ISO_DATE.match(values[name]):
                raise _Mismatch(f"{place}.{name} is {values[name][:40]!r}, and a date must be written as 2026-12-31")
        elif declared.default is MISSING and declared.default_factory is MISSING:
            raise _Mismatch(f"{place}.{name} is missing")
    return kind(**values)
