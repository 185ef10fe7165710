"""No output is ever an input."""

from pathlib import Path

from sitesummarizer.feeds.formats import JSON_LINES
from sitesummarizer.files import is_same_file
from sitesummarizer.options import Options
from sitesummarizer.sources.containers import is_archive
from sitesummarizer.sources.naming import ARCHIVE_SUFFIXES, SAVED_FORMATS
from sitesummarizer.sources.page_files import OUR_OWN_REPORT, SNIFFED, is_page

_READ_FROM_A_FOLDER = ("robots.txt", "sitemap.txt", "sitemap.xml", "_headers", "_redirects", "CNAME")


def inputs_at(path: Path, format_name: str, options: Options) -> list[str | Path]:
    """Those of the run's inputs that an output at `path` could be."""
    inputs: list[str | Path] = [options.labels] if options.labels else []
    for source in filter(None, (options.path, options.since)):
        if Path(source).is_dir():
            inputs += [path] if path.resolve().is_relative_to(Path(source).resolve()) and _is_read(path) else []
        elif source == options.path or not _is_the_next_baseline(path, format_name, Path(source)):
            inputs.append(source)
    return inputs


def _is_read(file: Path) -> bool:
    """From the folder that holds it."""
    if not file.is_file():
        return False
    if file.name.endswith(ARCHIVE_SUFFIXES) or file.name in _READ_FROM_A_FOLDER:
        return True
    with file.open("rb") as stream:
        return is_page(file) and OUR_OWN_REPORT not in stream.read(SNIFFED)


def _is_the_next_baseline(path: Path, format_name: str, since: Path) -> bool:
    formats = SAVED_FORMATS if is_archive(since) else ("json", *JSON_LINES)
    return is_same_file(path, since) and format_name in formats
