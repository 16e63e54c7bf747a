"""Builds firmware for QEMU with arm-none-eabi-gcc alone, on a stand-in for Xilinx's BSP."""

from collections.abc import Sequence
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.cache import cached
from zecc_tools.cosim import cross, qemu
from zecc_tools.cosim.cross import BARE_METAL, WARNINGS
from zecc_tools.process import run

RUNTIME = ROOT / "tools/cosim/baremetal"
EXAMPLE = sorted(ROOT.glob("sw/examples/firmware/*.c"))


def build(
    sources: Sequence[Path],
    *,
    flags: Sequence[str] = (),
    libraries: Sequence[Path] = (),
    sdt: bool = False,
    estimate: bool = False,
) -> Path:
    """Return an image in which printf goes to the UART, and a zero from main prints the marker.

    `libraries` come before libzecc. Give `estimate` as to qemu.run, so that timeouts are true.
    """
    folders = sorted({source.parent for source in sources} | {RUNTIME.parent})
    archives = (*libraries, *cross.libzecc(BARE_METAL))
    command = (
        *BARE_METAL.compiler,
        *("-O2", "-g", *WARNINGS, *BARE_METAL.includes),
        *(f"-I{RUNTIME}/include", *(f"-I{folder}" for folder in folders), *["-DSDT"] * sdt),
        f"-DSTANDIN_CPU_HZ={2 * qemu.timer_hz(estimate)}u",
        f'-DSTANDIN_MARKER="{qemu.MARKER}"',
        *(*flags, *sources, *sorted(RUNTIME.glob("*.[cS]"))),
        *("-nostartfiles", "--specs=nosys.specs", "-Wl,--gc-sections,-Ttext=0x100000"),
        *("-Wl,--start-group", *archives, "-Wl,--end-group", "-o", "firmware.elf"),
    )
    folders += [Path(flag[2:]) for flag in flags if flag.startswith(f"-I{ROOT}")]
    included = sorted(
        path for f in folders for path in f.iterdir() if path.suffix in (".h", ".inc")
    )
    inputs: tuple[str | Path, ...] = (repr(command), RUNTIME, *sources, *included, *libraries)
    return cached("firmware", lambda folder: run(*command, cwd=folder), *inputs) / "firmware.elf"
