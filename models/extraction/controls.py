"""What a reader can press besides links to pages: buttons, and links that call or write to someone."""

from collections.abc import Iterable

from selectolax.lexbor import LexborNode

from sitesummarizer.models.extraction.markup import clean_text


def describe_controls(nodes: Iterable[LexborNode]) -> list[str]:
    """A line for each, as a list of changes quotes it."""
    lines = []
    for node in nodes:
        attributes = node.attributes
        label = clean_text((attributes.get("value") or "") if node.tag == "input" else node.text())
        if node.tag == "a":
            # The subject of a message is often the page's title or address.
            target = clean_text((attributes.get("href") or "").partition("?")[0])
            lines.append(f"{label} → {target}".strip())
        elif label:
            lines.append(f"Button: {label}")
    return lines
