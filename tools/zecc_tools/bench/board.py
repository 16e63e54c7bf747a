"""Real time, on a board: under Linux, or from the console of firmware."""

import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from zecc_tools.bench import BenchError, Json, build, extras, files, handshakes, records, toolchain
from zecc_tools.bench.progress import Progress, Watcher
from zecc_tools.bench.selection import Selection
from zecc_tools.process import ToolError
from zecc_tools.stream import stream

KEYS, REPEATS = 11, 3
_PYTHON_CALLS = 201
_TIMEOUT_SECONDS = 3600


def run_program(command: Sequence[object], watch: Watcher) -> list[Json]:
    lines = []

    def keep(line: str) -> None:
        lines.append(line)
        if record := records.parse_line(line):
            watch(record)

    status = stream(command, keep, _TIMEOUT_SECONDS)
    if status != 0:
        end = f"ended with {status}" if status else f"did not end within {_TIMEOUT_SECONDS} s"
        raise BenchError(f"{command[0]} {end}, after: {''.join(lines[-1:]).strip()}")
    return records.parse("".join(lines))


def _settings(chosen: Selection) -> list[str]:
    return [*chosen.settings(KEYS, REPEATS), f"implementations={','.join(chosen.implementations)}"]


def _add_python(results: Json, chosen: Selection, watch: Watcher) -> None:
    def calls(arguments: str) -> list[Json]:
        return run_program([sys.executable, extras.PYTHON_CALLS, *arguments.split()], watch)

    if not find_spec("zecc"):
        print(f"\nbench: {sys.executable} has no zecc, so Python is left out", file=sys.stderr)
        return
    if "python" in chosen.sections:
        results["python"] = extras.python_rows(calls(extras.python_singles(_PYTHON_CALLS)))
    if "batch" in chosen.sections:
        results["batch"] += extras.batch_rows(calls(extras.python_batches(_PYTHON_CALLS)), "Python")


def _handshakes() -> list[Json]:
    """They need more than the rest does, and the lack of it must not cost the other results."""
    rows = []
    for library in handshakes.LIBRARIES:
        try:
            rows += handshakes.run(library, on_board=True)
        except ToolError as error:
            print(f"\nbench: the handshake of {library} is left out: {error}", file=sys.stderr)
    return rows


def run(chosen: Selection, progress: Progress) -> Json:
    """Build natively, and measure the bitstream that is loaded."""
    step = progress.step(chosen.curves * ("rows" in chosen.sections))
    software = build.peers(toolchain.NATIVE, chosen.implementations, chosen.miracl)
    program = build.program(toolchain.NATIVE, software)
    results: Json = {"rows": []}
    if "rows" in chosen.sections:
        results["rows"] = records.rows(run_program([program, *_settings(chosen)], step.watch))
    if "paper" in chosen.sections:
        found = run_program([program, *_settings(chosen.paper())], step.watch)
        results["paper"] = records.rows(found)
    if "batch" in chosen.sections:
        settings = (extras.batch_settings(chosen, *pair, REPEATS) for pair in extras.BATCHES)
        runs = (run_program([program, *each], step.watch) for each in settings)
        results["batch"] = [row for found in runs for row in extras.batch_rows(found, "C")]
    if {"batch", "python"} & set(chosen.sections):
        _add_python(results, chosen, step.watch)
    if "handshake" in chosen.sections:
        results["handshake"] = _handshakes()
    return results


def firmware(chosen: Selection, cpu_hz: int, folder: Path) -> Path:
    """Return an object with `main`, libzecc and the software, to link with a board's BSP."""
    tools = toolchain.bare_metal(cpu_hz, probe=False)
    software = build.peers(tools, chosen.implementations, chosen.miracl)
    path = folder / "zecc-bench.o"
    files.replace(path, build.program(tools, software, " ".join(_settings(chosen))).read_bytes())
    return path


def read_console(log: Path, earlier: Json | None) -> Json:
    """Return the firmware's rows; beside those of Linux, if `earlier` was measured on it."""
    rows = records.rows(records.parse(log.read_text(errors="replace")))
    before = earlier["rows"] if earlier else []
    if earlier and {(row["method"], row["system"]) for row in before} == {("measured", "linux")}:
        return {**earlier, "drivers": rows}
    return {"rows": rows}
