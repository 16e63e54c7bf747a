"""The simulated core with all its state in reach, and programs that link with it and libzecc."""

from collections.abc import Sequence
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools import process
from zecc_tools.cache import cached
from zecc_tools.security.broken import Defect, copy_with
from zecc_tools.security.probe.design import Kind, State
from zecc_tools.security.probe.model import CORE, HERE, SHARED, SIM, library, states

__all__ = ["Kind", "State", "library", "program", "states"]

_LIBZECC = ROOT / "sw/libzecc"


def _libzecc(defects: Sequence[Defect]) -> Path:
    """Return a folder with the library's headers and objects."""
    folders = (CORE, _LIBZECC / "include", _LIBZECC / "src")
    sources = [path for folder in folders for path in sorted(folder.iterdir())]

    def build(folder: Path) -> None:
        units = [path.name for path in copy_with(defects, sources, folder) if path.suffix == ".c"]
        changed = {defect.file for defect in defects}
        if changed and changed <= set(units):  # no header has changed, so no other object does
            process.run("cp", *_libzecc(()).glob("*.o"), folder)
            units = sorted(changed)
        process.run("gcc", "-O1", "-c", *units, cwd=folder)

    return cached("probe-libzecc", build, repr(list(defects)), *sources)


def program(
    name: str,
    sources: Sequence[Path],
    *,
    profile: str = "z7020",
    rtl_defects: Sequence[Defect] = (),
    c_defects: Sequence[Defect] = (),
    flags: Sequence[str] = (),
) -> Path:
    """Compile C and C++ sources with the probe and libzecc. List their headers too."""
    rtl, sound, linked = library(profile, rtl_defects), _libzecc(()), _libzecc(c_defects)

    def compile_sources(folder: Path) -> None:
        options = ("-O2", "-Wall", "-Wextra", "-Werror", f"-I{sound}", f"-I{SIM}", f"-I{HERE}")
        for source in sources:
            if compiler := {".c": ["gcc"], ".cpp": ["g++", "-std=c++17"]}.get(source.suffix):
                process.run(*compiler, *options, "-c", source, *flags, cwd=folder)

    headers = (SIM / "zecc_sim.h", HERE / "zecc_probe_sim.h")
    own = cached(f"{name}-objects", compile_sources, str(sound), *flags, *headers, *sources)

    def link(folder: Path) -> None:
        objects = [*sorted(own.glob("*.o")), *sorted(linked.glob("*.o"))]
        shared = (f"-L{rtl}", "-Xlinker", f"-rpath={rtl}", f"-l:{SHARED}", "-lmbedcrypto")
        process.run("g++", *objects, *shared, *flags, "-o", folder / name)

    return cached(name, link, str(own), str(linked), str(rtl)) / name
