"""A key sentence in the report: its phrases marked, and a link to its place in the source."""

import re
from urllib.parse import quote

from markupsafe import Markup, escape

from sitesummarizer.feeds.escaping import href
from sitesummarizer.models.records.summary import Phrase, Sentence

_EDGE_WORDS = 4  # at each end of a sentence; enough to tell it from the others on its page
_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"  # Japanese and Chinese, where a word may start after any letter


def marked(text: str, phrases: list[Phrase]) -> Markup:
    if not phrases:
        return escape(text)
    stems = sorted((phrase.text.removesuffix("s") or phrase.text for phrase in phrases), key=len, reverse=True)
    letter = rf"[^\W{_UNSPACED}]"
    pattern = rf"((?<!{letter})(?:{'|'.join(map(re.escape, stems))})(?:e?s)?(?!{letter}))"
    pieces = re.split(pattern, text, flags=re.IGNORECASE)
    # Splitting on a group leaves the matches at the odd places.
    pieces[1::2] = [Markup("<mark>{}</mark>").format(phrase) for phrase in pieces[1::2]]
    return Markup().join(pieces)


def source_link(sentence: Sentence) -> str:
    """A text fragment. Naming only the ends keeps it short, and lets the middle hold anything."""
    words = sentence.text.split()
    ends = [words] if len(words) <= 2 * _EDGE_WORDS else [words[:_EDGE_WORDS], words[-_EDGE_WORDS:]]
    quoted = [quote(" ".join(end), safe="").replace("-", "%2D") for end in ends]  # a bare hyphen is syntax there
    return f"{href(sentence.url)}#:~:text={','.join(quoted)}"
