"""What changed between two folders of saved summaries."""

from pathlib import Path

from benchmarks.ordinary.scores import COLUMNS, Summary, common_sites, lead_of, saved_scores, saved_summary
from benchmarks.ordinary.tables import print_heading, print_means, print_row

_PARTS = ("lead", "titles", "phrases", "sentences")


def wording(summary: Summary) -> dict[str, set[str]]:
    topics = summary["topics"]
    return {
        "lead": {lead_of(summary)},
        "titles": {topic["title"] for topic in topics if "title" in topic},
        "phrases": {phrase["text"] for topic in topics for phrase in topic.get("key_phrases", [])},
        "sentences": {sentence["text"] for topic in topics for sentence in topic.get("key_sentences", [])},
    }


def compare(old: Path, new: Path) -> None:
    differences, stayed = {}, {}
    for name in common_sites([old, new]):
        before, after = saved_scores(old, name), saved_scores(new, name)
        differences[name] = {column: after[column] - before[column] for column in before.keys() & after.keys()}
        said, says = wording(saved_summary(old, name)), wording(saved_summary(new, name))
        stayed[name] = {part: len(said[part] & says[part]) / len(said[part]) for part in _PARTS if said[part]}
    for heading, rows, columns, sign in (("new - old", differences, COLUMNS, "+"), ("stayed", stayed, _PARTS, "")):
        print_heading(heading, columns)
        for name, row in rows.items():
            print_row(name, row, columns, f"{sign}.2f")
        print_means(list(rows.values()), columns, f"{sign}.3f")
        print()
