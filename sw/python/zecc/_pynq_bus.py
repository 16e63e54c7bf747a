"""The ways from a pynq.MMIO to a `Device`. Nothing here imports pynq."""

import ctypes
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from zecc import _native
from zecc._link import Link
from zecc._native import Function, lib
from zecc.device import Device
from zecc.errors import DeviceError

WINDOW_BYTES = 0x10000

LOCK_FOLDER = Path("/run")  # only root may write here, and only root may map the core
PYTHON_BUS_TIMEOUT_SECONDS = 60.0


class _PythonBus:
    """C calls the MMIO for each word, for a pynq device whose registers are not memory."""

    def __init__(self, mmio: Any) -> None:
        self._thread = threading.local()

        def read(offset: int, value: Any) -> None:
            value[0] = mmio.read(offset)

        self._struct = _native.BusStruct(
            read=_native.BusRead(self._catching(read)),
            write=_native.BusWrite(self._catching(mmio.write)),
            now_us=_native.BusClock(lambda _: time.monotonic_ns() // 1000),
        )
        self.bus = ctypes.addressof(self._struct)

    def _catching(self, access: Callable[[int, Any], None]) -> Callable[[int, int, Any], int]:
        def callback(_context: int, offset: int, value: Any) -> int:
            try:
                access(offset, value)
            except BaseException as error:  # it cannot pass through C
                vars(self._thread).setdefault("error", error)
                return _native.BUS_FAULT
            return 0

        return callback

    @contextmanager
    def raising(self) -> Iterator[None]:
        """Raise what the MMIO has raised meanwhile."""
        try:
            yield
        finally:
            error = vars(self._thread).pop("error", None)
            if isinstance(error, Exception):
                raise DeviceError(f"pynq could not reach the core: {error}") from error
            if error:
                raise error

    def close(self) -> None:
        """The MMIO is pynq's."""


def _memory_link(mmio: Any) -> Link:
    try:
        return Link.named(f"{mmio.base_addr:#x}")
    except DeviceError as error:
        if error.status != _native.NO_DEVICE:  # there is a node, and its lock must not be bypassed
            raise
    lock_file = os.fsencode(LOCK_FOLDER / f"zecc-{mmio.base_addr:08x}.lock")
    return Link(lib.zecc_linux_open_window, mmio.array.ctypes, lock_file)


def open_device(mmio: Any, require_loaded: Callable[[], None]) -> Device:
    """Open the core behind an MMIO. `require_loaded` precedes each call, and raises to stop it."""
    require_loaded()
    if mmio.length < WINDOW_BYTES:
        raise DeviceError(
            f"the design gives the core {mmio.length:#x} bytes at {mmio.base_addr:#x}; "
            f"set its range to {WINDOW_BYTES >> 10}K in Vivado's address editor"
        )
    raising: Callable[[], Any] = nullcontext
    if mmio.device.has_capability("MEMORY_MAPPED"):
        link = _memory_link(mmio)
    elif mmio.device.has_capability("REGISTER_RW"):
        bus = _PythonBus(mmio)
        raising = bus.raising
        with raising():
            link = Link.over(bus)
        link.driver = "mmio"
        lib.zecc_set_timeout(link.device, int(PYTHON_BUS_TIMEOUT_SECONDS * 1e6))
    else:
        raise DeviceError("keys would cross the network in the clear; run zecc on the board itself")

    def guard(function: Function, *arguments: object) -> int:
        require_loaded()
        with raising():
            return function(*arguments)

    link.guard = guard
    return Device(link, link.path if link.driver in ("module", "uio") else f"{mmio.base_addr:#x}")
