"""What a saved crawl keeps for a later `since=`: a line with the summary, and a line with each page's own text."""

import json
from base64 import b64decode, b64encode

from sitesummarizer.feeds import loading
from sitesummarizer.feeds.formats import json_line
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.earlier import Earlier, Texts
from sitesummarizer.models.records.summary import Summary


def encode(summary: Summary, texts: Texts) -> bytes:
    return json_line(summary) + json_line({url: b64encode(packed).decode() for url, packed in texts.items()})


def decode(content: bytes, name: str) -> Earlier:
    """Raises InputError."""
    first, _, second = content.partition(b"\n")
    summary = loading.decode(first, Summary, name)
    try:
        return Earlier(name, summary, {url: b64decode(text) for url, text in json.loads(second).items()})
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(f"cannot read {name}: it is damaged (its record of the pages' text is broken)") from None
