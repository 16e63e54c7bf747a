"""Runs the C++ harness, and sorts what each flip did."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from zecc_tools import process
from zecc_tools.security import libzecc, probe
from zecc_tools.security.faults.scenarios import Call, Scenario
from zecc_tools.testkit.mutation import Mutation

_SOURCES = ("subject.h", "subject.cpp", "survey.cpp", "inject.cpp")
_UNANSWERED = (64, 67)  # ZECC_ERR_BUS and ZECC_ERR_TIMEOUT
_TIMEOUT_SECONDS = 3600


class Outcome(Enum):
    NO_EFFECT = "no effect"
    DETECTED = "detected"
    TIMEOUT = "timeout"
    WRONG = "wrong result released"

    @property
    def is_error(self) -> bool:
        return self in (Outcome.DETECTED, Outcome.TIMEOUT)


class Follow(IntEnum):
    """When a second call, with other inputs, follows the one that was struck."""

    NEVER = 0
    AFTER_ERROR = 1
    ALWAYS = 2


class Flip(NamedTuple):
    cycle: int  # from the start of the call
    state: int  # an index into the probe's table
    row: int
    bit: int
    read_only: bool = False  # then it lasts for the call, and is taken back afterwards
    follow: Follow = Follow.NEVER


class Result(NamedTuple):
    flip: Flip
    status: int
    outcome: Outcome
    later: tuple[Outcome, ...]  # of the calls that followed
    left_output: bool  # a call failed, and did not zero its output

    @property
    def released_wrong(self) -> bool:
        return Outcome.WRONG in (self.outcome, *self.later)

    @property
    def failed_to_recover(self) -> bool:
        calls = zip((self.outcome, *self.later), self.later, strict=False)
        return any(one.is_error and following is not Outcome.NO_EFFECT for one, following in calls)


@dataclass(frozen=True)
class Design:
    """The core and the library, as they are or with mutations."""

    rtl_mutations: tuple[Mutation, ...] = ()
    c_mutations: tuple[Mutation, ...] = ()

    @property
    def states(self) -> list[probe.State]:
        return probe.states(self.rtl_mutations)

    def run(self, *arguments: object) -> str:
        program = probe.program("faults", *(Path(__file__).with_name(name) for name in _SOURCES))
        libraries = probe.library(self.rtl_mutations), libzecc.shared(self.c_mutations)
        environment = {"LD_LIBRARY_PATH": ":".join(str(path.parent) for path in libraries)}
        return process.run(program, *arguments, env=environment, timeout=_TIMEOUT_SECONDS)


def _judge(word: str, right: bytes) -> tuple[int, Outcome, bool]:
    if word == "=":
        return 0, Outcome.NO_EFFECT, False
    number, _, text = word.partition(":")
    status, output = int(number), bytes.fromhex(text)
    if status == 0:
        return 0, Outcome.NO_EFFECT if output == right else Outcome.WRONG, False
    return status, Outcome.TIMEOUT if status in _UNANSWERED else Outcome.DETECTED, any(output)


class Trial:
    """Two calls with seeded inputs: one to strike, and one to follow it."""

    def __init__(self, design: Design, scenario: Scenario, seed: str) -> None:
        self.design, self.scenario, self.seed = design, scenario, seed
        random = Random(seed)
        self.calls = [Call.draw(scenario, random) for _ in range(2)]

    def run(self, command: str, flips: Sequence[Flip] = ()) -> list[str]:
        s = self.scenario
        lines = [
            f"{s.operation} {s.curve} {s.last_curve}",
            *(f"{call.seed} {call.key.hex()} {call.data.hex()}" for call in self.calls),
            *(" ".join(str(int(field)) for field in flip) for flip in flips),
        ]
        with NamedTemporaryFile("w", prefix="zecc-") as job:
            print(*lines, sep="\n", file=job, flush=True)
            return self.design.run(command, s.engine, s.mode, job.name).splitlines()

    def inject(self, flips: Sequence[Flip]) -> list[Result]:
        """Signatures are deterministic, so any but the one that OpenSSL has accepted is wrong."""
        ordered = sorted(set(flips))
        golden, *lines = self.run("inject", ordered)
        first, second = (bytes.fromhex(word.partition(":")[2]) for word in golden.split())
        for call, answer in zip(self.calls, (first, second), strict=True):
            if not call.is_answered_by(self.scenario, answer):
                raise process.ToolError(f"without a fault, OpenSSL rejects {self.scenario}")

        results = {}
        for flip, line in zip(ordered, lines, strict=True):
            calls = [_judge(word, second if i else first) for i, word in enumerate(line.split())]
            statuses, outcomes, left = zip(*calls, strict=True)
            results[flip] = Result(flip, statuses[0], outcomes[0], outcomes[1:], any(left))
        return [results[flip] for flip in flips]
