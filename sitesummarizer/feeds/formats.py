"""The list of formats. The feeds, `batch`, Scrapyd's jobs and `Summary.save` all go by it.

A new format is a module that gives its bytes, and a line in `FORMATS`.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Flag, auto
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from sitesummarizer.feeds.hostless import seen_from, without_host
from sitesummarizer.feeds.llms import llms_txt
from sitesummarizer.feeds.llms_full import llms_full_txt
from sitesummarizer.feeds.page_lines import PageLine
from sitesummarizer.feeds.page_texts import PageTexts
from sitesummarizer.feeds.publishing import held_back
from sitesummarizer.feeds.tables import csv_bytes, page_table
from sitesummarizer.feeds.templating import render, render_user_template
from sitesummarizer.models.errors import ArgumentError, InputError
from sitesummarizer.models.records.earlier import Views
from sitesummarizer.models.records.page import Page, Places
from sitesummarizer.models.records.summary import FailedSummary, Summary
from sitesummarizer.models.records.values import values_of


class Need(Flag):
    """What a run keeps besides its summary. Each costs time or memory, so it is kept only if something needs it."""

    NOTHING = 0
    MARKDOWN = auto()  # of each page
    PAGE_LINES = auto()
    PAGES = auto()  # as the pipelines left them
    VIEWS = auto()
    CRAWL = auto()  # every response
    BRIEF = auto()  # for a language model
    QUESTIONS = auto()  # the worker lives on after the run, to answer them


class SavedCrawlFile(Protocol):
    def content(self, *, gzipped: bool) -> IO[bytes]: ...


@dataclass
class Kept:
    """What the needs of a run made it keep."""

    texts: PageTexts = field(default_factory=PageTexts)
    page_lines: list[PageLine] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    places: Places = field(default_factory=dict)
    views: Views = field(default_factory=dict)
    crawl: SavedCrawlFile | None = None
    brief: str = ""
    why_no_brief: str = ""


class Output(NamedTuple):
    """All that a format is made from."""

    summary: Summary
    kept: Kept
    template: str | Path | None  # the user's own

    @property
    def for_machines(self) -> Summary:
        return without_host(self.summary)


@dataclass(frozen=True)
class Format:
    name: str
    write: Callable[[Output], bytes | IO[bytes]]
    ending: str | None = None  # of a file's name, where that is not a dot and the format's name
    other_names: tuple[str, ...] = ()
    needs: Need = Need.NOTHING
    has_lines: bool = False  # so another run can be appended
    is_published: bool = False  # so it holds back what is private
    is_a_baseline: bool = False  # since= reads it
    write_failure: Callable[[FailedSummary], bytes] | None = None


def json_line(value: object) -> bytes:
    return json.dumps(value, default=values_of, ensure_ascii=False).encode(errors="replace") + b"\n"


def _workbook(output: Output) -> bytes:
    from sitesummarizer.feeds.workbook import workbook_bytes

    return workbook_bytes(output.for_machines)


def _brief(output: Output) -> bytes:
    if not output.kept.brief:
        raise InputError(output.kept.why_no_brief)
    return output.kept.brief.encode(errors="replace")


def _saved_crawl(output: Output, *, gzipped: bool) -> IO[bytes]:
    assert output.kept.crawl
    return output.kept.crawl.content(gzipped=gzipped)


_CRAWL = Need.CRAWL | Need.VIEWS
FORMATS = (
    Format(
        "html",
        lambda output: render("report.html", summary=output.summary),
        other_names=("htm",),
        write_failure=lambda failure: render("failure.html", summary=failure),
    ),
    Format("json", lambda output: json_line([output.for_machines]), is_a_baseline=True),
    Format(
        "jsonl",
        lambda output: json_line(output.for_machines),
        other_names=("jl", "jsonlines"),
        has_lines=True,
        is_a_baseline=True,
        write_failure=json_line,
    ),
    Format("md", lambda output: render("summary.md", summary=output.summary)),
    Format("txt", lambda output: llms_txt(output.summary), "llms.txt", is_published=True),
    Format("csv", lambda output: csv_bytes(page_table(output.for_machines))),
    Format("xlsx", _workbook),
    Format(
        "llms-full",
        lambda output: llms_full_txt(output.summary, output.kept.texts.without(held_back(output.summary))),
        "llms-full.txt",
        needs=Need.MARKDOWN,
        is_published=True,
    ),
    Format("brief", _brief, "brief.txt", needs=Need.BRIEF, is_published=True),
    Format("warc.gz", lambda output: _saved_crawl(output, gzipped=True), needs=_CRAWL, is_a_baseline=True),
    Format("warc", lambda output: _saved_crawl(output, gzipped=False), needs=_CRAWL, is_a_baseline=True),
    Format(
        "pages",
        lambda output: b"".join(map(json_line, output.kept.page_lines)),
        "",
        needs=Need.PAGE_LINES,
        has_lines=True,
    ),
    Format("template", lambda output: render_user_template(output.template, output.summary), ""),
)
BY_NAME = {name: each for each in FORMATS for name in (each.name, *each.other_names)}
# The others are asked for by name, as in FILE:pages.
BY_ENDING = {each.ending or each.name: each for each in FORMATS if each.ending != ""}
ENDINGS = ", ".join(ending if BY_ENDING[ending].ending else f".{ending}" for ending in BY_ENDING)


def encode(
    summary: Summary,
    name: str,
    kept: Kept | None = None,
    *,
    template: str | Path | None = None,
    path: Path | None = None,
) -> bytes:
    """`path` is where the bytes will be written, from which a folder's files are linked."""
    content = write(summary, name, kept or Kept(), template, path)
    assert isinstance(content, bytes), "a saved crawl is written as its run ends"
    return content


def write(summary: Summary, name: str, kept: Kept, template: str | Path | None, path: Path | None) -> bytes | IO[bytes]:
    """As `encode`, but a format that may be large comes as a file."""
    if name not in BY_NAME:
        raise unknown_format(name)
    return BY_NAME[name].write(Output(seen_from(summary, path), kept, template))


def format_of(target: str) -> str:
    """By the file's name. A suffix that is none of ours may name an exporter of the user's."""
    name = Path(target).name.lower()
    for ending in sorted(BY_ENDING, key=len, reverse=True):
        # Where the ending has a word, others may follow it, as in llms-full-2027.txt.
        word, _, suffix = ending.rpartition(".") if BY_ENDING[ending].ending else ("", "", ending)
        has_word = not word or re.search(rf"(?<![a-z]){word}(?![a-z])", name.replace("_", "-"))
        if has_word and name.endswith(f".{suffix}"):
            return BY_ENDING[ending].name
    return Path(name).suffix.removeprefix(".")


def split_format(output: str) -> tuple[str, str]:
    """The target and the format of `FILE:FORMAT`. Without a format, the file's name gives it."""
    target, _, name = output.rpartition(":")
    # One letter before the colon is a drive.
    if len(target) > 1 and (name in BY_NAME or re.fullmatch("[a-z]+", name)):
        return target, name
    return output, format_of(output)


def unknown_format(name: str) -> ArgumentError:
    return ArgumentError(f"cannot tell the format of {name}: end it in one of {ENDINGS}")
