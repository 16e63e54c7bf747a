"""Runs the start of a soak on a simulator with counters."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zecc_security.soak.bench import PinBench
from zecc_security.soak.campaign import Soak


@contextmanager
def counted(profile: str, library: Path, seed: int, counters: Path) -> Iterator[Soak]:
    """Whatever the soak does meanwhile is counted into a file that verilator_coverage reads."""
    bench, watcher = PinBench(library, seed), ctypes.CDLL(str(library))
    soak = Soak(profile, bench, seed)
    watcher.zecc_coverage_start()
    yield soak
    counters.parent.mkdir(parents=True, exist_ok=True)
    watcher.zecc_coverage_write(bytes(counters))
    soak.tally.events["cycles simulated"] = bench.cycles
    bench.close()
