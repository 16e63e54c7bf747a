"""A simulated core, by its pins."""

import ctypes
from ctypes import CFUNCTYPE, POINTER, c_int, c_uint32, c_uint64, c_void_p
from pathlib import Path
from random import Random

from zecc import _native, simulator
from zecc_tools.security.soak.verdicts import HangError, WrongAnswerError

CYCLES_PER_US = 100

ReadFunction = CFUNCTYPE(c_int, c_void_p, c_uint32, POINTER(c_uint32))
WriteFunction = CFUNCTYPE(c_int, c_void_p, c_uint32, c_uint32)
ClockFunction = CFUNCTYPE(c_uint64, c_void_p)
PauseFunction = CFUNCTYPE(None, c_void_p, c_uint32)


class BusStruct(ctypes.Structure):
    """zecc_bus."""

    _fields_ = (
        ("context", c_void_p),
        ("read", ReadFunction),
        ("write", WriteFunction),
        ("now_us", ClockFunction),
        ("pause", PauseFunction),
    )


class Bench:
    """The simulator that users get. Its bus writes whole words, and never waits."""

    def __init__(self, library: Path) -> None:
        self._lib = _native.load(library, simulator._SIGNATURES)
        self._sim = self._lib.zecc_sim_create()
        bus = BusStruct.from_address(self._lib.zecc_sim_bus(self._sim))
        self._read, self._write, self._now_us = bus.read, bus.write, bus.now_us
        self._word = c_uint32()

    def close(self) -> None:
        self._lib.zecc_sim_destroy(self._sim)

    def read(self, offset: int) -> int:
        if self._read(self._sim, offset, self._word):
            raise HangError(f"a read of {offset:#x} was not answered")
        return self._word.value

    def write(self, offset: int, value: int) -> None:
        if self._write(self._sim, offset, value):
            raise HangError(f"a write to {offset:#x} was not answered")

    def write_in_pieces(self, offset: int, value: int) -> None:
        """With partial strobes, if the bench has them. The top byte comes last."""
        self.write(offset, value)

    def run(self, cycles: int) -> None:
        self._lib.zecc_sim_run(self._sim, cycles)

    def reset(self) -> None:
        self._lib.zecc_sim_reset(self._sim)

    @property
    def irq(self) -> bool:
        return bool(self._lib.zecc_sim_irq(self._sim))

    @property
    def cycles(self) -> int:
        """Since power came on, rounded down to a microsecond."""
        return int(self._now_us(self._sim)) * CYCLES_PER_US


class _Transfer(ctypes.Structure):
    _fields_ = tuple(
        (name, c_uint32)
        for name in (
            *("writes", "write_address", "write_data", "strobes"),
            *("reads", "read_address", "read_data"),
            *("address_delay", "data_delay", "read_delay", "answer_delay", "noise"),
        )
    )


class PinBench(Bench):
    """A build with pins.cpp: a master that stalls, splits words, and reads while it writes."""

    def __init__(self, library: Path, seed: int, defect: int = 0) -> None:
        c_int.in_dll(ctypes.CDLL(str(library)), "zecc_defect").value = defect
        super().__init__(library)
        self._lib.zecc_pins_transfer.argtypes = c_void_p, POINTER(_Transfer)
        self._lib.zecc_pins_reset.argtypes = c_void_p, c_uint32
        self._rng = Random(seed)
        self._identity = super().read(0)

    def _transfer(self, transfer: _Transfer) -> int:
        transfer.noise = noise = self._rng.getrandbits(32)
        if noise >> 29 == 0:
            transfer.address_delay, transfer.data_delay = noise >> 8 & 3, noise >> 10 & 3
            transfer.read_delay, transfer.answer_delay = noise >> 12 & 3, noise >> 14 & 7
        if not self._lib.zecc_pins_transfer(self._sim, transfer):
            raise HangError("an access was not answered, or not once and with OKAY")
        return int(transfer.read_data)

    def read(self, offset: int) -> int:
        return self._transfer(_Transfer(0, 0, 0, 0, 1, offset))

    def _write_bytes(self, offset: int, value: int, strobes: int) -> None:
        reads = self._rng.random() < 0.1
        word = self._transfer(_Transfer(1, offset, value, strobes, reads))
        if reads and word != self._identity:
            raise WrongAnswerError(f"ID read as {word:#x} during a write to {offset:#x}")

    def write(self, offset: int, value: int) -> None:
        self._write_bytes(offset, value, 0xF)

    def write_in_pieces(self, offset: int, value: int) -> None:
        if self._rng.random() < 0.9:
            self.write(offset, value)
            return
        first = self._rng.randrange(8)
        for strobes in (first, first ^ 0xF):
            mask = sum(0xFF << 8 * i for i in range(4) if strobes >> i & 1)
            self._write_bytes(offset, value & mask | self._rng.getrandbits(32) & ~mask, strobes)

    def reset(self) -> None:
        self._lib.zecc_pins_reset(self._sim, self._rng.choice((1, 2, 16)))
