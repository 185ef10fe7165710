"""What a saved crawl keeps for a later `since=`: a line with the summary, and a line with each page's own text."""

import json

from sitesummarizer.feeds import loading
from sitesummarizer.feeds.formats import json_line
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.earlier import Earlier, Texts
from sitesummarizer.models.records.summary import Summary


def encode(summary: Summary, texts: Texts) -> bytes:
    return json_line(summary) + json_line(texts)


def decode(content: bytes, name: str) -> Earlier:
    """Raises InputError."""
    first, _, second = content.partition(b"\n")
    summary = loading.decode(first, Summary, name)
    try:
        texts = json.loads(second)
    except (ValueError, RecursionError):
        texts = None
    is_whole = isinstance(texts, dict) and all(
        isinstance(lines, list) and all(isinstance(line, str) for line in lines) for lines in texts.values()
    )
    if not is_whole:
        raise InputError(f"cannot read {name}: it is damaged (its record of the pages' text is broken)")
    return Earlier(name, summary, texts)
