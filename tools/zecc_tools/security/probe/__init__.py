"""The simulated core with all its state in reach, and programs that link with it and libzecc."""

import pickle
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from zecc import simulator
from zecc_hw.profiles import PROFILES
from zecc_hw.sources import files_of, segment_names
from zecc_tools.cache import cached
from zecc_tools.process import run
from zecc_tools.security import libzecc
from zecc_tools.security.probe.design import Kind, State, read_states
from zecc_tools.testkit import verilator
from zecc_tools.testkit.mutation import Mutation

__all__ = ["STAGES", "Kind", "State", "library", "program", "states"]

_PROFILE = PROFILES["z7020"]  # it has all three engines
_HERE = Path(__file__).parent
_OPTIONS = simulator.core_options(_PROFILE.name)
STAGES = segment_names(_PROFILE)


def _configuration(found: Sequence[State]) -> str:
    """Keep each variable where it is declared, and no other.

    Inlining a module would turn a flip-flop on its port into a copy of a variable outside.
    """
    lines = set()
    for state in found:
        # The second is Verilator's name for the inner copies of a recursive module.
        for module in (state.module, f"{state.module}__Vrcm"):
            lines.add(f'public_flat_rd -module "{module}" -var "{state.variable}"')
            if state.is_port:
                lines.add(f'no_inline -module "{module}"')
    return "\n".join(["`verilator_config", *sorted(lines), ""])


def _list_states(folder: Path) -> None:
    """For Verilator, for zecc_probe_sim.cpp, and for `states`."""
    xml, rtl = folder / "design.xml", (path.name for path in files_of(_PROFILE))
    options = [option for option in _OPTIONS if option != "-O3"]  # which would inline the modules
    options += ["--top-module", "zecc_top", "--xml-only", "--xml-output", xml.name]
    run("verilator", *options, *rtl, cwd=folder)
    found = read_states(xml)
    xml.unlink()
    rows = (
        f'{{"{s.name}", "TOP.{s.path.rpartition(".")[0]}", "{s.variable}", '
        f"ZECC_STATE_{s.kind.name}, {s.width}, {s.depth}, {s.writable_depth}}},\n"
        for s in found
    )
    (folder / "probe.vlt").write_text(_configuration(found))
    (folder / "states.inc").write_text("".join(rows))
    (folder / "states.pickle").write_bytes(pickle.dumps(found))


@cache
def library(mutations: tuple[Mutation, ...] = ()) -> Path:
    """The shared library that zecc_probe_sim.h describes. A mutant runs only for a moment."""
    own = [*sorted(_HERE.glob("zecc_probe_sim.*")), Path(__file__), _HERE / "design.py"]
    return verilator.library(
        "probe",
        [*files_of(_PROFILE), *verilator.SIMULATOR, *own],
        [*_OPTIONS, "-CFLAGS", "-std=c++17", "probe.vlt", "zecc_probe_sim.cpp"],
        mutations=mutations,
        optimise="-O0" if mutations else "-O3",
        prepare=_list_states,
    )


@cache
def states(mutations: tuple[Mutation, ...] = ()) -> list[State]:
    """Return what `states_of` lists, in the same order."""
    return list(pickle.loads((library(mutations).parent / "src/states.pickle").read_bytes()))


@cache
def program(name: str, *sources: Path, flags: tuple[str, ...] = ()) -> Path:
    """Compile C++ sources with harness.cpp. List their headers too.

    To run it on a mutant of the probe or of libzecc, put that one's folder in LD_LIBRARY_PATH.
    """
    libraries = library(), libzecc.shared()
    sources += _HERE / "harness.h", _HERE / "harness.cpp"

    def build(folder: Path) -> None:
        # As one unit, they parse the standard library's headers only once.
        unit = "".join(f'#include "{path}"\n' for path in sources if path.suffix == ".cpp")
        (folder / "all.cpp").write_text(unit)
        options = ["-std=c++20", "-O2", "-Wall", "-Wextra", "-Werror", "-Wl,--enable-new-dtags"]
        for path in libraries:
            options += [f"-L{path.parent}", "-Xlinker", f"-rpath={path.parent}", f"-l:{path.name}"]
        includes = *libzecc.INCLUDES, f"-I{_HERE}"
        run("g++", "all.cpp", *options, *flags, *includes, "-o", name, cwd=folder)

    return cached(name, build, *map(str, libraries), *flags, *sources) / name
