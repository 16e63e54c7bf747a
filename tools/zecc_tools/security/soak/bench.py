"""The soak's bus masters."""

import ctypes
from collections.abc import Sequence
from ctypes import POINTER, c_int, c_uint32, c_void_p
from pathlib import Path
from random import Random
from typing import Any

from zecc import simulator
from zecc_hw.profiles import PROFILES
from zecc_hw.sources import files_of
from zecc_tools.security.soak.verdicts import WrongAnswerError
from zecc_tools.testkit import verilator
from zecc_tools.testkit.bus import BusError, SimulatedCore


def pin_simulator(
    profile: str, sources: Sequence[Path] = (), flags: Sequence[str] = (), **options: Any
) -> Path:
    """The users' simulator with pins.cpp. The options are those of `verilator.library`."""
    pins = Path(__file__).with_name("pins.cpp")
    sources = [*files_of(PROFILES[profile]), *verilator.SIMULATOR, pins, *sources]
    arguments = [*simulator.core_options(profile), *flags, "pins.cpp"]
    return verilator.library(f"soak-{profile}", sources, arguments, **options)


class Bench(SimulatedCore):
    """The simulator that users get. Its bus writes whole words, and never waits."""

    def write_in_pieces(self, offset: int, value: int) -> None:
        """With partial strobes, if the bench has them. The top byte comes last."""
        self.write(offset, value)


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

    def __init__(self, library: Path, seed: int, mutation: int = 0) -> None:
        c_int.in_dll(ctypes.CDLL(str(library)), "zecc_mutation").value = mutation
        super().__init__(library)
        self.library.zecc_pins_transfer.argtypes = c_void_p, POINTER(_Transfer)
        self.library.zecc_pins_reset.argtypes = c_void_p, c_uint32
        self._rng = Random(seed)
        self._identity = super().read(0)

    def _transfer(self, transfer: _Transfer) -> int:
        transfer.noise = noise = self._rng.getrandbits(32)
        if noise >> 29 == 0:
            transfer.address_delay, transfer.data_delay = noise >> 8 & 3, noise >> 10 & 3
            transfer.read_delay, transfer.answer_delay = noise >> 12 & 3, noise >> 14 & 7
        if not self.library.zecc_pins_transfer(self._sim, transfer):
            raise BusError("an access was not answered, or not once and with OKAY")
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
        self.library.zecc_pins_reset(self._sim, self._rng.choice((1, 2, 16)))
