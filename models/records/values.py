"""A record's fields by name."""

from dataclasses import fields
from functools import cache
from typing import Any


def values_of(record: Any, record_class: Any = None) -> dict[str, Any]:
    """Only those of `record_class`, if one is given. Unlike `dataclasses.asdict`, it copies nothing."""
    return {name: getattr(record, name) for name in _names(record_class or record.__class__)}


@cache
def _names(record_class: Any) -> list[str]:
    return [field.name for field in fields(record_class)]
