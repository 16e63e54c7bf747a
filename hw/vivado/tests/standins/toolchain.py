"""What the Vitis stand-ins build with: arm-none-eabi-gcc, on the stand-in for Xilinx's BSP.

As in Vitis, only the application's own folder, its settings and the BSP take part, and a failure
is printed but not raised.
"""

import os
import shutil
import sys
from pathlib import Path

from zecc_tools import cache, process
from zecc_tools.cosim import baremetal, cross

LINKER_SCRIPT = Path(__file__).with_name("lscript.ld")

# The flags of Xilinx/embeddedsw's cortexa9_toolchain.cmake.
_GCC = ("arm-none-eabi-gcc", "-mcpu=cortex-a9", "-mfpu=vfpv3", "-mfloat-abi=hard")
_BSP = (*cross.WARNINGS, *baremetal.bsp())


def record(*words):
    with Path(os.environ["STANDIN_RECORD"]).open("a") as file:
        print(*words, sep="\t", file=file)


def _link(elf, command, *inputs):
    """The tests build the same sources for each board and release, so the result is kept."""
    try:
        folder = cache.cached("standin", lambda f: process.run(*command, cwd=f), *inputs)
    except process.ToolError as error:
        print(str(error).partition("\n")[2])
        return
    Path(elf).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(folder / "a.out", elf)


def fsbl(elf):
    if os.environ.get("STANDIN_FAULT") != "fsbl":
        source = Path(__file__).with_name("fsbl.s")
        _link(elf, (*_GCC, "-nostdlib", "-Wl,-Ttext=0", source), source)


def app(elf, sources, *flags):
    sources = Path(sources)
    record("compile", *flags)
    if os.environ.get("STANDIN_FAULT") == "compile":
        flags += ("-include", "missing.h")
    folders = [Path(flag[2:]) for flag in flags if flag.startswith("-I")]
    others = " ".join(flag for flag in flags if not flag.startswith("-I"))
    command = (*_GCC, *flags, *sorted(sources.glob("*.c")), sources / "lscript.ld", *_BSP)
    _link(elf, command, others, sources, *folders, baremetal.RUNTIME, Path(__file__))


if __name__ == "__main__":
    {"fsbl": fsbl, "app": app}[sys.argv[1]](*sys.argv[2:])
