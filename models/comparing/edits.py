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
_LONGEST_QUOTE, _LEAD_IN = 400, 100  # characters, and those kept before the first difference


def edits(stretches: list[tuple[list[str], list[str]]], grammar: Grammar) -> list[Edit]:
    """Each stretch is some paragraphs, and those that took their place.

    Reworded sentences come first, and then those that came and went, in turns.
    """
    found = []
    for old, new in stretches:
        for gone, came in _differences(_sentences(old, grammar), _sentences(new, grammar)):
            found += _paired(gone, came)
    # A sentence that has only moved is no news.
    moved = {each.before for each in found if not each.after} & {each.after for each in found if not each.before}
    found = [each for each in found if (each.before and each.after) or (each.before or each.after) not in moved]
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


def _differences(before: list[str], after: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """The two versions of each run of sentences that differs by more than its stamps."""
    matcher = SequenceMatcher(None, list(map(without_stamps, before)), list(map(without_stamps, after)))
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal" and before[start:end] != after[new_start:new_end]:
            yield before[start:end], after[new_start:new_end]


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
