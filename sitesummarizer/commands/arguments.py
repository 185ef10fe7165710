"""The arguments that every crawling subcommand takes."""

import argparse
from collections.abc import Collection
from typing import NoReturn

from sitesummarizer import __version__
from sitesummarizer.models.errors import InputError
from sitesummarizer.options import OPTION_FIELDS, SWITCH_VALUES, SWITCHES


class Parser(argparse.ArgumentParser):
    def __init__(self, command: str, description: str, epilog: str | None = None) -> None:
        name = f"sitesummarizer {command}".strip()
        super().__init__(
            name, None, description, epilog, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
        )
        self.add_argument("--version", action="version", version=f"sitesummarizer {__version__}")

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        """A switch may have a value, so in `--render URL` argparse first takes the address for it."""
        try:
            return self._parse_whole(arguments)
        except InputError:
            return self._parse_whole(_with_switch_values(arguments))

    def _parse_whole(self, arguments: list[str]) -> argparse.Namespace:
        parsed = self.parse_args(arguments)
        if "site" in parsed and parsed.site is None and parsed.path is None:
            self.error("the following arguments are required: SITE")
        return parsed

    def add_site_arguments(self, more_help: str = "") -> None:
        self.add_argument(
            "site", metavar="SITE", nargs="?", help=f"the start page; or a folder, WARC or WACZ file{more_help}"
        )
        self.add_argument("--path", metavar="PATH", help=OPTION_FIELDS["path"].metadata["help"])
        self.add_argument("--url", metavar="URL", help="the public address of a folder or an archive")

    def add_crawl_arguments(self, without: Collection[str] = ()) -> None:
        group = self.add_argument_group("crawl and summary")
        for name, option in OPTION_FIELDS.items():
            if name in ("url", "path") or name in without:
                continue
            shows_default = option.default not in (None, ()) and option.default is not False
            is_switch = name in SWITCHES
            default = (
                f"{option.default}; no limit for a folder or an archive" if name == "max_depth" else option.default
            )
            group.add_argument(
                *_flags(name),
                dest=f"option_{name}",
                action="append",
                metavar="X",
                nargs="?" if is_switch else None,
                const="true" if is_switch else None,
                help=option.metadata["help"] + (f" (default: {default})" if shows_default else ""),
            )
        scrapy = self.add_argument_group("Scrapy")
        scrapy.add_argument("-s", "--set", action="append", default=[], metavar="NAME=VALUE", help="a Scrapy setting")
        scrapy.add_argument(
            "-L", "--loglevel", type=str.upper, choices=("DEBUG", "INFO", "WARNING", "ERROR"), help="show Scrapy's log"
        )


def _flags(name: str) -> list[str]:
    return list(dict.fromkeys([f"--{name.replace('_', '-')}", f"--{name}"]))


def _with_switch_values(arguments: list[str]) -> list[str]:
    switches = {flag for name in SWITCHES for flag in _flags(name)}
    return [
        f"{argument}=true" if argument in switches and following.lower() not in SWITCH_VALUES else argument
        for argument, following in zip(arguments, [*arguments[1:], ""], strict=False)
    ]


def spider_arguments(parsed: argparse.Namespace) -> dict[str, str]:
    """Patterns add up when repeated; for any other option the last one wins."""
    given = {name: getattr(parsed, f"option_{name}", None) for name in OPTION_FIELDS}
    return {
        name: ",".join(values) if name in ("include", "exclude", "publish") else values[-1]
        for name, values in given.items()
        if values
    }


def scrapy_settings(parsed: argparse.Namespace) -> dict[str, str]:
    if malformed := [pair for pair in parsed.set if "=" not in pair]:
        raise InputError(f"-s takes NAME=VALUE, not {malformed[0]!r}")
    settings = dict(pair.split("=", 1) for pair in parsed.set)
    if parsed.loglevel:
        settings["LOG_LEVEL"] = parsed.loglevel
    return settings
