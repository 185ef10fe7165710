"""Start the process that `sitesummarizer.worker` calls into, before Scrapy is imported where that is possible.

Started that early, it loads its libraries while the crawl loads its own, and holds no copy of Scrapy's 40 MB.
"""

import atexit
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import NamedTuple

from sitesummarizer.channel import answer_calls

_SOCKET_BUFFER = 1 << 21  # bytes; room for some pages, so that the worker has work while the crawl is busy


class WorkerProcess(NamedTuple):
    process: BaseProcess
    connection: socket.socket


_started_early: list[WorkerProcess] = []


def start_early() -> None:
    """For a caller that is about to import what a crawl needs, and run one."""
    gc.disable()  # imports make many objects and no garbage; the crawl turns it on again
    _started_early.append(_start())


def take() -> WorkerProcess:
    """The process that was started early, or else a new one."""
    return _started_early.pop() if _started_early else _start()


def load_analysis() -> None:
    """Imports the analysis, and reads the lexicon and the pieces of words."""
    # One thread: the matrices are small, and sums then come out the same on any number of cores.
    # NumPy reads these as it is imported.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    import sitesummarizer.models.analysis  # noqa: F401
    from sitesummarizer.models.method import Method
    from sitesummarizer.models.site.page_table import PageTable

    PageTable(Method())


def _start() -> WorkerProcess:
    # Forking skips a second start-up. It is safe here, before the crawl has started any thread.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    ends = socket.socketpair()
    for end in ends:
        end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER)
    # Or a spawned Python would take a user's own signal.py, in the current folder, for the library's.
    os.environ["PYTHONSAFEPATH"] = "1"
    ours, theirs = ends
    with theirs:
        process = context.Process(target=_work, args=(theirs,))  # type: ignore[attr-defined]
        process.start()
    atexit.register(process.kill)  # Python waits for it on the way out, even if no crawl has taken it
    return WorkerProcess(process, ours)


def _work(connection: socket.socket) -> None:
    _set_up_process()
    with suppress(Exception):  # the first call fails in the same way, and reports it
        load_analysis()
    answer_calls(connection)


def _set_up_process() -> None:
    # A signal for the whole process group stops the crawl; this process must outlive it to summarize.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.disable()  # the work makes millions of objects and no cycles to speak of


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
