"""`sitesummarizer SITE`: summarize one site, live or from a folder or an archive."""

import argparse
import re
import sys

from sitesummarizer.commands.arguments import Parser, scrapy_settings, spider_arguments
from sitesummarizer.feeds.targets import shown_name, split_format
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import Options
from sitesummarizer.sources.naming import site_arguments

_OTHER_COMMANDS = """other commands:
  sitesummarizer sample                       summarize a small built-in site
  sitesummarizer batch LIST -o DIR            summarize many sites
  sitesummarizer evaluate URL --labels FILE   compare clusterings
  sitesummarizer train NAME FILE -o MODEL     fit a classifier"""


def run(arguments: list[str]) -> int:
    parser = Parser("", "Summarize a web site: its topics, key phrases and key sentences.", _OTHER_COMMANDS)
    parser.add_site_arguments("; or - to read an address from standard input")
    parsed = parse_with_outputs(parser, arguments)
    if parsed.site == "-":
        return summarize(site_arguments(None, sys.stdin.readline().strip(), parsed.path), parsed)
    return summarize(site_arguments(parsed.site, parsed.url, parsed.path), parsed)


def parse_with_outputs(parser: Parser, arguments: list[str]) -> argparse.Namespace:
    formats = (
        ".html, .json, .jsonl, .md, .csv, .xlsx, llms.txt, llms-full.txt or .warc.gz (the crawl); "
        "FILE:FORMAT names the format, and -:FORMAT prints it"
    )
    parser.add_argument("-o", "-O", "--output", action="append", default=[], metavar="FILE", help=formats)
    parser.add_crawl_arguments()
    # argparse would take -:json for an option.
    return parser.parse([re.sub("^-:", "stdout::", argument) for argument in arguments])


def summarize(site: dict[str, str], parsed: argparse.Namespace) -> int:
    """`site` holds the option `url`, `path` or both."""
    arguments = site | spider_arguments(parsed)
    Options.parse(arguments)  # a mistake is refused before Scrapy is imported
    settings: dict[str, object] = dict(scrapy_settings(parsed))
    if parsed.output:
        if "FEEDS" in settings:
            raise InputError("name the outputs with -o or with -s FEEDS, not both")
        settings["FEEDS"] = _feeds(parsed.output)

    from sitesummarizer import worker_process

    worker_process.start_early()  # before Scrapy is imported, so that the worker carries no copy of it

    from sitesummarizer.runner import run_crawl

    result = run_crawl(arguments, settings)
    return 0 if result.succeeded else 2 if result.was_refused else 1


def _feeds(outputs: list[str]) -> dict[str, dict[str, str]]:
    feeds: dict[str, dict[str, str]] = {}
    for target, format_name in map(split_format, outputs):
        feed = {"format": format_name, "mode": "overwrite"}
        if feeds.setdefault(target, feed) != feed:
            raise InputError(f"{shown_name(target)} is named for two outputs")
    return feeds
