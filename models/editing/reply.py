"""A model's reply to a brief, read as leniently as it may be written. Nothing in it is believed yet."""

import json
import re
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self

from sitesummarizer.models.errors import InputError

LONGEST_REPLY = 1_000_000  # characters; a real one has 10,000
_MOST_STARTS = 200  # opening braces at which an object is looked for; this bounds the time


@dataclass(frozen=True)
class ReplyTopic:
    title: str
    members: list[str]  # numbers of groups and of pages
    gist: str = ""
    subtopics: list["ReplyTopic"] = field(default_factory=list)
    phrases: list[str] | None = None  # None where the model was not asked to choose
    quotes: list[str] | None = None

    @classmethod
    def of(cls, given: dict[str, Any], *, is_subtopic: bool = False) -> Self:
        parts = [] if is_subtopic else [cls.of(each, is_subtopic=True) for each in _objects(given.get("subtopics"))]
        chosen = [_texts(given[name]) if name in given else None for name in ("phrases", "quotes")]
        return cls(
            text_of(given.get("title")), _texts(given.get("members")), text_of(given.get("gist")), list(parts), *chosen
        )


@dataclass(frozen=True)
class Reply:
    brief: str  # its id
    model: str
    language: str
    topics: list[ReplyTopic]
    left_out: list[str] = field(default_factory=list)
    kind: str = ""
    lead: str = ""
    gist: str = ""

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises InputError."""
        given = json_in(text, "topics")
        if not (topics := list(map(ReplyTopic.of, _objects(given["topics"])))):
            raise InputError("the reply has no topics")
        brief, model, language, *site = (
            text_of(given.get(name)) for name in "brief model language kind lead gist".split()
        )
        return cls(brief, model, language, topics, _texts(given.get("left_out")), *site)


def json_in(text: str, key: str) -> dict[str, Any]:
    """The last object that has `key`, among any code fences, thoughts and chatter. Raises InputError."""
    found, end = None, 0  # floats are kept as they are written, since page 7.10 is not page 7.1
    for start in islice(re.finditer(r'\{\s*"', text), _MOST_STARTS):
        try:
            if start.start() >= end:
                value, end = json.JSONDecoder(strict=False, parse_float=str).raw_decode(text, start.start())
                found = value if key in value else found
        except (ValueError, RecursionError):
            continue
    if found is None:
        raise InputError(f'the reply holds no whole JSON object with "{key}"; it may be cut off')
    return found


def text_of(value: object) -> str:
    """On one line. A group's number may come as a number."""
    return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""


def _texts(values: object) -> list[str]:
    return list(filter(None, map(text_of, values))) if isinstance(values, list) else []


def _objects(values: object) -> list[dict[str, Any]]:
    return [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []
