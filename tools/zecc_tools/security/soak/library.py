"""Runs one call of libzecc, on a bus where someone else may abort, reset or write."""

import ctypes
from collections.abc import Callable
from ctypes import byref
from pathlib import Path
from random import Random

from zecc import _native
from zecc_hw import regmap
from zecc_tools.security.soak.bench import Bench
from zecc_tools.security.soak.calls import Case, Cases, seeded_source
from zecc_tools.security.soak.plans import Plan
from zecc_tools.security.soak.registers import COMMAND_LIMIT_CYCLES, offset
from zecc_tools.security.soak.stimulus import Stimulus
from zecc_tools.security.soak.tally import Tally
from zecc_tools.security.soak.verdicts import (
    ExposureError,
    HangError,
    MissedRefusalError,
    SoakError,
    WrongAnswerError,
)
from zecc_tools.testkit.bus import BUS_ERROR, BusError

# Each zecc_status that a call may end with, by the name of the core's error where it has one.
_STATUSES = {
    0: "NONE",
    7: "SCALAR_ZERO",
    8: "SCALAR_RANGE",
    9: "COORDINATE_RANGE",
    10: "POINT_INFINITY",
    11: "NOT_ON_CURVE",
    12: "NOT_IN_SUBGROUP",
    13: "SMALL_ORDER",
    16: "BAD_SIGNATURE",
    68: "RESULT_CHECK",
    69: "disturbed",
    70: "reset",
    72: "NOT_BLINDED",
}
_CALL_LIMIT_CYCLES = 4 * COMMAND_LIMIT_CYCLES


class _SharedBus:
    """A zecc_bus over the bench. Before one of its accesses or pauses, it lets `intruder` in."""

    def __init__(self, bench: Bench, rng: Random) -> None:
        self._bench, self._rng = bench, rng
        self.begin(lambda: None, 0)
        self.struct = bench.overridden_bus(
            read=lambda _, at, word: self._guard(self._read, at, word),
            write=lambda _, at, word: self._guard(bench.write_in_pieces, at, word),
            pause=lambda *_: self._guard(self._pause),
        )

    def begin(self, intruder: Callable[[], None], turn: int) -> None:
        self._intruder, self._turn, self.turns = intruder, turn, 0
        self._deadline = self._bench.cycles + _CALL_LIMIT_CYCLES
        self.error: Exception | None = None

    def _read(self, at: int, word: "ctypes._Pointer[ctypes.c_uint32]") -> None:
        word[0] = self._bench.read(at)

    def _pause(self) -> None:
        self._bench.run(self._rng.randrange(256))

    def _guard(self, action: Callable[..., None], *arguments: object) -> int:
        """An exception cannot pass through C."""
        try:
            if self._bench.cycles > self._deadline:
                raise HangError(f"the call has not returned after {_CALL_LIMIT_CYCLES} cycles")
            self.turns += 1
            if self.turns == self._turn:
                self._intruder()
            action(*arguments)
        except (SoakError, BusError) as error:
            self.error = self.error or error
            return BUS_ERROR
        return 0


class Library:
    """Two devices on the one core: a plain one and, if the core has the mode, a hardened one."""

    def __init__(self, bench: Bench, path: Path, hardened: bool, rng: Random, tally: Tally) -> None:
        self._bench, self._rng, self._tally = bench, rng, tally
        used = {k: v for k, v in _native._SIGNATURES.items() if not k.startswith("zecc_linux")}
        self._lib = lib = _native.load(path, used)
        self._bus, self._random = _SharedBus(bench, rng), seeded_source(rng)
        self._devices = [_native.aligned(lib.zecc_device_size()) for _ in range(1 + hardened)]
        self._turns: dict[tuple[str, str, str, int], int] = {}
        self.used_core = True  # in the last call
        for device in self._devices:
            _native.check(lib.zecc_open(device, byref(self._bus.struct)))
        if hardened:
            _native.check(lib.zecc_harden(self._devices[1], self._random, None))

    def _intrude(self, plan: Plan) -> None:
        """Plain mode cannot see a whole wipe between two writes of a key, so it is spared that."""
        bench, away = self._bench, self._rng.choice((0, 200))
        if plan.disturbance == "reset":
            bench.reset()
            bench.run(away)
        elif plan.disturbance == "abort":
            bench.write(offset("CONTROL"), regmap.pack("CONTROL", ABORT=1))
            bench.run(away * plan.hardened)
        elif bench.read(offset("STATUS")) & regmap.pack("STATUS", BUSY=1):
            bench.write(offset("POINT_X"), self._rng.getrandbits(32))

    def run(self, plan: Plan, source: Stimulus) -> str:
        """Return how the call ended."""
        device, bus = self._devices[plan.hardened], self._bus
        case: Case = getattr(Cases(self._lib, device, plan, source, self._rng), plan.action)()
        kind = plan.target.kind, source.curve.name, plan.action, int(plan.hardened)
        turn = self._rng.randint(1, self._turns.get(kind, 150)) if plan.disturbance else 0
        before = self._lib.zecc_cycles(device)
        bus.begin(lambda: self._intrude(plan), turn)
        status = case.run()
        if bus.error:
            raise bus.error

        self.used_core = bus.turns > 0
        outcome = _STATUSES.get(status, f"status {status}")
        allowed = case.errors or ["NONE"]
        if 0 < turn <= bus.turns:
            allowed = [*allowed, "reset" if plan.disturbance == "reset" else "disturbed"]
            if plan.hardened and plan.disturbance == "abort":
                allowed += ["NOT_BLINDED", "RESULT_CHECK"]
        if outcome not in allowed:
            verdict = {0: MissedRefusalError, _native.TIMED_OUT: HangError}
            message = f"the call ended with {outcome}, and not {' or '.join(allowed)}"
            raise verdict.get(status, WrongAnswerError)(message)
        if status and any(any(bytes(output)) for output in case.outputs):
            raise ExposureError(f"an output is not zero after {outcome}")
        if not status and not case.is_right():
            raise WrongAnswerError("OpenSSL disagrees with the call's result")
        if not status and not plan.disturbance:
            self._turns[kind] = bus.turns
            self._tally.time(kind, self._lib.zecc_cycles(device) - before)
        return outcome
