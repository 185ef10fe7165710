"""Start the process that `sitesummarizer.worker` calls into, before Scrapy is imported where that is possible.

Started that early, it loads its libraries while the crawl loads its own, and holds no copy of Scrapy's 40 MB.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.process import BaseProcess
from typing import NamedTuple


class WorkerProcess(NamedTuple):
    executor: ProcessPoolExecutor
    processes: set[BaseProcess]  # just one; the executor does not tell which


_started_early: list[WorkerProcess] = []


def start_early() -> None:
    """For a caller that is about to import Scrapy and run a crawl."""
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
    executor = ProcessPoolExecutor(1, context, initializer=_set_up_process)
    # Or a spawned Python would take a user's own signal.py, in the current folder, for the library's.
    os.environ["PYTHONSAFEPATH"] = "1"
    others = set(multiprocessing.active_children())
    # This starts the process. If it fails, the worker's first call fails in the same way, and reports that.
    executor.submit(load_analysis)
    return WorkerProcess(executor, set(multiprocessing.active_children()) - others)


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
