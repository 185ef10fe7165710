"""An Analysis in a process of its own, so that its imports and its work overlap the crawl."""

import asyncio
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from types import ModuleType
from typing import Any, TypeVar

from sitesummarizer.models.errors import InputError
from sitesummarizer.models.method import Method

# nltk tries these for parts of itself that we never call. Refusing them saves most of a second.
_OPTIONAL_FOR_NLTK = ("sklearn", "scipy.stats", "tkinter", "twython")
# pyclustering imports these for its plots.
_PLOTTING = ("matplotlib", "matplotlib.pyplot", "matplotlib.animation", "matplotlib.gridspec", "mpl_toolkits.mplot3d")

_SPARE_BELOW, _FAR_BEHIND = 16, 32  # calls waiting
_Result = TypeVar("_Result")
_analysis: Any = None


class Worker:
    def __init__(self, method: Method) -> None:
        # Forking skips a second start-up. It is safe here, before the crawl has started any thread.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        self._executor = ProcessPoolExecutor(1, mp_context=context)
        self._pending = 0
        self.ready = self._executor.submit(_start, method)

    def call(self, name: str, *arguments: Any) -> asyncio.Future[Any]:
        """Calls run one after another, in the order made."""
        return self._submit(_call, name, *arguments)

    async def share(self, function: Callable[..., _Result], *arguments: Any) -> _Result:
        """Runs the function there while the worker has time to spare, and here otherwise."""
        while self._pending > _FAR_BEHIND:  # or the pages that wait for it would fill the memory
            await asyncio.sleep(0.01)
        if self._pending >= _SPARE_BELOW or not self.ready.done():
            return function(*arguments)
        result: _Result = await self._submit(function, *arguments)
        return result

    def _submit(self, function: Callable[..., Any], *arguments: Any) -> asyncio.Future[Any]:
        future = asyncio.wrap_future(self._executor.submit(function, *arguments))
        self._pending += 1
        future.add_done_callback(self._one_done)
        return future

    def _one_done(self, _: object) -> None:
        self._pending -= 1

    def close(self) -> None:
        # Python's exit hook would wait anyway, and writes to a pipe that a pool still closing may have shut.
        self._executor.shutdown(cancel_futures=True)


def _start(method: Method) -> None:
    global _analysis
    # A signal for the whole process group stops the crawl; this process must outlive it to summarize.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # One thread: the matrices are small, and sums then come out the same on any number of cores.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    gc.disable()  # the work makes millions of objects and no cycles to speak of
    _skip_unused_imports()
    from sitesummarizer.models.analysis import Analysis

    try:
        _analysis = Analysis(method)
    except InputError as error:
        _analysis = error


def _call(name: str, *arguments: Any) -> Any:
    if isinstance(_analysis, InputError):
        raise _analysis
    return getattr(_analysis, name)(*arguments)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class _Blank(ModuleType):
    Axes3D = None


def _skip_unused_imports() -> None:
    modules: dict[str, Any] = sys.modules
    for name in _OPTIONAL_FOR_NLTK:
        modules.setdefault(name, None)
    for name in _PLOTTING:
        modules.setdefault(name, _Blank(name))
