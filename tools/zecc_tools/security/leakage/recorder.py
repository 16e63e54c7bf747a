"""Power traces of libzecc's calls, from the program in recorder.cpp."""

import platform
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from zecc_hw.curves import AnyCurve
from zecc_tools.process import ToolError
from zecc_tools.security import probe
from zecc_tools.security.leakage.welch import Counts

_NO_SEGMENT = 0xFFFF_FFFF


class Target(NamedTuple):
    engine: str  # as the library names it
    curve: AnyCurve


class Call(NamedTuple):
    key: bytes
    seed: int  # of the randomness that the library draws
    words: Mapping[int, int] = {}  # by offset, what the bus carries in place of the library's


class Trace(NamedTuple):
    answer: bytes
    segments: Counts  # of the microcode, for each cycle
    places: Counts  # of the key bit that comes next
    choices: Counts  # whether the last key bit differs from the one before
    toggles: Counts


def _program() -> Path:
    folder = Path(__file__).parent
    sources = [folder / name for name in ("recorder.cpp", "toggles.cpp", "toggles.h")]
    flags = ("-mpopcnt",) if platform.machine() == "x86_64" else ()
    return probe.program("leakage", *sources, flags=flags)


def _line(call: Call) -> str:
    words = (f"{offset:x} {word:x}" for offset, word in call.words.items())
    return " ".join([call.key.hex(), f"{call.seed:x}", *words]) + "\n"


def _arrays(stream: IO[bytes]) -> Iterator[Counts]:
    while header := stream.read(4):
        size = 4 * int(np.frombuffer(header, np.uint32)[0])
        if len(data := stream.read(size)) == size:
            yield np.frombuffer(data, np.uint32).astype(np.int64)


def record(
    target: Target, hardened: bool, peer_key: bytes, calls: Iterable[Call], count: str = "quick"
) -> Iterator[Trace]:
    """`count` is "quick", "naive", or a cycle whose toggles are wanted for each state."""
    mode = "hardened" if hardened else "plain"
    arguments = [target.curve.name, target.engine, mode, peer_key.hex(), count]
    with tempfile.TemporaryFile("w+") as jobs, tempfile.TemporaryFile("w+") as errors:
        jobs.writelines(map(_line, calls))
        jobs.seek(0)
        with subprocess.Popen(
            [_program(), *arguments],
            stdin=jobs,
            stdout=subprocess.PIPE,
            stderr=errors,
        ) as recorder:
            assert recorder.stdout
            arrays = _arrays(recorder.stdout)
            for answer, *by_cycle in zip(*[arrays] * len(Trace._fields), strict=False):
                yield Trace(answer.astype(np.uint8).tobytes(), *by_cycle)
        if recorder.returncode:
            errors.seek(0)
            raise ToolError(
                f"the recorder ended with {recorder.returncode} on {target.curve.name}: "
                + errors.read().strip()
            )


def stages(trace: Trace) -> list[str]:
    """For each cycle, the stage whose microinstruction is at the engine."""
    current, result = "operands", []
    for segment in trace.segments.tolist():
        if segment != _NO_SEGMENT:
            current = probe.STAGES[segment]
        result.append(current)
    last = int(np.flatnonzero(trace.segments != _NO_SEGMENT)[-1])
    return result[: last + 1] + ["results"] * (len(result) - last - 1)
