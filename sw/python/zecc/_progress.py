"""A progress bar for a file that is being read."""

import os
import stat
import time
from contextlib import suppress
from typing import BinaryIO

_QUIET_BYTES = 4 << 20  # a shorter message is done before anyone could read the bar
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 24


class Progress:
    """Stands in for a file that will be read `readings` times, and draws on standard error."""

    def __init__(self, file: BinaryIO, readings: int) -> None:
        self._file = file
        self.seekable, self.seek, self.tell = file.seekable, file.seek, file.tell
        status = os.fstat(file.fileno())
        self._size = status.st_size - file.tell() if stat.S_ISREG(status.st_mode) else 0
        self._readings = readings
        self._done = self._width = 0
        self._next_draw = 0.0

    def read(self, size: int, /) -> bytes | None:
        piece = self._file.read(size)
        self._done += len(piece or b"")
        if self._done > _QUIET_BYTES and time.monotonic() >= self._next_draw:
            self._next_draw = time.monotonic() + _REDRAW_SECONDS
            self._draw(self._line())
        return piece

    def _line(self) -> str:
        if self._size <= 0:
            return f"{self._done / 1e6:,.0f} MB read"
        share = min(1, self._done / (self._size * self._readings))
        bar = "#" * round(share * _BAR_WIDTH)
        return f"[{bar:{_BAR_WIDTH}}] {share:4.0%} of {self._size / 1e6:,.0f} MB"

    def _draw(self, line: str) -> None:
        with suppress(OSError):  # a terminal that has gone must not stop the work
            os.write(2, f"\r{line:{self._width}}\r".encode())
        self._width = len(line)

    def close(self) -> None:
        """Erase the bar."""
        if self._width:
            self._draw("")
