"""Batches and calls from Python, on whichever machine."""

from dataclasses import replace

from zecc_hw import ROOT
from zecc_tools.bench import OPERATIONS, Json, records
from zecc_tools.bench.selection import Selection

PYTHON_CALLS = ROOT / "benchmarks/python_calls.py"
BATCH = 1000
BATCHES = (("B-233", "ecdh"), ("P-256", "sign"))
SINGLES = (
    ("B-233", "ecdh"),
    *(("P-256", operation) for operation in OPERATIONS),
    ("Ed25519", "sign"),
)


def python_singles(calls: int) -> str:
    """Return the arguments of python_calls.py."""
    return " ".join([str(calls), "0", *map(":".join, SINGLES)])


def python_batches(calls: int) -> str:
    return " ".join([str(calls), str(BATCH), *map(":".join, BATCHES)])


def batch_settings(chosen: Selection, curve: str, operation: str, repeats: int) -> list[str]:
    one = replace(chosen, curves=(curve,), operations=(operation,))
    return [
        *one.settings(11, repeats),
        "implementations=openssl,zecc",
        "time=zecc",
        f"batch={BATCH}",
    ]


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


def python_rows(found: list[Json]) -> list[Json]:
    return [_common(found, record) for record in records.of_kind(found, "time")]
