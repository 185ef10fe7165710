"""Open what `path=` names, and settle the options that depend on it."""

import logging
import os
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.urls import folder_of, page_key, path_key, path_of, site_of
from sitesummarizer.models.wording import count
from sitesummarizer.naming import ARCHIVE_SUFFIXES
from sitesummarizer.options import DEEPEST, Options
from sitesummarizer.sources.folder import Folder
from sitesummarizer.sources.page_files import files_in, is_file_within, page_files
from sitesummarizer.sources.placing import is_a_site
from sitesummarizer.sources.source import Source

logger = logging.getLogger(__name__)

# Appendix A's rules keep a crawl out of endless sites. A folder or an archive has an end.
_NO_TRAPS = {"SITE_FOLLOW_PUNCTUATION": True, "SITE_FOLLOW_USER_FOLDERS": True, "SITE_PRUNE_AT": 0}


def open_source(options: Options) -> tuple[Source, Options]:
    """The options that the user gave count before the source's own. Raises InputError."""
    assert options.path
    with _interruptible():
        source = _open(options.path, options.url)
    if not source.is_a_saved_crawl and not options.method().literal_crawl:
        source.arguments, source.settings = _to_read_it_all(source, options.url), _NO_TRAPS
    options = Options.parse({**source.arguments, **options.given, "url": source.start})
    if isinstance(source, Folder) and not source.has_public_address:
        logger.info(
            "The folder states no public address, so the report and Markdown link to its files, and other outputs "
            "give addresses such as /about/. Give a url to change that."
        )
        options = replace(options, folder=source.file_address, folder_at=source.base_path)
    return source, options


@contextmanager
def _interruptible() -> Iterator[None]:
    """Scrapy would hold a signal until a large archive had been read through. Nothing is lost by ending at once."""
    is_allowed = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM) if is_allowed}
    handlers = {number: handler for number, handler in handlers.items() if callable(handler)}
    for number in handlers:
        signal.signal(number, signal.SIG_DFL)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _open(name: str, url: str) -> Source:
    try:
        mode = Path(name).stat().st_mode
        path = Path(name).resolve()
        if stat.S_ISDIR(mode):
            os.scandir(path).close()  # a walk would pass over a folder that may not be read, without a word
    except (FileNotFoundError, NotADirectoryError, ValueError):
        hint = f" (if it is a host, write https://{name})" if name.replace("-", "").isalnum() else ""
        raise InputError(f"cannot read {name}: no such file or folder{hint}") from None
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if stat.S_ISREG(mode):
        return _open_archive(name, [path], url)
    if not stat.S_ISDIR(mode):
        raise InputError(f"cannot read {name}: it is a pipe or a device; save it as a file first")
    files = list(page_files(path))
    # A large crawl comes as a folder of numbered WARC files, at times with a note or a report among them.
    named = files_in(path, lambda name: name.endswith(ARCHIVE_SUFFIXES))
    archives = sorted(file for file in named if is_file_within(file, path))
    if archives and not (files and is_a_site(path, files)):
        archive = _open_archive(name, archives, url)
        if not files:
            return archive
        if len(archive.pages()) > len(files):
            logger.warning("The archives in %s are read, and its %s left out.", name, count(len(files), "HTML file"))
            return archive
        archive.close()
    if not files:
        raise InputError(f"cannot read {name}: it holds no HTML page and no WARC file")
    return Folder(path, files, url)


def _open_archive(name: str, paths: list[Path], url: str) -> Source:
    from sitesummarizer.sources.archive import Archive
    from sitesummarizer.sources.store import Store

    if (gigabytes := sum(path.stat().st_size for path in paths) / 10**9) >= 1:
        logger.warning("Looking for pages in %.1f GB of archive. This can take minutes.", gigabytes)
    return Archive(Store(name, paths), url)


def _to_read_it_all(source: Source, typed_url: str) -> dict[str, Any]:
    arguments: dict[str, Any] = {"max_depth": DEEPEST}
    pages = [url for url in source.pages() if site_of(url) == site_of(source.start)]
    folder = folder_of(path_of(source.start))
    # Where we chose the start page, its folder must not shut out the rest.
    if source.start != typed_url and not all(path_of(url).startswith(folder) for url in pages):
        wanted = path_of(typed_url).rstrip("/") + "/" if typed_url else "/"
        if wanted == "/":
            arguments["scope"] = "host"
        elif wanted != folder:
            arguments |= {"scope": "host", "include": [wanted]}
    if len(set(map(page_key, pages))) >= 2 * len(set(map(path_key, pages))) > 0:
        arguments["keep_query"] = True  # only a query tells most of its pages apart
    return arguments
