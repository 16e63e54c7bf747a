"""The default run off a board, as jobs that can run side by side."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from functools import partial

from zecc_hw.curves import CURVES
from zecc_tools.bench import Json, emulated, extras, handshakes, records
from zecc_tools.bench.progress import Progress, Watcher
from zecc_tools.bench.selection import Selection
from zecc_tools.cosim import python

_BOOTS_PER_PROFILE = 4
_PYTHON_CALLS = 11
_LONG = ("B-571", "K-571")  # take about as long as a job that has no curves to go by
_PAPER = (("compact32", 62_500), ("z7020", None))
_OTHER_DRIVERS = (("module", "poll"), ("module", "interrupt"), ("uio", None), ("bare-metal", None))


@dataclass(frozen=True)
class Job:
    section: str
    curves: tuple[str, ...]  # for the progress bar
    run: Callable[[Watcher], list[Json]]


def _rows(chosen: Selection) -> list[Job]:
    """A later profile needs only one reference to check against."""
    boots = min(_BOOTS_PER_PROFILE, -(-len(chosen.curves) // 3))
    by_size = sorted(chosen.curves, key=lambda name: -CURVES[name].field_bits)
    fewer = ("zecc", "openssl") if "openssl" in chosen.implementations else chosen.implementations
    jobs = []
    for i, profile in enumerate(chosen.profiles if "zecc" in chosen.implementations else ["z7020"]):
        for curves in (tuple(by_size[start::boots]) for start in range(boots)):
            part = replace(chosen, profiles=(profile,), curves=curves)
            part = replace(part, implementations=fewer) if i else part
            jobs.append(Job("rows", curves, partial(emulated.rows, part, time_software=i == 0)))
    return jobs


def _drivers(chosen: Selection) -> list[Job]:
    def run(driver: str, wait: str | None, watch: Watcher) -> list[Json]:
        on_linux = driver != "bare-metal"
        names = ("zecc", "openssl") if on_linux else ("zecc", "mbedtls", "miracl")
        part = replace(chosen, curves=curves, implementations=names, driver=driver, wait=wait)
        found = emulated.rows(part, watch, time_software=not on_linux)
        return [{**row, "wait": wait} for row in found]

    curves = ("B-233", "P-256")
    return [Job("drivers", curves, partial(run, *way)) for way in _OTHER_DRIVERS]


def _paper(chosen: Selection) -> list[Job]:
    part = chosen.paper()
    return [
        Job(
            "paper",
            part.curves,
            partial(emulated.rows, replace(part, profiles=(name,), khz=khz), time_software=i == 0),
        )
        for i, (name, khz) in enumerate(_PAPER)
    ]


def _in_python(chosen: Selection, arguments: str, watch: Watcher) -> list[Json]:
    script, files = f"python3 /calls.py {arguments}", {"/calls.py": extras.PYTHON_CALLS}
    return records.parse(emulated.shell(script, files, chosen, watch, python.trees()))


def _batch(chosen: Selection) -> list[Job]:
    def in_c(curve: str, operation: str, watch: Watcher) -> list[Json]:
        settings = extras.batch_settings(chosen, curve, operation, repeats=1)
        return extras.batch_rows(emulated.run(chosen, settings, watch), "C")

    def in_python(watch: Watcher) -> list[Json]:
        found = _in_python(chosen, extras.python_batches(_PYTHON_CALLS), watch)
        return extras.batch_rows(found, "Python")

    jobs = [Job("batch", _LONG, partial(in_c, *pair)) for pair in extras.BATCHES]
    return [*jobs, Job("batch", _LONG, in_python)]


def _python(chosen: Selection) -> list[Job]:
    def run(watch: Watcher) -> list[Json]:
        return extras.python_rows(_in_python(chosen, extras.python_singles(_PYTHON_CALLS), watch))

    return [Job("python", ("P-256",), run)]


def _handshake(_: Selection) -> list[Job]:
    def run(library: str, _: Watcher) -> list[Json]:
        return handshakes.run(library, on_board=False)

    return [Job("handshake", _LONG, partial(run, name)) for name in handshakes.LIBRARIES]


_SECTIONS = {
    "rows": _rows,
    "drivers": _drivers,
    "paper": _paper,
    "batch": _batch,
    "python": _python,
    "handshake": _handshake,
}


def run(chosen: Selection, progress: Progress) -> Json:
    jobs = [job for name in chosen.sections for job in _SECTIONS[name](chosen)]
    steps = [progress.step(job.curves) for job in jobs]
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        running = {pool.submit(j.run, s.watch): s for j, s in zip(jobs, steps, strict=True)}
        for future in as_completed(running):
            future.result()
            running[future].finish()
    except BaseException:
        progress.cancel()
        raise
    finally:
        pool.shutdown(cancel_futures=True)

    results: Json = {"rows": []}
    for job, future in zip(jobs, running, strict=True):
        results.setdefault(job.section, []).extend(future.result())
    return results
