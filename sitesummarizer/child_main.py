"""The child process of `sitesummarizer.child`: read a request, run its crawl, and write the answer."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from threading import Thread

from sitesummarizer import worker_process
from sitesummarizer.child import Request
from sitesummarizer.feeds.formats import encode, json_line
from sitesummarizer.models.errors import InputError


def read_request(from_caller: int) -> Request:
    """Raises EOFError if the caller has gone."""
    with os.fdopen(from_caller, "rb", closefd=False) as stream:
        return pickle.load(stream)


def main(next_request: Callable[[int], Request] = read_request) -> None:
    # Ctrl-C reaches every process of the terminal, and what it means is the caller's to decide.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from_caller, to_caller = _take_over_standard_streams()
    request = next_request(from_caller)
    try:
        answer = _answer(request, from_caller)
    except InputError as error:
        answer = {}, str(error)
    with os.fdopen(to_caller, "wb") as stream:
        pickle.dump(answer, stream)


def _answer(request: Request, from_caller: int) -> tuple[dict[str, bytes], str]:
    """The files by format, and the error if there was one."""
    worker_process.start_early()
    # Only now, since the worker must be forked before there is any thread.
    Thread(target=_end_with_caller, args=(from_caller,), daemon=True).start()

    from sitesummarizer.runner import run_crawl

    settings = {"SUMMARY_SAVE_BY_DEFAULT": False, "SUMMARY_RETURN_PAGES": "pages" in request.formats}
    settings["SITE_KEEP_MARKDOWN"] = "llms-full" in request.formats
    result = run_crawl(request.arguments, settings | request.settings, handle_signals=False)
    if not result.summary and not result.error:
        sys.exit(1)  # Scrapy could not start, and the log's last line says why
    files = {}
    if summary := result.summary:
        for name in request.formats:
            if name == "pages":
                files[name] = b"".join(map(json_line, result.page_lines))
            elif name == "snapshot" and result.snapshot:
                files[name] = result.snapshot
            else:
                files[name] = encode(summary, name, texts=result.page_texts)
    return files, result.error


def _take_over_standard_streams() -> tuple[int, int]:
    """Private copies of standard input and output, so that a pipeline's `print` cannot spoil the answer."""
    from_caller, to_caller = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return from_caller, to_caller


def _end_with_caller(from_caller: int) -> None:
    os.read(from_caller, 1)  # nothing more is sent, so this returns when the caller is gone
    os._exit(1)


if __name__ == "__main__":
    main()
