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
from contextlib import suppress
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, Any

from sitesummarizer.files import explaining_failure

_POLL_SECONDS = 0.2  # between looks at whether the answer is still wanted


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
    message = pickle.dumps(request)
    # The child imports what the caller can, such as the caller's own pipelines and this very copy of the package.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(entry) or os.curdir for entry in sys.path)}
    # These files have no name, so nothing is left on the disk however the caller ends.
    with explaining_failure("a temporary file"), TemporaryFile() as answer_file, TemporaryFile() as log_file:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "sitesummarizer.child_main"],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=answer_file,
            stderr=None if show_log else log_file,
            env=environment,
        )
        with process:
            try:
                _send(message, process)
                if reason := _wait(process, timeout, is_wanted):
                    return Answer(error=reason)
            finally:
                process.kill()
        log = _read(log_file).decode(errors="replace")
        answer = _read(answer_file)
        if process.returncode or not answer:
            return Answer(error=_cause_of_crash(process.returncode, log), log=log)
        files, error = pickle.loads(answer)
        return Answer(files, error, log)


def _send(message: bytes, process: subprocess.Popen[bytes]) -> None:
    assert process.stdin
    with suppress(BrokenPipeError):  # the child has crashed already, and its status will say so
        while message:
            message = message[process.stdin.write(message) :]


def _wait(process: subprocess.Popen[bytes], timeout: float, is_wanted: Callable[[], bool]) -> str | None:
    """None once the child has ended, or else the reason for giving up on it."""
    deadline = monotonic() + timeout
    while is_wanted():
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
            return None
        if monotonic() > deadline:
            return f"no summary after {timeout:g} s"
    return "stopped"


def _read(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _cause_of_crash(status: int, log: str) -> str:
    if status < 0:
        return f"the crawl's process was ended by signal {-status}"
    last_line = log.strip().rpartition("\n")[2]
    return f"the crawl's process failed: {last_line or f'exit status {status}'}"
