"""The `sitesummarizer` command. Each subcommand is imported only when named, so that --help is quick."""

import sys
from importlib import import_module

from sitesummarizer.feeds.escaping import printable
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import without_credentials

_SUBCOMMANDS = ("batch", "evaluate", "sample", "train")


def main() -> None:
    arguments = sys.argv[1:]
    name = arguments.pop(0) if arguments and arguments[0] in _SUBCOMMANDS else "summarize"
    try:
        status = import_module(f"sitesummarizer.commands.{name}").run(arguments)
    except InputError as error:
        print("ERROR:", *map(without_credentials, printable(str(error)).split(" ")), file=sys.stderr)
        status = 2
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)


if __name__ == "__main__":
    main()
