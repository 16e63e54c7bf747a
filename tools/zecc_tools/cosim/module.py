"""The kernel module, cross-compiled from the tree that DKMS would get."""

import re
import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.cache import cached
from zecc_tools.cosim import debian
from zecc_tools.cosim.cross import LINUX
from zecc_tools.cosim.kernel import MAKE, kernel
from zecc_tools.process import JOBS, run

SOURCES = ROOT / "drivers/linux/module"


def stage(folder: Path) -> Path:
    run(SOURCES / "stage.sh", folder)
    return folder


def make(tree: Path, kernel_options: Sequence[object]) -> Path:
    """Build a staged tree. Any warning is an error."""
    run(*MAKE, JOBS, *kernel_options, f"M={tree}", "KCFLAGS=-Werror", "modules")
    return tree / "zecc.ko"


def debian_headers(suite: str) -> tuple[object, ...]:
    """Return make's options for the armhf kernel of a Debian release, with our compiler."""
    plan = debian.apt("--simulate", "install", "linux-headers-armmp", suite=suite)
    packages = re.findall(r"^Inst (linux-(?:headers|kbuild)-\d\S*)", plan, re.M)
    headers = debian.armhf(*sorted(packages), suite=suite, dependencies=False)
    libraries = debian.armhf("libc6", suite=suite, dependencies=False)

    def emulate_tools(folder: Path) -> None:
        shutil.copytree(headers / "usr", folder / "usr", symlinks=True)
        prefix = libraries if (libraries / "lib").exists() else libraries / "usr"
        for tool in list(folder.glob("usr/lib/linux-kbuild-*/scripts/**/*")):
            if tool.is_file() and tool.read_bytes().startswith(b"\x7fELF"):
                program = tool.rename(f"{tool}.arm")
                command = shlex.join(("qemu-arm", "-L", str(prefix), "-0", str(tool), str(program)))
                tool.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
                tool.chmod(0o755)

    root = cached("kernel-headers", emulate_tools, str(headers), str(libraries), Path(__file__))
    (common,), (armmp,) = (root.glob(f"usr/src/*-{name}") for name in ("common", "armmp"))
    # Debian 13 built its kernel with a compiler that has one more flag.
    compiler = (f"CC={LINUX.triple}-gcc", "CONFIG_CC_HAS_MIN_FUNCTION_ALIGNMENT=")
    return ("-C", armmp, "-f", common / "Makefile", *compiler)


def build(checked: bool = True) -> Path:
    """Return zecc.ko for the kernel that linux.boot starts."""
    options = ("-C", str(kernel(checked)))
    with tempfile.TemporaryDirectory() as name:
        inputs = (*options, stage(Path(name, "tree")))
        return cached("module", lambda folder: make(stage(folder), options), *inputs) / "zecc.ko"
