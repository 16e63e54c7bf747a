"""A progress bar on standard error, which follows the records of jobs in several threads."""

import sys
import threading
import time
from collections.abc import Callable, Sequence

from zecc_hw.curves import CURVES
from zecc_tools.bench import BenchError, Json

Watcher = Callable[[Json], object]

_WIDTH = 30
_LOG_SECONDS = 20


class Progress:
    """On a terminal it redraws one line. Elsewhere it adds a line now and then."""

    def __init__(self, jobs: Sequence[Sequence[str]]) -> None:
        """Each of a job's curves is checked, then timed, and a wider curve takes longer."""
        self._left = [
            {(kind, c): CURVES[c].field_bits ** 2 for kind in ("checked", "time") for c in curves}
            for curves in jobs
        ]
        self._done, self._total = 0, sum(sum(left.values()) for left in self._left)
        self._lock = threading.Lock()
        self._start = self._logged = time.monotonic()
        self._closed = False
        self._advance(0, "building")

    def watch(self, job: int, record: Json) -> None:
        curve = record.get("curve", "")
        work = self._left[job].pop((record["kind"], curve), 0)
        self._advance(work, f"{curve} {record.get('operation', '')}")

    def finish(self, job: int) -> None:
        self._advance(sum(self._left[job].values()), "")

    def _advance(self, work: int, doing: str) -> None:
        if self._closed:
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

    def close(self) -> None:
        """A job that is still running ends at its next record."""
        self._closed = True
        if sys.stderr.isatty():
            print("\r\033[K", end="", file=sys.stderr, flush=True)
