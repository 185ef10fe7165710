"""`sitesummarizer sample`: write out the small site that ships with the project, and summarize it."""

import sys
from itertools import count
from pathlib import Path

from sitesummarizer.commands.arguments import Parser, spider_arguments
from sitesummarizer.commands.sample_site import sample_files
from sitesummarizer.commands.summarize import parse_with_outputs, summarize
from sitesummarizer.files import write_whole
from sitesummarizer.options import Options

_FOLDER = "sample-site"


def run(arguments: list[str]) -> int:
    parser = Parser("sample", f"Write a small built-in site to {_FOLDER}/, and summarize it.")
    parsed = parse_with_outputs(parser, arguments)
    files = sample_files()
    folder = _free_folder(files)
    site = {"path": str(folder)}
    Options.parse(site | spider_arguments(parsed))  # a mistake is refused before anything is written
    # The pages stay, since the report links to them.
    if not folder.exists():
        for name, content in files.items():
            write_whole(folder / name, content)
        print(f"Wrote the sample site's pages to {folder}/", file=sys.stderr)
    return summarize(site, parsed)


def _free_folder(files: dict[str, bytes]) -> Path:
    """One that does not exist, or that holds the sample as an earlier run wrote it."""
    folders = (Path(_FOLDER if number == 1 else f"{_FOLDER}-{number}") for number in count(1))
    return next(folder for folder in folders if not folder.exists() or _holds(folder, files))


def _holds(folder: Path, files: dict[str, bytes]) -> bool:
    try:
        return all((folder / name).read_bytes() == content for name, content in files.items())
    except OSError:
        return False
