"""Builds the real RTL under Verilator, with all its state in reach."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from zecc_hw import ROOT
from zecc_tools import process
from zecc_tools.cache import cached
from zecc_tools.security.broken import Defect, copy_with
from zecc_tools.security.probe.design import State, read_states

HERE = Path(__file__).parent
CORE, SIM = ROOT / "drivers/core", ROOT / "drivers/sim"
SHARED = "libzecc_probe.so"
_ELABORATE = (
    *("--top-module", "zecc_top", "-Wno-fatal", "--unroll-count", "256"),
    "-DZECC_REST_IDLE_ENGINES",
)
_TRANSLATE = (
    *("--cc", "--exe", "-O3", "--x-assign", "unique", "--x-initial", "unique"),
    *("-CFLAGS", "-std=c++17 -fPIC -fvisibility=hidden -I..", "-LDFLAGS", "-shared", "-o", SHARED),
)
# The model comes in a hundred files. As two, it compiles in half the time.
_MAKE = (
    *("make", "-j2", "-f", "Vzecc_top.mk", "OPT_FAST=-O1", "OPT_GLOBAL=-O1"),
    *("VM_PARALLEL_BUILDS=1", "VM_FAST=each_cycle", "VM_SLOW=once"),
)


def _rtl() -> list[Path]:
    return [ROOT / "hw" / name for name in (ROOT / "hw/zecc.f").read_text().split()]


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


def _table(found: Sequence[State]) -> str:
    return "".join(
        f'{{"{s.name}", "TOP.{s.path.rpartition(".")[0]}", "{s.variable}", '
        f"ZECC_STATE_{s.kind.name}, {s.width}, {s.depth}, {s.writable_depth}}},\n"
        for s in found
    )


def _compile(model: Path) -> None:
    parts = sorted(path.name for path in model.glob("Vzecc_top*.cpp"))
    once = [n for n in parts if any(word in n for word in ("__Slow", "__Syms", "__ConstPool"))]
    for name, members in ("once", once), ("each_cycle", [n for n in parts if n not in once]):
        (model / f"{name}.cpp").write_text("".join(f'#include "{n}"\n' for n in members))
    process.run(*_MAKE, cwd=model)


def library(profile: str = "z7020", defects: Sequence[Defect] = ()) -> Path:
    """Return the folder of the shared library that zecc_probe_sim.h describes."""
    rtl = _rtl()
    wrapper = [
        *(CORE / "zecc_bus.h", CORE / "zecc_status.h", SIM / "zecc_sim.h"),
        *(SIM / "zecc_sim.cpp", HERE / "zecc_probe_sim.h", HERE / "zecc_probe_sim.cpp"),
    ]
    verilator = ("verilator", *_ELABORATE, f'-GProfile="{profile}"')

    def build(folder: Path) -> None:
        # Verilator's makefiles cannot take a path with a space.
        with TemporaryDirectory(prefix="zecc-") as temporary:
            work, names = Path(temporary), [path.name for path in rtl]
            copy_with(defects, [*rtl, *wrapper], work)
            xml = folder / "design.xml"
            process.run(*verilator, "--xml-only", "--xml-output", xml, *names, cwd=work)
            found = read_states(xml)
            (work / "probe.vlt").write_text(_configuration(found))
            (work / "states.inc").write_text(_table(found))
            process.run(
                *verilator, *_TRANSLATE, "probe.vlt", *names, "zecc_probe_sim.cpp", cwd=work
            )
            _compile(work / "obj_dir")
            process.run("cp", work / "obj_dir" / SHARED, folder)

    recipe = repr(list(defects))
    return cached(
        f"probe-{profile}", build, recipe, HERE / "design.py", HERE / "model.py", *rtl, *wrapper
    )


def states(profile: str = "z7020", defects: Sequence[Defect] = ()) -> list[State]:
    """Return what zecc_state_at lists, in the same order."""
    return read_states(library(profile, defects) / "design.xml")
