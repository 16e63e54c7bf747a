"""Simulators with pins.cpp, and broken copies of libzecc."""

import shutil
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from zecc import simulator
from zecc_hw import ROOT
from zecc_tools import cache, process
from zecc_tools.security.broken import Defect, copy_with

RTL = [ROOT / "hw" / name for name in (ROOT / "hw/zecc.f").read_text().split()]

_CORE = ROOT / "drivers/core"
_HARNESS = [
    *(_CORE / name for name in ("zecc_bus.h", "zecc_status.h")),
    *(ROOT / "drivers/sim" / name for name in ("zecc_sim.h", "zecc_sim.cpp")),
    Path(__file__).with_name("pins.cpp"),
]


def pin_simulator(
    profile: str,
    defects: Sequence[Defect] = (),
    *,
    flags: Sequence[str] = (),
    optimise: str = "-O1",
    edit: Callable[[Path], None] = lambda _: None,
    edit_sources: Sequence[Path] = (),
) -> Path:
    """Verilated as the users' simulator is. `edit` may change the C++ before it is compiled."""
    sources = [*RTL, *_HARNESS]
    options = [option for option in simulator._OPTIONS if option != "--build"]
    verilate = ["verilator", *options, *flags, f'-GProfile="{profile}"']
    verilate += [*(path.name for path in RTL), "pins.cpp"]
    make = ["make", "-j2", "-f", "Vzecc_top.mk", f"OPT_FAST={optimise}", f"OPT_GLOBAL={optimise}"]

    def build(folder: Path) -> None:
        # Verilator's makefiles cannot take a path with a space, which the cache's may have.
        with tempfile.TemporaryDirectory(prefix="zecc-") as temporary:
            model = Path(temporary, "obj_dir")
            copy_with(defects, sources, model.parent)
            process.run(*verilate, cwd=model.parent)
            edit(model)
            process.run(*make, cwd=model)
            shutil.copy(model / simulator._LIBRARY, folder)

    recipe = repr((verilate, make, list(defects)))
    folder = cache.cached(f"soak-{profile}", build, recipe, *edit_sources, *sources)
    return folder / simulator._LIBRARY


def broken_libzecc(defects: Sequence[Defect]) -> Path:
    folders = (_CORE, ROOT / "sw/libzecc/include", ROOT / "sw/libzecc/src")
    sources = [path for folder in folders for path in sorted(folder.iterdir())]

    def build(folder: Path) -> None:
        code = [copy for copy in copy_with(defects, sources, folder) if copy.suffix == ".c"]
        options = ("-shared", "-fPIC", "-Wl,-Bsymbolic", "-o", "libzecc.so")
        process.run("gcc", *options, *code, "-lmbedcrypto", cwd=folder)

    return cache.cached("soak-libzecc", build, repr(list(defects)), *sources) / "libzecc.so"
