"""Finds the builds of MIRACL in the folder that a user names. docs/benchmarks.md has the layout."""

from pathlib import Path

from zecc_hw.curves import CURVES
from zecc_tools.bench import BenchError
from zecc_tools.bench.toolchain import Library


def _find(folder: Path, pattern: str, subfolder: str) -> Path:
    for place in (folder, folder / subfolder):
        if found := sorted(place.glob(pattern)):
            return found[0]
    raise BenchError(
        f"{folder} has no {pattern}; a MIRACL folder holds miracl.h, mirdef.h and miracl.a"
    )


def _build(folder: Path, name: str = "miracl", *defines: str) -> tuple[str, Library]:
    headers = tuple(_find(folder, header, "include") for header in ("mirdef.h", "miracl.h"))
    flags = (f"-isystem{headers[1].parent}", f"-isystem{headers[0].parent}", *defines)
    archive = _find(folder, "*miracl*.a", "lib")
    return name, Library((*flags, f'-DBENCH_NAME="{name}"'), (archive,), headers)


def builds(folder: Path) -> list[tuple[str, Library]]:
    """Return each with its implementation's name, those for one curve before the general one."""
    general = _build(folder)
    special = [
        _build(folder / curve, "miracl", f'-DBENCH_ONLY_CURVE="{curve}"')
        for curve in CURVES
        if (folder / curve).is_dir()
    ]
    slow = [_build(folder / "O0", "miracl-O0")] if (folder / "O0").is_dir() else []
    return [*special, general, *slow]


def for_bare_metal(folder: Path) -> Path | None:
    return folder / "bare-metal" if (folder / "bare-metal").is_dir() else None


def description(folder: Path) -> str:
    """The library does not know its own version, so this is what its user has noted."""
    note = folder / "VERSION"
    return " ".join(note.read_text().split()) if note.is_file() else "version not stated"
