"""Batches and calls from Python, on whichever machine."""

import sys
from dataclasses import replace
from importlib.util import find_spec

from zecc_hw import ROOT
from zecc_tools.bench import OPERATIONS, Json, board, emulated, records
from zecc_tools.bench.progress import Watcher
from zecc_tools.bench.selection import Selection
from zecc_tools.cosim import python

PYTHON_CALLS = ROOT / "benchmarks/python_calls.py"
BATCH = 1000
BATCHES = (("B-233", "ecdh"), ("P-256", "sign"))
SINGLES = (
    ("B-233", "ecdh"),
    *(("P-256", operation) for operation in OPERATIONS),
    ("Ed25519", "sign"),
)


def in_python(chosen: Selection, batch: int, watch: Watcher) -> list[Json]:
    """Return the rows of batches of this size, or with 0, of single calls."""
    words = [":".join(pair) for pair in (BATCHES if batch else SINGLES)]
    arguments = [str(201 if chosen.board else 11), str(batch), *words]  # calls for a median, first
    if not chosen.board:
        script, files = f"python3 /calls.py {' '.join(arguments)}", {"/calls.py": PYTHON_CALLS}
        found = records.parse(emulated.shell(script, files, chosen, watch, python.trees()))
    elif find_spec("zecc"):
        found = board.run_program([sys.executable, PYTHON_CALLS, *arguments], watch)
    else:
        print(f"\nbench: {sys.executable} has no zecc, so Python is left out", file=sys.stderr)
        return []
    if batch:
        return batch_rows(found, "Python")
    return [_common(found, record) for record in records.of_kind(found, "time")]


def in_c(chosen: Selection, curve: str, operation: str, watch: Watcher) -> list[Json]:
    """Return the rows of one operation's batches."""
    run, repeats = (board.run, board.REPEATS) if chosen.board else (emulated.run, 1)
    settings = replace(chosen, curves=(curve,), operations=(operation,)).settings(11, repeats)
    settings += ["implementations=openssl,zecc", "time=zecc", f"batch={BATCH}"]
    return batch_rows(run(chosen, settings, watch), "C")


def _common(found: list[Json], record: Json) -> Json:
    (start,), (device,) = records.of_kind(found, "start"), records.of_kind(found, "device")
    return {
        "curve": record["curve"],
        "operation": record["operation"],
        "implementation": f"zecc-{device['profile']}",
        "microseconds": records.microseconds(record["ns"] / record.get("count", 1)),
        "method": start["method"],
    }


def batch_rows(found: list[Json], language: str) -> list[Json]:
    """Microseconds are for one operation. A count of 1 stands for the plain call."""
    batches = records.of_kind(found, "batch")
    batched = {(record["curve"], record["operation"]) for record in batches}
    singles = [r for r in records.of_kind(found, "time") if (r["curve"], r["operation"]) in batched]
    return [
        _common(found, record)
        | {
            "language": language,
            "count": record.get("count", 1),
            "memory_bytes": record.get("memory_bytes"),
        }
        for record in sorted((*singles, *batches), key=lambda record: record["curve"])
    ]
