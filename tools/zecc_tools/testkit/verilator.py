"""Verilator builds of any sources, kept in the tools' cache."""

from collections.abc import Callable, Sequence
from pathlib import Path

import zecc
from zecc import simulator
from zecc_hw import ROOT
from zecc_tools.cache import cached
from zecc_tools.process import ToolError
from zecc_tools.testkit.mutation import Mutation, copy_with

# With these, a build of zecc_top gives zecc_sim.h.
SIMULATOR = (
    *(ROOT / "drivers/core" / name for name in ("zecc_bus.h", "zecc_status.h")),
    *(ROOT / "drivers/sim" / name for name in ("zecc_sim.h", "zecc_sim.cpp")),
)


def library(
    name: str,
    sources: Sequence[Path],
    arguments: Sequence[str],
    *,
    mutations: Sequence[Mutation] = (),
    top: str = "zecc_top",
    optimise: str = "-O1",
    prepare: Callable[[Path], None] = lambda _: None,
    edit: Callable[[Path], None] | None = None,
) -> Path:
    """Return a shared library. The sources are copied to one folder, src/ beside it.

    Verilator gets the arguments, and then each Verilog source. `prepare` may add to the copies, and
    `edit` may change the generated C++. List the files that define them among the sources.
    """

    def build(folder: Path) -> None:
        copies, log = copy_with(mutations, sources, folder / "src"), folder / "build.log"
        prepare(folder / "src")
        command = [*arguments, *(path.name for path in copies if path.suffix in (".sv", ".v"))]
        try:
            contents = simulator.compile_model(
                (folder / "src").iterdir(), command, log, top=top, optimise=optimise, edit=edit
            )
        except zecc.DeviceError as error:
            output = log.read_text()[-4000:] if log.exists() else ""
            raise ToolError(f"{name}: {error}\n{output}") from None
        (folder / "libmodel.so").write_bytes(contents)

    recipe = repr((list(arguments), list(mutations), top, optimise))
    return cached(name, build, recipe, Path(simulator.__file__), *sources) / "libmodel.so"
