"""The arguments that every crawling subcommand takes."""

import argparse
from collections.abc import Collection
from typing import NoReturn

from sitesummarizer import __version__
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import OPTION_FIELDS


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        name = f"sitesummarizer {command}".strip()
        super().__init__(
            name, None, description, epilog, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
        )
        self.add_argument("--version", action="version", version=f"sitesummarizer {__version__}")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def add_crawl_arguments(self, without: Collection[str] = ()) -> None:
        group = self.add_argument_group("crawl and summary")
        for name, option in OPTION_FIELDS.items():
            if name != "url" and name not in without:
                shown = (
                    f" (default: {option.default})"
                    if option.default or (option.default == 0 and name != "render")
                    else ""
                )
                is_switch = name in ("render", "sitemap", "keep_query")
                group.add_argument(
                    *dict.fromkeys((f"--{name.replace('_', '-')}", f"--{name}")),
                    dest=f"option_{name}",
                    action="append",
                    metavar="X",
                    nargs="?" if is_switch else None,
                    const="true" if is_switch else None,
                    help=option.metadata["help"] + shown,
                )
        scrapy = self.add_argument_group("Scrapy")
        scrapy.add_argument("-s", "--set", action="append", default=[], metavar="NAME=VALUE", help="a Scrapy setting")
        scrapy.add_argument(
            "-L", "--loglevel", type=str.upper, choices=("DEBUG", "INFO", "WARNING", "ERROR"), help="show Scrapy's log"
        )


def spider_arguments(parsed: argparse.Namespace) -> dict[str, str]:
    """Patterns add up when repeated; for any other option the last one wins."""
    given = {name: getattr(parsed, f"option_{name}", None) for name in OPTION_FIELDS}
    return {
        name: ",".join(values) if name in ("include", "exclude") else values[-1]
        for name, values in given.items()
        if values
    }


def scrapy_settings(parsed: argparse.Namespace) -> dict[str, str]:
    if malformed := [pair for pair in parsed.set if "=" not in pair]:
        raise InputError(f"-s takes NAME=VALUE, not {malformed[0]!r}")
    return dict(pair.split("=", 1) for pair in parsed.set) | ({"LOG_LEVEL": parsed.loglevel} if parsed.loglevel else {})
