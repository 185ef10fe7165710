"""A line of the `pages` feed, with whatever a user's pipelines attached made fit for JSON."""

import math
from base64 import b64encode
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import date, time
from enum import Enum
from typing import Any, Self

from sitesummarizer.models.records.summary import PageDetails

_DEEPEST = 50  # levels of nesting: more than data has, and far below Python's limit on recursion


@dataclass(slots=True, repr=False)
class PageLine(PageDetails):
    caveats: list[str] = field(default_factory=list)  # the summary's, on every line since each is read alone

    @classmethod
    def of(cls, details: PageDetails, added: dict[str, Any], caveats: list[str]) -> Self:
        values = {declared.name: getattr(details, declared.name) for declared in fields(details)}
        values.update(added=added, caveats=caveats)
        return cls(**values)


def plain_value(value: Any, holders: tuple[int, ...] = ()) -> Any:
    """The nearest thing that JSON can hold. `holders` are the ids of the containers around the value."""
    if isinstance(value, Enum):
        return plain_value(value.value, holders)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes | bytearray):
        return b64encode(value).decode()
    if id(value) in holders or len(holders) > _DEEPEST:
        return "..."
    return _plain_container(value, (*holders, id(value)))


def _plain_container(value: Any, holders: tuple[int, ...]) -> Any:
    if isinstance(value, type):
        return str(value)
    # NumPy's arrays and numbers and PyTorch's tensors have the first, pandas' tables the second.
    for conversion in ("tolist", "to_dict"):
        if callable(convert := getattr(value, conversion, None)):
            return plain_value(convert(), holders)
    if is_dataclass(value):
        value = {declared.name: getattr(value, declared.name) for declared in fields(value)}
    if isinstance(value, Mapping):
        return {str(plain_value(key, holders)): plain_value(item, holders) for key, item in value.items()}
    if isinstance(value, Set):
        return _in_order([plain_value(item, holders) for item in value])
    if isinstance(value, Collection):
        return [plain_value(item, holders) for item in value]
    return str(value)


def _in_order(members: list[Any]) -> list[Any]:
    """A set's own order changes from run to run."""
    try:
        return sorted(members)
    except TypeError:
        return sorted(members, key=repr)
