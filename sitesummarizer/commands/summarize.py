"""`sitesummarizer SITE`: summarize one site, live or from a folder or an archive."""

import argparse
import re
import sys

from sitesummarizer.commands.arguments import Parser, scrapy_settings, spider_arguments
from sitesummarizer.feeds.formats import ENDINGS, split_format
from sitesummarizer.feeds.targets import shown_name
from sitesummarizer.models.errors import InputError
from sitesummarizer.naming import site_arguments
from sitesummarizer.options import Options
from sitesummarizer.running import worker
from sitesummarizer.running.request import Request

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
    formats = f"one of {ENDINGS}; FILE:FORMAT names the format, and -:FORMAT prints it"
    parser.add_argument("-o", "-O", "--output", action="append", default=[], metavar="FILE", help=formats)
    parser.add_crawl_arguments()
    # argparse would take -:json for an option.
    return parser.parse([re.sub("^-:", "stdout::", argument) for argument in arguments])


def summarize(site: dict[str, str], parsed: argparse.Namespace) -> int:
    """`site` holds the option `url`, `path` or both."""
    options = Options.parse(site | spider_arguments(parsed))  # a mistake is refused before Scrapy is imported
    settings: dict[str, object] = dict(scrapy_settings(parsed))
    if parsed.output:
        if "FEEDS" in settings:
            raise InputError("name the outputs with -o or with -s FEEDS, not both")
        settings["FEEDS"] = _feeds(parsed.output)

    worker.start_early()
    from sitesummarizer.running.runner import run_here

    return run_here(Request(options, settings)).result.exit_status


def _feeds(outputs: list[str]) -> dict[str, dict[str, str]]:
    feeds: dict[str, dict[str, str]] = {}
    for target, format_name in map(split_format, outputs):
        feed = {"format": format_name, "mode": "overwrite"}
        if feeds.setdefault(target, feed) != feed:
            raise InputError(f"{shown_name(target)} is named for two outputs")
    return feeds
