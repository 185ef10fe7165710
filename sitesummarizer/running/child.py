"""A run in a process of its own, for Python callers, `batch` and `since`.

A crawl takes over its process: logging, signals, the garbage collector, and a reactor that cannot start twice.
The request goes over the socket, since it may hold a password and a process's arguments are public.
"""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from socket import socket
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any, TypeVar

from sitesummarizer.feeds.formats import encode
from sitesummarizer.feeds.templating import prepare_report
from sitesummarizer.files import explaining_failure
from sitesummarizer.models.errors import InputError
from sitesummarizer.models.records.summary import Answer
from sitesummarizer.running import channel, worker
from sitesummarizer.running.process import CAN_FORK, Process, again_and_again, end_with_starter
from sitesummarizer.running.request import Progress, Request, Result

if TYPE_CHECKING:
    from sitesummarizer.running.run import Run

_PATIENCE = 5  # seconds for it to end as programs do, so that a user's pipeline gets its atexit handlers run

_Result = TypeVar("_Result")


class Child:
    """The caller's side. It is closed by any failure to get an answer, such as Ctrl-C."""

    def __init__(self, *, show_log: bool = False, for_many_sites: bool = False) -> None:
        """For many sites it loads all once, and forks for each. Starting Python is most of a small site's cost."""
        with explaining_failure("a temporary file"):
            self._log = None if show_log else TemporaryFile()  # noqa: SIM115  it has no name, so none is left behind
        self._forks = for_many_sites and CAN_FORK
        self._process = Process(_serve_many_sites if self._forks else _serve, log=self._log)
        self.is_open = True

    def run(
        self,
        request: Request,
        on_progress: Callable[[Progress], object] = lambda _: None,
        while_waiting: Callable[[], None] = lambda: None,
    ) -> Result:
        """Either function may raise, to give up. Raises InputError if the process fails."""
        return self._call(_Server.run, request, on_news=on_progress, while_waiting=while_waiting)

    def encode(self, name: str) -> bytes:
        """There, so that many sites' reports are made on many cores."""
        return self._call(_Server.encode, name)

    def answer(self, query: str) -> Answer:
        return self._call(_Server.answer, query)

    def forget_the_site(self) -> None:
        """One that forks is then ready for another site. Any other is closed."""
        if self.is_open and self._forks:
            self._call(_Server.end)
        else:
            self.close()

    def log(self) -> str:
        """What it has written to standard error."""
        if not self._log or self._log.closed:
            return ""
        self._log.seek(0)
        return self._log.read().decode(errors="replace")

    def close(self, patience: float = _PATIENCE) -> None:
        self.is_open = False
        self._process.close(patience)
        if self._log:
            self._log.close()

    def _call(
        self,
        method: Callable[..., _Result],
        *arguments: object,
        on_news: Callable[[Any], object] = lambda _: None,
        while_waiting: Callable[[], None] = lambda: None,
    ) -> _Result:
        def watch() -> None:
            while_waiting()
            if self._process.has_ended:
                raise channel.LostError

        try:
            return channel.call(self._process.connection, method, *arguments, on_news=on_news, while_waiting=watch)
        except channel.LostError:
            status, log = self._process.close(), self.log()
            self.close()
            error = InputError(_cause_of_crash(status, log))
            error.add_note(log)
            raise error from None
        except BaseException as error:
            if not channel.is_an_answer(error):
                self.close(patience=0)
            raise


def _cause_of_crash(status: int, log: str) -> str:
    if not 0 <= status <= 128:
        return f"the crawl's process was ended by signal {abs(status) % 128}"
    last_line = log.strip().rpartition("\n")[2]
    return f"the crawl's process failed: {last_line or f'exit status {status}'}"


class _Server:
    """The other side."""

    _run: "Run"

    def __init__(self, connection: socket) -> None:
        self._connection = connection

    def run(self, request: Request) -> Result:
        from sitesummarizer.running.runner import run_here

        request = replace(request, settings={"SUMMARY_SAVE_BY_DEFAULT": False, **request.settings})
        try:
            self._run = run_here(request, partial(channel.send, self._connection), handle_signals=False)
        except InputError as error:
            return Result(error=str(error), was_refused=True)
        return replace(self._run.result, kept=replace(self._run.result.kept, crawl=None))

    def encode(self, name: str) -> bytes:
        result = self._run.result
        assert result.summary
        return encode(result.summary, name, result.kept)

    def answer(self, query: str) -> Answer:
        return self._run.worker.answer(query)

    def end(self) -> None:
        channel.answer(self._connection, None)
        sys.exit(0)


def _serve(connection: socket) -> None:
    worker.start_early()
    end_with_starter()
    channel.answer_calls(connection, _Server(connection))


def _serve_many_sites(connection: socket) -> None:
    """Nothing here may start a thread or the reactor, since a copy could not use them."""
    gc.disable()
    with suppress(Exception):  # each run fails in the same way, and reports it
        worker.load_analysis()
    for name in ("closing", "commands.terminal", "running.runner", "running.storage"):
        import_module(f"sitesummarizer.{name}")
    prepare_report()
    gc.freeze()  # a collection in a copy would write to every object, and so copy all the memory
    again_and_again(_serve, connection)
