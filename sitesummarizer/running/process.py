"""The one way to start a process. It is given a function to run, and a socket to its starter, with whom it ends.

multiprocessing would run the caller's main script again in the new process, which a library may not ask of its users.
"""

import os
import signal
import socket
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, NoReturn

from sitesummarizer.running.channel import receive, send

CAN_FORK = sys.platform == "linux"  # elsewhere forking is unsafe, or absent
_SOCKET_BUFFER = 1 << 21  # bytes; room for some pages, so that the worker has work while the crawl is busy

Serve = Callable[[socket.socket], None]

_lifelines: list[int] = []  # the last is this process's own; a fork inherits its starter's


class Process:
    def __init__(self, serve: Serve, *, may_fork: bool = False, log: IO[bytes] | None = None) -> None:
        """Forking skips a second start-up. It is for a process of our own that has started no thread yet.

        A new Python's output goes to `log`, or else to our standard error.
        """
        self.connection, theirs = socket.socketpair()
        for end in (self.connection, theirs):
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER)
        # Nothing is written to this pipe. It closes when we end, however that comes about.
        lifeline, self._lifeline = os.pipe()
        self._python: subprocess.Popen[bytes] | None = None
        self._status: int | None = None
        with theirs:
            if may_fork and CAN_FORK:
                self._pid = os.fork()
                if not self._pid:
                    self.connection.close()
                    os.close(self._lifeline)
                    _run_forked(serve, theirs, lifeline)
            else:
                self._python = _start_python(theirs, lifeline, log)
                self._pid = self._python.pid
                send(self.connection, serve)
        os.close(lifeline)

    @property
    def has_ended(self) -> bool:
        """Its socket does not tell while a process that it has forked lives on."""
        return self._status is not None or bool(self._python and self._python.poll() is not None)

    def close(self, patience: float = 0) -> int:
        """Ends it, with any processes that it has forked, and returns its exit status.

        It has `patience` seconds to end by itself, as it does when no more calls can come.
        """
        if self._status is None:
            with suppress(OSError):
                if patience:
                    self.connection.shutdown(socket.SHUT_WR)
                    self.connection.settimeout(patience)
                    self.connection.recv(1)
            if self._python and sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):  # macOS gives the second for one that has ended
                    os.killpg(self._pid, signal.SIGKILL)
            elif self._python:
                self._python.kill()
            else:
                os.kill(self._pid, signal.SIGKILL)
            self._status = self._python.wait() if self._python else _wait_for(self._pid)
            self.connection.close()
            os.close(self._lifeline)
        return self._status


def again_and_again(serve: Serve, connection: socket.socket) -> None:
    """Runs `serve` in one fresh copy of this process after another, until one fails. What is loaded is loaded once."""
    while True:
        if not (copy := os.fork()):
            serve(connection)
            sys.exit(1)
        if status := _wait_for(copy):
            os._exit(128 - status if status < 0 else status)


def end_with_starter() -> None:
    """It takes a thread, so a process that will fork calls this afterwards."""

    def wait() -> None:
        os.read(_lifelines[-1], 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _start_python(connection: socket.socket, lifeline: int, log: IO[bytes] | None) -> subprocess.Popen[bytes]:
    options: dict[str, Any]
    if sys.platform == "win32":
        connection.set_inheritable(True)
        options = {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [connection.fileno()]})}
    else:
        options = {"pass_fds": [connection.fileno()], "process_group": 0}
    # It imports what we can, such as the caller's own pipelines and this very copy of the package.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(entry) or os.curdir for entry in sys.path)}
    command = [sys.executable, "-P", "-c", f"import {__name__} as process; process.main({connection.fileno()})"]
    return subprocess.Popen(command, stdin=lifeline, stdout=log or 2, stderr=log, env=environment, **options)


def main(descriptor: int) -> None:
    """Where a new Python begins."""
    _settle_in(lifeline=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # or a user's pipeline that reads its input would wait for ever
    connection = socket.socket(fileno=descriptor)
    connection.set_inheritable(False)
    connection.dup().detach()  # it stays open to the very end, so the starter knows when that has come
    receive(connection)(connection)


def _run_forked(serve: Serve, connection: socket.socket, lifeline: int) -> NoReturn:
    try:
        _settle_in(lifeline)
        serve(connection)
    except BaseException:
        traceback.print_exc()
    os._exit(1)  # a usual exit would run the starter's own handlers


def _settle_in(lifeline: int) -> None:
    # A terminal's or a service's signal reaches every process, and what it means is the starter's to decide.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    _lifelines.append(lifeline)


def _wait_for(pid: int) -> int:
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
