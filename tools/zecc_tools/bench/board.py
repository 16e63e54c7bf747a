"""Real time, on a board: under Linux, or from the console of firmware."""

from collections.abc import Sequence
from pathlib import Path

from zecc_tools.bench import BenchError, Json, build, files, records, toolchain
from zecc_tools.bench.progress import Watcher
from zecc_tools.bench.selection import Selection
from zecc_tools.stream import stream

KEYS, REPEATS = 11, 3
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


def run(chosen: Selection, settings: Sequence[str], watch: Watcher) -> list[Json]:
    """Build the program natively, and return its records for the bitstream that is loaded."""
    software = build.peers(toolchain.NATIVE, chosen.implementations, chosen.miracl)
    return run_program([build.program(toolchain.NATIVE, software), *settings], watch)


def rows(chosen: Selection, watch: Watcher) -> list[Json]:
    return records.rows(run(chosen, _settings(chosen), watch))


def firmware(chosen: Selection, cpu_hz: int, folder: Path) -> Path:
    """Return an object with `main`, libzecc and the software, to link with a board's BSP."""
    tools = toolchain.bare_metal(cpu_hz, probe=False)
    software = build.peers(tools, chosen.implementations, chosen.miracl)
    path = folder / "zecc-bench.o"
    files.replace(path, build.program(tools, software, " ".join(_settings(chosen))).read_bytes())
    return path


def read_console(log: Path, earlier: Json | None) -> Json:
    """Return the firmware's rows; beside those of Linux, if `earlier` was measured on it."""
    found = records.rows(records.parse(log.read_text(errors="replace")))
    before = earlier["rows"] if earlier else []
    if earlier and {(row["method"], row["system"]) for row in before} == {("measured", "linux")}:
        return {**earlier, "drivers": found}
    return {"rows": found}
