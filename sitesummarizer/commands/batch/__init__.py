"""`sitesummarizer batch LIST -o DIR`: summarize many sites, and index them."""

import argparse
import os
import signal
import sys
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from sitesummarizer.commands.arguments import Parser, scrapy_settings, spider_arguments
from sitesummarizer.commands.batch.directory import Directory
from sitesummarizer.commands.batch.listing import Entry, Listing, read_listing
from sitesummarizer.commands.batch.schedule import on_cluster, on_this_machine, run_all
from sitesummarizer.commands.batch.work import Job, Result
from sitesummarizer.feeds.escaping import printable
from sitesummarizer.feeds.formats import BY_ENDING
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import whole_number

_FORMATS = tuple(each.name for each in BY_ENDING.values() if not each.needs)
_LINES_NAMED = 10


def run(arguments: list[str]) -> int:
    parsed = _parse(arguments)
    at_once, timeout = whole_number(1, 1000)(parsed.jobs), whole_number(1, 10**6)(parsed.timeout)
    job = Job(spider_arguments(parsed), scrapy_settings(parsed), _formats(parsed.formats), timeout)
    listing = read_listing(parsed.list, parsed.column)
    directory = Directory(parsed.output, job)

    sites: dict[str, Entry] = {}
    for entry in listing.entries:
        if entry.typed:
            sites.setdefault(entry.key, entry)
    results = {key: directory.finished(entry) or Result(entry.url, "not run") for key, entry in sites.items()}
    missing = [sites[key] for key, result in results.items() if result.status != "ok"]
    directory.check_free(missing)
    _report_rows_without_a_site(listing)

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with on_cluster(job, parsed.scheduler) if parsed.scheduler else on_this_machine(job, at_once) as submit:
        try:
            for entry, result, files in tqdm(run_all(submit, missing), total=len(missing), unit=" sites", disable=None):
                results[entry.key] = directory.store(entry, result, files)
                tqdm.write(printable(f"{result.status:11}{result.url}  {result.error}".strip()), sys.stderr)
        finally:
            directory.write_index(listing, results)
    counts = Counter(result.status for result in results.values())
    counts += Counter("with no address" for entry in listing.entries if not entry.typed)
    tally = ", ".join(f"{number} {status}" for status, number in counts.items())
    print(f"{tally}. Wrote {parsed.output / 'index.html'}", file=sys.stderr)
    return int(counts["ok"] < len(results))


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = Parser("batch", "Summarize each site of a list, and write a searchable directory of them.")
    parser.add_argument(
        "list", type=Path, metavar="LIST", help="one address or path a line, or a CSV with a column of them"
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--column", metavar="NAME", help="the heading or number of the CSV's column of sites")
    parser.add_argument(
        "--formats", default="html,json", help=f"each site's files (default: html,json): {', '.join(_FORMATS)}"
    )
    parser.add_argument("-j", "--jobs", default=str(os.cpu_count() or 1), help="sites at once (default: one a core)")
    parser.add_argument("--timeout", default="900", metavar="SECONDS", help="for each site's crawl (default: 900)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_crawl_arguments(without=("since", "edit"))
    return parser.parse(arguments)


def _formats(typed: str) -> tuple[str, ...]:
    names = {name.strip(" .").lower().replace("llms.txt", "txt") for name in typed.split(",")}
    if unknown := names - set(_FORMATS):
        raise InputError(f"--formats: {min(unknown)!r} is not one of {', '.join(_FORMATS)}")
    return tuple(name for name in _FORMATS if name in names)


def _report_rows_without_a_site(listing: Listing) -> None:
    blank = [entry.line for entry in listing.entries if not entry.typed]
    if not any(entry.typed for entry in listing.entries):
        raise InputError("the list's column of sites is empty")
    for what, lines in (("Read as a heading", listing.heading_lines), ("No address", blank)):
        if lines:
            more = f" and {len(lines) - _LINES_NAMED:,} more" if len(lines) > _LINES_NAMED else ""
            print(f"{what}: line {', '.join(map(str, lines[:_LINES_NAMED]))}{more}", file=sys.stderr)
