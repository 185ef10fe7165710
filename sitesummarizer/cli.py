"""The `sitesummarizer` command. Each subcommand is imported only when named, so that --help is quick."""

import sys
from importlib import import_module

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import without_credentials

_SUBCOMMANDS = ("batch", "evaluate", "sample", "train")


def main() -> None:
    arguments = sys.argv[1:]
    name = arguments.pop(0) if arguments and arguments[0] in _SUBCOMMANDS else "summarize"
    try:
        sys.exit(import_module(f"sitesummarizer.commands.{name}").run(arguments))
    except InputError as error:
        print("ERROR:", *map(without_credentials, str(error).split(" ")), file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
