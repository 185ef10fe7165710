"""The sentences that differ between two versions of a page."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice, zip_longest

from sitesummarizer.models.extraction.stamps import without_stamps
from sitesummarizer.models.language.grammar import Grammar
from sitesummarizer.models.language.overlap import likeness, word_set
from sitesummarizer.models.records.summary import Edit

_REWORDED_FROM = 0.3  # share of their words that two sentences have in common; with fewer, one went and another came
_LOOK_AHEAD = 20  # sentences among which a changed one is looked for; this bounds the time
_FIGURE = 25  # characters; a shorter line, such as "8.5%", is quoted with its label
_LABEL, _LABEL_WITHIN = 80, 8  # characters, and lines before it
_LONGEST_QUOTE, _LEAD_IN = 400, 100  # characters, and those kept before the first difference


def edits(before: list[str], after: list[str], grammar: Grammar) -> list[Edit]:
    """Between two lists of paragraphs. Reworded sentences come first, and then those that came and went, in turns."""
    kept_before, kept_after = "\n".join(before), "\n".join(after)
    found = []
    for start, old, new in _differences(before, after):
        if len(old) == len(new) and max(map(len, old + new)) <= _FIGURE:
            labels = (_label(before, start + offset) for offset in range(len(old)))
            found += [Edit(label + one, label + other) for label, one, other in zip(labels, old, new, strict=True)]
            continue
        for _, gone, came in _differences(_sentences(old, grammar), _sentences(new, grammar)):
            found += _paired(gone, came)
    # A sentence that has only moved is no news.
    found = [
        each
        for each in found
        if (each.before and each.after) or each.before not in kept_after or each.after not in kept_before
    ]
    reworded = [each for each in found if each.before and each.after]
    in_turns = zip_longest((each for each in found if not each.before), (each for each in found if not each.after))
    return reworded + [each for pair in in_turns for each in pair if each]


def closest(sentence: str, paragraphs: list[str], grammar: Grammar) -> str:
    """The sentence that this one has become, or ""."""
    return _most_like(sentence, ((other, word_set(other)) for other in _sentences(paragraphs, grammar)))


def shortened(edit: Edit) -> Edit:
    """A long sentence is cut around the place where the two versions part."""
    if max(len(edit.before), len(edit.after)) <= _LONGEST_QUOTE:
        return edit
    letters = enumerate(zip_longest(edit.before, edit.after))
    start = max(0, next((place for place, (one, other) in letters if one != other), 0) - _LEAD_IN)
    end = start + _LONGEST_QUOTE
    return Edit(*("…" * bool(start) + text[start:end] + "…" * (len(text) > end) for text in (edit.before, edit.after)))


def _differences(before: list[str], after: list[str]) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each stretch that differs by more than its stamps: where it starts in `before`, and its two versions."""
    matcher = SequenceMatcher(None, list(map(without_stamps, before)), list(map(without_stamps, after)))
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal" and before[start:end] != after[new_start:new_end]:
            yield start, before[start:end], after[new_start:new_end]


def _sentences(paragraphs: list[str], grammar: Grammar) -> list[str]:
    return [sentence.strip() for paragraph in paragraphs for sentence in grammar.sentences(paragraph)]


def _paired(gone: list[str], came: list[str]) -> list[Edit]:
    if len(gone) == len(came) == 1:
        return [Edit(gone[0], came[0])]
    found, unpaired = [], {sentence: word_set(sentence) for sentence in came}
    for sentence in gone:
        if new := _most_like(sentence, islice(unpaired.items(), _LOOK_AHEAD)):
            del unpaired[new]
        if new != sentence:
            found.append(Edit(sentence, new))
    return found + [Edit("", sentence) for sentence in unpaired]


def _most_like(sentence: str, others: Iterable[tuple[str, frozenset[str]]]) -> str:
    """`others` are sentences with their words."""
    words = word_set(sentence)
    share, best = max(((likeness(words, its_words), other) for other, its_words in others), default=(0, ""))
    return best if share >= _REWORDED_FROM else ""


def _label(lines: list[str], place: int) -> str:
    """The nearest line before a figure that has words in it, such as the first cell of its row."""
    for line in reversed(lines[max(0, place - _LABEL_WITHIN) : place]):
        if sum(map(str.isalpha, line)) > len(line) / 2:
            return f"{line.rstrip(':')}: " if len(line) <= _LABEL else ""
    return ""
