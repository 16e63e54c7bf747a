"""A run, as jobs: side by side in QEMU, and one at a time on a board."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import partial

from zecc_hw.curves import CURVES
from zecc_tools.bench import Json, board, emulated, extras, handshakes
from zecc_tools.bench.progress import Progress, Watcher
from zecc_tools.bench.selection import Selection
from zecc_tools.process import ToolError

_BOOTS_PER_PROFILE = 4
_LONG = ("B-571", "K-571")  # take about as long as a job that has no curves to go by
_PAPER = (("compact32", 62_500), ("z7020", None))
_OTHER_DRIVERS = (("module", "poll"), ("module", "interrupt"), ("uio", None), ("bare-metal", None))


@dataclass(frozen=True)
class Job:
    curves: tuple[str, ...]  # for the progress bar
    run: Callable[[Watcher], list[Json]]


def _rows(chosen: Selection) -> list[Job]:
    """A later profile needs only one reference to check against."""
    if chosen.board:
        return [Job(chosen.curves, partial(board.rows, chosen))]
    boots = min(_BOOTS_PER_PROFILE, -(-len(chosen.curves) // 3))
    by_size = sorted(chosen.curves, key=lambda name: -CURVES[name].field_bits)
    fewer = ("zecc", "openssl") if "openssl" in chosen.implementations else chosen.implementations
    jobs = []
    for i, profile in enumerate(chosen.profiles if "zecc" in chosen.implementations else ["z7020"]):
        for curves in (tuple(by_size[start::boots]) for start in range(boots)):
            part = replace(chosen, profiles=(profile,), curves=curves)
            part = replace(part, implementations=fewer) if i else part
            jobs.append(Job(curves, partial(emulated.rows, part, time_software=i == 0)))
    return jobs


def _drivers(chosen: Selection) -> list[Job]:
    def run(driver: str, wait: str | None, watch: Watcher) -> list[Json]:
        on_linux = driver != "bare-metal"
        names = ("zecc", "openssl") if on_linux else ("zecc", "mbedtls", "miracl")
        part = replace(chosen, curves=curves, implementations=names, driver=driver, wait=wait)
        found = emulated.rows(part, watch, time_software=not on_linux)
        return [{**row, "wait": wait} for row in found]

    curves = ("B-233", "P-256")
    return [] if chosen.board else [Job(curves, partial(run, *way)) for way in _OTHER_DRIVERS]


def _paper(chosen: Selection) -> list[Job]:
    part = chosen.paper()
    if chosen.board:
        return _rows(part)
    parts = (replace(part, profiles=(name,), khz=khz) for name, khz in _PAPER)
    return [
        Job(each.curves, partial(emulated.rows, each, time_software=i == 0))
        for i, each in enumerate(parts)
    ]


def _batch(chosen: Selection) -> list[Job]:
    jobs = [Job(_LONG, partial(extras.in_c, chosen, *pair)) for pair in extras.BATCHES]
    return [*jobs, Job(_LONG, partial(extras.in_python, chosen, extras.BATCH))]


def _python(chosen: Selection) -> list[Job]:
    return [Job(("P-256",), partial(extras.in_python, chosen, 0))]


def _handshake(chosen: Selection) -> list[Job]:
    """They need more than the rest does, and on a board its lack must not cost the other rows."""

    def run(library: str, _: Watcher) -> list[Json]:
        try:
            return handshakes.run(library, chosen.board)
        except ToolError as error:
            if not chosen.board:
                raise
            print(f"\nbench: the handshake of {library} is left out: {error}", file=sys.stderr)
            return []

    return [Job(_LONG, partial(run, name)) for name in handshakes.LIBRARIES]


_SECTIONS = {
    "rows": _rows,
    "drivers": _drivers,
    "paper": _paper,
    "batch": _batch,
    "python": _python,
    "handshake": _handshake,
}


def run(chosen: Selection) -> Json:
    jobs = [(name, job) for name in chosen.sections for job in _SECTIONS[name](chosen)]
    progress = Progress([job.curves for _, job in jobs])
    pool = ThreadPoolExecutor(1 if chosen.board else len(os.sched_getaffinity(0)))
    try:
        running = [
            pool.submit(job.run, partial(progress.watch, i)) for i, (_, job) in enumerate(jobs)
        ]
        for future in as_completed(running):
            future.result()
            progress.finish(running.index(future))
    finally:
        progress.close()
        pool.shutdown(cancel_futures=True)

    results: Json = {"rows": []}
    for (name, _), future in zip(jobs, running, strict=True):
        results.setdefault(name, []).extend(future.result())
    return results
