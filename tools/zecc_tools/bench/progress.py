"""A progress bar on standard error, which follows the records of jobs in several threads."""

import sys
import threading
import time
from collections.abc import Callable, Iterable

from zecc_hw.curves import CURVES
from zecc_tools.bench import BenchError, Json

Watcher = Callable[[Json], object]

_WIDTH = 30
_LOG_SECONDS = 20


class Step:
    """One job. Each of its curves is checked, then timed, and a wider curve takes longer."""

    def __init__(self, progress: "Progress", curves: Iterable[str]) -> None:
        self._progress = progress
        self.left = {(k, c): CURVES[c].field_bits ** 2 for k in ("checked", "time") for c in curves}

    def watch(self, record: Json) -> None:
        curve = record.get("curve", "")
        work = self.left.pop((record["kind"], curve), 0)
        self._progress.advance(work, f"{curve} {record.get('operation', '')}")

    def finish(self) -> None:
        self._progress.advance(sum(self.left.values()), "")


class Progress:
    """On a terminal it redraws one line. Elsewhere it adds a line now and then."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._start = self._logged = time.monotonic()
        self._done = self._total = 0
        self._cancelled = False

    def step(self, curves: Iterable[str]) -> Step:
        step = Step(self, list(curves))
        self._total += sum(step.left.values())
        self.advance(0, "building")
        return step

    def advance(self, work: int, doing: str) -> None:
        if self._cancelled:
            raise BenchError("cancelled")
        with self._lock:
            self._done += work
            now = time.monotonic()
            share = self._done / max(1, self._total)
            minutes, seconds = divmod(round(now - self._start), 60)
            bar = "#" * round(share * _WIDTH)
            line = f"[{bar:{_WIDTH}}] {share:4.0%} {minutes}:{seconds:02} {doing}"
            if sys.stderr.isatty():
                print(f"\r{line}\033[K", end="", file=sys.stderr, flush=True)
            elif now - self._logged > _LOG_SECONDS:
                self._logged = now
                print(line, file=sys.stderr, flush=True)

    def cancel(self) -> None:
        """End each job at its next record."""
        self._cancelled = True

    def close(self) -> None:
        if sys.stderr.isatty():
            print("\r\033[K", end="", file=sys.stderr, flush=True)
