"""A summary as the bytes of each format. The feeds, `batch` and `Summary.save` all write these."""

import json
from pathlib import Path

from sitesummarizer.feeds.hostless import seen_from, without_host
from sitesummarizer.feeds.llms import llms_txt
from sitesummarizer.feeds.llms_full import llms_full_txt
from sitesummarizer.feeds.page_texts import PageTexts
from sitesummarizer.feeds.publishing import held_back
from sitesummarizer.feeds.tables import csv_bytes, page_table
from sitesummarizer.feeds.templating import render, render_user_template
from sitesummarizer.models.errors import ArgumentError
from sitesummarizer.models.records.summary import Summary
from sitesummarizer.models.records.values import values_of

JSON_LINES = ("jsonl", "jl", "jsonlines")
_TEMPLATES = {"html": "report.html", "htm": "report.html", "md": "summary.md"}
NAMES = (*_TEMPLATES, *JSON_LINES, "json", "txt", "csv", "xlsx", "template")
_SUFFIXES = ".html, .json, .jsonl, .md, .txt, .csv, .xlsx or .warc.gz"
NEED_TEXT = ("pages", "llms-full")  # a summary alone cannot give these


def encode(
    summary: Summary,
    format_name: str,
    template: str | Path | None = None,
    texts: PageTexts | None = None,
    path: Path | None = None,
) -> bytes:
    """`template` is the user's own, for the format of that name. `texts` are for llms-full.txt.

    `path` is where the bytes will be written, from which a folder's files are linked.
    """
    summary = seen_from(summary, path)
    if format_name in _TEMPLATES:
        return render(_TEMPLATES[format_name], summary=summary)
    if format_name in JSON_LINES:
        return json_line(without_host(summary))
    if format_name == "json":
        return json_line([without_host(summary)])
    if format_name == "txt":
        return llms_txt(summary)
    if format_name == "llms-full" and texts is not None:
        return llms_full_txt(summary, texts.without(held_back(summary)))
    if format_name == "xlsx":
        from sitesummarizer.feeds.workbook import workbook_bytes

        return workbook_bytes(without_host(summary))
    if format_name == "csv":
        return csv_bytes(page_table(without_host(summary)))
    if format_name == "template":
        return render_user_template(template, summary)
    raise unknown_format(format_name)


def one_line(summary: Summary) -> str:
    """What the site is, where there is room for only a line: in its own words if it says, or else in ours."""
    return summary.lead.text if summary.lead else summary.gist


def unknown_format(name: str) -> ArgumentError:
    return ArgumentError(f"cannot tell the format of {name}: end it in {_SUFFIXES}")


def json_line(value: object) -> bytes:
    return json.dumps(value, default=values_of, ensure_ascii=False).encode(errors="replace") + b"\n"
