"""Calls to another process over a socket. They run one after another, and are answered in the order made.

ProcessPoolExecutor does the same with two threads. Their turns at the interpreter's lock took a tenth of a run's CPU.
"""

import asyncio
import pickle
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from socket import socket
from struct import Struct
from typing import Any, TypeVar

_LENGTH = Struct("!Q")  # it comes before each answer
_READ_AHEAD = 1 << 22  # bytes
_Result = TypeVar("_Result")


class Channel:
    """The caller's end. It needs a running event loop."""

    def __init__(self, connection: socket, when_lost: Exception) -> None:
        """If the other process ends, every call that has no answer yet raises `when_lost`."""
        self._when_lost = when_lost
        self._unanswered: deque[asyncio.Future[Any]] = deque()
        self._writer: asyncio.StreamWriter | None = None
        self._unsent: list[bytes] = []  # until there is a writer
        self.listening = asyncio.create_task(self._listen(connection))  # until the other process ends

    @property
    def backlog(self) -> int:
        return len(self._unanswered)

    def call(self, function: Callable[..., _Result], *arguments: Any) -> asyncio.Future[_Result]:
        answer = asyncio.get_running_loop().create_future()
        if self.listening.done():
            answer.set_exception(self._when_lost)
        else:
            self._send(pickle.dumps((function, arguments)))
            self._unanswered.append(answer)
        return answer

    def _send(self, message: bytes) -> None:
        if not self._writer:
            self._unsent.append(message)
        elif not self._writer.is_closing():
            self._writer.write(message)

    async def _listen(self, connection: socket) -> None:
        reader, writer = await asyncio.open_connection(sock=connection, limit=_READ_AHEAD)
        self._writer = writer
        self._send(b"".join(self._unsent))
        try:
            with suppress(EOFError, ConnectionError):
                while True:
                    (length,) = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
                    self._answer(*pickle.loads(await reader.readexactly(length)))
        finally:
            writer.transport.abort()
            while self._unanswered:
                self._answer(None, self._when_lost)

    def _answer(self, result: object, error: Exception | None) -> None:
        answer = self._unanswered.popleft()
        if answer.cancelled():
            return
        if error:
            answer.set_exception(error)
        else:
            answer.set_result(result)


def answer_calls(connection: socket) -> None:
    """The other end. It returns when the caller has gone."""
    with suppress(EOFError, ConnectionError, pickle.UnpicklingError), connection.makefile("rb") as calls:
        while True:
            answer = _run(*pickle.load(calls))
            connection.sendall(_LENGTH.pack(len(answer)) + answer)


def _run(function: Callable[..., object], arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps((function(*arguments), None))
    except Exception as error:
        error.add_note(f"In the other process:\n{traceback.format_exc()}")  # pickle leaves the traceback behind
        return pickle.dumps((None, error))
