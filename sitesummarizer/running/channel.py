"""The one way to talk to another process: calls over a socket. They run one after another, in the order made.

ProcessPoolExecutor does the same with two threads. Their turns at the interpreter's lock took a tenth of a run's CPU.
"""

import asyncio
import pickle
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from selectors import EVENT_READ, DefaultSelector
from socket import socket
from struct import Struct
from typing import Any, NamedTuple, TypeVar

_LENGTH = Struct("!Q")  # it comes before each message
_READ_AHEAD = 1 << 22  # bytes
_POLL_SECONDS = 0.02
_ELSEWHERE = "In the other process:"

_Result = TypeVar("_Result")


class _Answer(NamedTuple):
    result: Any
    error: Exception | None


class LostError(ConnectionError):
    """The other process has ended."""


def send(connection: socket, message: object) -> None:
    _write(connection, _framed(message))


def answer(connection: socket, result: object) -> None:
    """For a call that will not return."""
    send(connection, _Answer(result, None))


def receive(connection: socket) -> Any:
    """Raises LostError. Nothing past the message is read."""
    (length,) = _LENGTH.unpack(_read(connection, _LENGTH.size))
    return pickle.loads(_read(connection, length))


def answer_calls(connection: socket, target: object) -> None:
    """Each call is a method of `target`'s class, and its arguments. It returns when the caller has gone."""
    with suppress(LostError):
        while True:
            method, arguments = receive(connection)
            try:
                message = _framed(_Answer(method(target, *arguments), None))
            except Exception as error:
                error.add_note(f"{_ELSEWHERE}\n{traceback.format_exc()}")  # pickle leaves the traceback behind
                message = _framed(_Answer(None, error))
            _write(connection, message)


def call(
    connection: socket,
    method: Callable[..., _Result],
    *arguments: object,
    on_news: Callable[[Any], object] = lambda _: None,
    while_waiting: Callable[[], None] = lambda: None,
) -> _Result:
    """Waits for the answer. What the other process sends before it goes to `on_news`.

    Raises LostError. Either function may raise, to give up.
    """
    connection.setblocking(True)  # an event loop may have used it before
    send(connection, (method, arguments))
    with DefaultSelector() as selector:
        selector.register(connection, EVENT_READ)
        while True:
            while_waiting()
            if not selector.select(_POLL_SECONDS):
                continue
            if not isinstance(message := receive(connection), _Answer):
                on_news(message)
            elif message.error:
                raise message.error
            else:
                return message.result


def is_an_answer(error: BaseException) -> bool:
    """Whether a call itself raised it, so that the other process is ready for the next."""
    return any(note.startswith(_ELSEWHERE) for note in getattr(error, "__notes__", ()))


class Channel:
    """As `call`, for a caller that runs an event loop and does not wait."""

    def __init__(self, connection: socket, when_lost: Exception) -> None:
        """If the other process ends, every call that has no answer yet raises `when_lost`."""
        self._when_lost = when_lost
        self._unanswered: deque[asyncio.Future[Any]] = deque()
        self._writer: asyncio.StreamWriter | None = None
        self._unsent: list[bytes] = []  # until there is a writer
        # The loop closes its own copy, so the caller's connection outlasts it.
        self.listening = asyncio.create_task(self._listen(connection.dup()))  # until the other process ends

    @property
    def backlog(self) -> int:
        return len(self._unanswered)

    def call(self, method: Callable[..., _Result], *arguments: object) -> asyncio.Future[_Result]:
        answer = asyncio.get_running_loop().create_future()
        if self.listening.done():
            answer.set_exception(self._when_lost)
        else:
            self._send(_framed((method, arguments)))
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


def _framed(message: object) -> bytes:
    content = pickle.dumps(message)
    return _LENGTH.pack(len(content)) + content


def _write(connection: socket, content: bytes) -> None:
    try:
        connection.sendall(content)
    except ConnectionError:
        raise LostError from None


def _read(connection: socket, size: int) -> bytearray:
    content = bytearray(size)
    rest = memoryview(content)
    with suppress(ConnectionError):
        while rest and (received := connection.recv_into(rest)):
            rest = rest[received:]
    if rest:
        raise LostError
    return content
