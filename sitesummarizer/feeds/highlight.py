"""A quoted sentence in the report: its phrases marked, its edits marked, and a link to its place in the source."""

import re
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from urllib.parse import quote

from markupsafe import Markup, escape

from sitesummarizer.feeds.escaping import href
from sitesummarizer.models.records.summary import Phrase, Sentence

_LAST_WORDS = 5  # of a sentence; enough to tell it from the others on its page
_UNSPACED = "\u3040-\u30ff\u4e00-\u9fff"  # Japanese and Chinese, where a word may start after any letter
_LETTER = re.compile(rf"[^\W{_UNSPACED}]")
_PIECES = re.compile(
    rf"[{_UNSPACED}]\s*|[^\s{_UNSPACED}]+\s*|\s+"
)  # that an edit is shown in: words, with their spaces


def marked(text: str, phrases: Iterable[Phrase | str]) -> Markup:
    """Whole words only, in the singular or the plural."""
    texts = [phrase if isinstance(phrase, str) else phrase.text for phrase in phrases]
    stems = sorted((each.removesuffix("s") or each for each in texts if each), key=len, reverse=True)
    if not stems:
        return escape(text)
    pieces, done = [], 0
    # Edges in other alphabets are checked apart, since a pattern that holds _LETTER is slow to compile.
    for match in re.finditer(rf"(?:{'|'.join(map(re.escape, stems))})(?:e?s)?(?![a-z])", text, re.IGNORECASE):
        start, end = match.span()
        if not _LETTER.search(text[max(0, start - 1) : start] + text[end : end + 1]):
            pieces += [text[done:start], Markup("<mark>{}</mark>").format(match[0])]
            done = end
    return Markup().join([*pieces, text[done:]])


def edited_to(before: str, after: str) -> Markup:
    """One text, with the words that went struck out and those that came marked."""
    old, new = _PIECES.findall(before), _PIECES.findall(after)
    matcher = SequenceMatcher(None, [piece.strip() for piece in old], [piece.strip() for piece in new], autojunk=False)
    pieces: list[str] = []
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        gone, come = "".join(old[old_start:old_end]), "".join(new[new_start:new_end])
        if change == "equal":
            pieces.append(max(come, gone, key=len))  # one may end its sentence, and so lack the last space
            continue
        if gone.strip():
            pieces.append(Markup("<del>{}</del> ").format(gone.strip()))
        if come.strip():
            pieces.append(Markup("<ins>{}</ins> ").format(come.strip()))
    return Markup().join(pieces).strip()


def source_link(sentence: Sentence, link: Callable[[str], str] = href) -> str:
    return link(sentence.url) + text_fragment(sentence.text)


def text_fragment(text: str) -> str:
    """Has the browser scroll to the text and mark it.

    It is given whole, since a range would begin wherever its first words first stand, such as in a menu. Its last
    words are named too, for where the page has a footnote's mark or a cell's edge within it.
    """
    words = text.strip("…").split()
    texts = [words, words[-_LAST_WORDS:]] if len(words) > _LAST_WORDS else [words]
    quoted = [quote(" ".join(each), safe="").replace("-", "%2D") for each in texts]  # a bare hyphen is syntax there
    return "#:~:" + "&".join(f"text={each}" for each in quoted)
