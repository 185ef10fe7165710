"""What a saved crawl keeps for a later `since=`: a line with the summary, and a line with each page's view."""

import json
from base64 import b64decode, b64encode

from sitesummarizer.feeds import loading
from sitesummarizer.feeds.formats import json_line
from sitesummarizer.feeds.hostless import without_host
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.earlier import Earlier, Views
from sitesummarizer.models.records.summary import Summary


def encode(summary: Summary, views: Views) -> bytes:
    in_base64 = {url: b64encode(packed).decode() for url, packed in views.items()}
    return json_line(without_host(summary)) + json_line({"views": in_base64})


def decode(content: bytes, name: str) -> Earlier:
    """Raises InputError. Releases before 0.5.0 kept no views."""
    first, _, second = content.partition(b"\n")
    summary = loading.decode(first, Summary, name)
    try:
        return Earlier(
            name, summary, {url: b64decode(view) for url, view in json.loads(second).get("views", {}).items()}
        )
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(f"cannot read {name}: it is damaged (its record of the pages' text is broken)") from None
