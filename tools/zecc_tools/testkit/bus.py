"""A simulated core, by its bus and the pins that the bus does not reach."""

import ctypes
from collections.abc import Callable
from ctypes import c_int, c_uint32, c_void_p
from pathlib import Path

from zecc import _native, simulator
from zecc._native import BusStruct

BUS_ERROR = 64  # ZECC_ERR_BUS
CYCLES_PER_US = 100  # of the simulator's bus clock

_SIGNATURES = {
    "zecc_sim_create": (c_void_p,),
    "zecc_sim_destroy": (None, c_void_p),
    "zecc_sim_bus": (c_void_p, c_void_p),
    "zecc_sim_reset": (None, c_void_p),
    "zecc_sim_run": (None, c_void_p, c_uint32),
    "zecc_sim_irq": (c_int, c_void_p),
}
_Pause = ctypes.CFUNCTYPE(None, c_void_p, c_uint32)


class BusError(Exception):
    """An access was not answered, or not with OKAY."""


class SimulatedCore:
    """Of a profile, or of a library that gives zecc_sim.h. `bus` is its zecc_bus's address."""

    def __init__(self, design: str | Path) -> None:
        path = simulator.library_path(design) if isinstance(design, str) else design
        self.library = _native.load(path, _SIGNATURES)
        self._sim = self.library.zecc_sim_create()
        self.bus: int = self.library.zecc_sim_bus(self._sim)
        self._struct = BusStruct.from_address(self.bus)

    def close(self) -> None:
        self.library.zecc_sim_destroy(self._sim)
        self._sim = None

    def read(self, offset: int) -> int:
        word = c_uint32()
        if self._struct.read(self._sim, offset, word):
            raise BusError(f"a read of {offset:#x} was not answered")
        return word.value

    def write(self, offset: int, value: int) -> None:
        if self._struct.write(self._sim, offset, value):
            raise BusError(f"a write to {offset:#x} was not answered")

    def run(self, cycles: int) -> None:
        self.library.zecc_sim_run(self._sim, cycles)

    def reset(self) -> None:
        self.library.zecc_sim_reset(self._sim)

    @property
    def irq(self) -> bool:
        return bool(self.library.zecc_sim_irq(self._sim))

    @property
    def cycles(self) -> int:
        """Since power came on, rounded down to a microsecond."""
        return int(self._struct.now_us(self._sim)) * CYCLES_PER_US

    def overridden_bus(self, **functions: Callable[..., object]) -> BusStruct:
        """A copy of the zecc_bus with some of its functions replaced. Keep it while C has it."""
        struct = BusStruct.from_buffer_copy(self._struct)
        for name, function in functions.items():
            if name == "pause":
                struct.callback = _Pause(function)
                struct.pause = ctypes.cast(struct.callback, c_void_p)
            else:
                setattr(struct, name, type(getattr(struct, name))(function))
        return struct


class TappedCore(SimulatedCore):
    """A transport for zecc.Device. `tap(offset, value)` gives the word, or None to fail."""

    def __init__(self, profile: str, tap: Callable[[int, int], int | None]) -> None:
        super().__init__(profile)

        def write(context: int, offset: int, value: int) -> int:
            word = tap(offset, value)
            return BUS_ERROR if word is None else self._struct.write(context, offset, word)

        self._tapped = self.overridden_bus(write=write)
        self.bus = ctypes.addressof(self._tapped)
