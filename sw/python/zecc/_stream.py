"""Feeds a file or a buffer to libzecc piece by piece, as a zecc_stream."""

import ctypes
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, Protocol

from zecc import _native
from zecc.errors import InvalidMessage

PIECE_BYTES = 1 << 20

Read = Callable[[int], bytes]  # the piece at an offset; empty at the end


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes | None: ...


Message = bytes | bytearray | memoryview | BinaryFile


def _next_piece(file: BinaryFile) -> bytes:
    piece = file.read(PIECE_BYTES)
    if piece is None:
        raise InvalidMessage("the file is non-blocking, and has no data ready")
    if isinstance(piece, str):
        raise TypeError("the message's file must be opened in binary mode")
    return bytes(piece)


def _seeking(file: Any) -> Read:
    start = file.tell()

    def read(offset: int) -> bytes:
        if offset == 0:
            file.seek(start)
        return _next_piece(file)

    return read


@contextmanager
def _copy_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InvalidMessage(
            f"cannot keep the copy that EdDSA reads again: {error.strerror}; "
            "set TMPDIR to a folder with room, or sign a file"
        ) from None


@contextmanager
def _spooling(file: BinaryFile) -> Iterator[Read]:
    """The first reading leaves a copy for the second, with no name and mode 0600."""
    ended = False

    def read(offset: int) -> bytes:
        nonlocal ended
        if ended:
            with _copy_errors():
                copy.seek(offset)
                return copy.read(PIECE_BYTES)
        piece = _next_piece(file)
        ended, rest = not piece, memoryview(piece)
        with _copy_errors():
            while rest:
                rest = rest[copy.write(rest) :]
        return piece

    with _copy_errors():
        copy = tempfile.TemporaryFile(buffering=0, prefix="zecc-")  # noqa: SIM115
    with copy:
        yield read


@contextmanager
def _reader(message: Any, twice: bool) -> Iterator[Read]:
    try:
        view = memoryview(message)
    except TypeError:
        view = None
    if view is not None:
        with view, view.cast("B") if view.c_contiguous and view else memoryview(bytes(view)) as v:
            yield lambda offset: bytes(v[offset : offset + PIECE_BYTES])
    elif not hasattr(message, "read"):
        raise TypeError(f"the message must be bytes or a binary file, not {type(message).__name__}")
    elif not twice:
        yield lambda _: _next_piece(message)
    elif hasattr(message, "seekable") and message.seekable():
        yield _seeking(message)
    else:
        with _spooling(message) as read:
            yield read


def _serve(call: Callable[[object], int], read: Read) -> int:
    """Run `call` in another thread, and read for it in this one.

    No exception can pass through C, and a signal's handler may raise one as a callback starts,
    before any `try`. Handlers run only in the main thread, so this way none is lost.
    """
    offsets: SimpleQueue[int | None] = SimpleQueue()
    pieces: SimpleQueue[bytes | None] = SimpleQueue()
    outcome: list[int | BaseException] = []
    piece: bytes | None = b""  # kept for as long as C points into it

    def callback(_context: int, offset: int, data: Any, length: Any) -> int:
        nonlocal piece
        if piece is not None:
            offsets.put(offset)
            piece = pieces.get()
        data[0], length[0] = piece, len(piece or b"")
        return int(piece is None)

    def work() -> None:
        try:
            outcome.append(call(ctypes.byref(stream)))
        except BaseException as error:
            outcome.append(error)
        offsets.put(None)

    stream = _native.StreamStruct(None, _native.ReadFunction(callback))
    worker = threading.Thread(target=work, name="zecc-stream")
    try:
        worker.start()
        while (offset := offsets.get()) is not None:
            pieces.put(read(offset))
    finally:
        pieces.put(None)
        if worker.is_alive():
            worker.join()
    if isinstance(result := outcome.pop(), BaseException):
        raise result
    return result


def run(call: Callable[[object], int], message: Message, *, twice: bool) -> int:
    """Return the status of `call`, which takes a zecc_stream. A file is read from where it is."""
    with _reader(message, twice) as read:
        return _serve(call, read)
