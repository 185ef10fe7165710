"""`sitesummarizer batch LIST -o DIR`: summarize many sites, and index them."""

import os
import signal
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

from sitesummarizer.commands.arguments import Parser, scrapy_settings, spider_arguments
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import Options, whole_number

_FORMATS = ("html", "json", "jsonl", "md", "txt", "csv")


def run(arguments: list[str]) -> int:
    parser = Parser("batch", "Summarize each site of a list, and write a searchable directory of them.")
    parser.add_argument("list", type=Path, metavar="LIST", help="one address a line, or a CSV with a column of them")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument(
        "--formats", default="html,json", help=f"each site's files (default: html,json): {', '.join(_FORMATS)}"
    )
    parser.add_argument("-j", "--jobs", default=str(os.cpu_count() or 1), help="sites at once (default: one a core)")
    parser.add_argument("--timeout", default="900", metavar="SECONDS", help="for each site's crawl (default: 900)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_crawl_arguments()
    parsed = parser.parse(arguments)
    options, settings = spider_arguments(parsed), scrapy_settings(parsed)
    Options.parse({"url": "example.org", **options})
    formats = tuple(
        sorted({name.strip(" .") for name in parsed.formats.split(",")}, key=lambda name: (name != "html", name))
    )
    if unknown := set(formats) - set(_FORMATS):
        raise InputError(f"--formats: {min(unknown)!r} is not one of {', '.join(_FORMATS)}")
    jobs, timeout = whole_number(1, 1000)(parsed.jobs), whole_number(1, 10**6)(parsed.timeout)

    from tqdm import tqdm

    from sitesummarizer.batch.directory import Directory
    from sitesummarizer.batch.listing import read_listing
    from sitesummarizer.batch.schedule import executor, run_all
    from sitesummarizer.batch.work import Job, Result
    from sitesummarizer.feeds.escaping import printable

    passed = [
        *(f"--{name}={value}" for name, value in options.items()),
        *(f"--set={name}={value}" for name, value in settings.items()),
    ]
    job = Job(tuple(passed), formats, timeout)
    columns, entries = read_listing(parsed.list)
    directory = Directory(parsed.output, job, sha256(repr(sorted(options.items())).encode()).hexdigest())
    sites = {entry.key: entry for entry in reversed(entries) if entry.typed}
    results = {
        key: directory.finished(sites[key]) or Result(sites[key].url, "not run")
        for key in dict.fromkeys(entry.key for entry in entries if entry.typed)
    }
    missing = [sites[key] for key, result in results.items() if result.status != "ok"]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with executor(parsed.scheduler, jobs) as pool:
        try:
            for entry, result, files in tqdm(
                run_all(pool, missing, job), total=len(missing), unit=" sites", disable=None
            ):
                directory.store(entry, result, files)
                results[entry.key] = result
                tqdm.write(printable(f"{result.status:11}{result.url}  {result.error}".strip()), sys.stderr)
        finally:
            directory.write_index(columns, entries, results)
    counts = Counter(result.status for result in results.values())
    print(
        ", ".join(f"{n} {status}" for status, n in counts.items()) + f". Wrote {parsed.output / 'index.html'}",
        file=sys.stderr,
    )
    return int(counts["ok"] < len(results))
