"""Summarize one site in a child process, for `summarize` and for `batch`.

A crawl takes over its process: logging, signals, the garbage collector, and a reactor that cannot start twice.
The request goes by standard input, since it may hold a password and arguments are public. That pipe then stays open,
and the child ends when it closes, so no crawl outlives its caller. `sitesummarizer.child_main` is the other side.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from multiprocessing import Pipe
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, Any

from sitesummarizer.files import explaining_failure

_POLL_SECONDS = 0.02  # between looks at whether the answer has come, and is still wanted


@dataclass(frozen=True)
class Request:
    arguments: dict[str, Any] = field(repr=False)  # the options, with the address and any password in it
    settings: dict[str, Any] = field(repr=False)
    formats: tuple[str, ...]


@dataclass
class Answer:
    """With both files and an error, the files are those of a partial summary."""

    files: dict[str, bytes] = field(default_factory=dict)  # by format
    error: str = ""
    log: str = ""  # what the child wrote to standard error


def run_in_child(
    request: Request,
    *,
    timeout: float = float("inf"),
    is_wanted: Callable[[], bool] = lambda: True,
    show_log: bool = False,
) -> Answer:
    """Waits for the answer. The child is gone when this returns or raises, as it does on Ctrl-C."""
    with closing(Child(show_log=show_log)) as child:
        return child.run(request, timeout=timeout, is_wanted=is_wanted)


class Child:
    """A process that answers one request."""

    def __init__(self, module: str = "child_main", *, show_log: bool = False, pipes: tuple[int, ...] = ()) -> None:
        """The process inherits `pipes`, and gets their numbers as its arguments."""
        # The child imports what the caller can, such as the caller's own pipelines and this very copy of the package.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(entry) or os.curdir for entry in sys.path)}
        with explaining_failure("a temporary file"), ExitStack() as files:
            # These files have no name, so nothing is left on the disk however the caller ends.
            self._answer_file = files.enter_context(TemporaryFile(buffering=0))
            self._log_file = files.enter_context(TemporaryFile(buffering=0))
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", f"sitesummarizer.{module}", *map(str, pipes)],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=self._answer_file,
                stderr=None if show_log else self._log_file,
                pass_fds=pipes,
                env=environment,
            )
            self._files = files.pop_all()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def run(self, request: Request, *, timeout: float, is_wanted: Callable[[], bool]) -> Answer:
        """Waits for the answer. Giving up on it ends the process."""
        self._send(pickle.dumps(request))
        deadline = monotonic() + timeout
        while (status := self._wait_for_status()) is None:
            is_late = monotonic() > deadline
            if is_late or not is_wanted():
                self._end()
                return Answer(error=f"no summary after {timeout:g} s" if is_late else "stopped")
        log = _take_content(self._log_file).decode(errors="replace")
        answer = _take_content(self._answer_file)
        if status or not answer:
            return Answer(error=_cause_of_crash(status, log), log=log)
        files, error = pickle.loads(answer)
        return Answer(files, error, log)

    def close(self) -> None:
        self._end()
        self._files.close()

    def _send(self, message: bytes) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # the child has crashed already, and its status will say so
            while message:
                message = message[self._process.stdin.write(message) :]

    def _wait_for_status(self) -> int | None:
        """The crawl's exit status, or None if it is still running after a moment."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(_POLL_SECONDS)
        return None

    def _end(self) -> None:
        with self._process:  # leaving this closes its standard input, and waits for it
            self._process.kill()


class ForkingChild(Child):
    """A process that imports everything once, and forks a fresh copy of itself for each request in turn.

    Starting Python is most of what a small site costs. `sitesummarizer.child_forker` is the other side.
    """

    def __init__(self) -> None:
        self._statuses, to_caller = Pipe(duplex=False)
        with to_caller:
            super().__init__("child_forker", pipes=(to_caller.fileno(),))
        self._files.enter_context(self._statuses)

    def _wait_for_status(self) -> int | None:
        try:
            return self._statuses.recv() if self._statuses.poll(_POLL_SECONDS) else None
        except EOFError:  # the forking process itself has died
            self._end()  # its crawl ends too when that pipe closes
            return self._process.returncode

    def _end(self) -> None:
        """When its standard input closes, it kills its crawl and ends. Killing it could leave a stuck crawl behind."""
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()


def _take_content(file: IO[bytes]) -> bytes:
    """Leaves the file empty for the next request."""
    file.seek(0)
    content = file.read()
    file.seek(0)
    file.truncate()
    return content


def _cause_of_crash(status: int, log: str) -> str:
    if status < 0:
        return f"the crawl's process was ended by signal {-status}"
    last_line = log.strip().rpartition("\n")[2]
    return f"the crawl's process failed: {last_line or f'exit status {status}'}"
