"""A small Linux 6.1 for the Zynq, from Debian's source."""

from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.cache import cached
from zecc_tools.cosim.cross import LINUX
from zecc_tools.process import JOBS, ToolError, run

_ARCHIVE = Path("/usr/src/linux-source-6.1.tar.xz")
_CONFIGS = ROOT / "tools/cosim/linux"
MAKE = ("make", "-s", "ARCH=arm", f"CROSS_COMPILE={LINUX.triple}-")


def source() -> Path:
    if not _ARCHIVE.exists():
        raise ToolError(f"{_ARCHIVE} is missing; install linux-source-6.1")

    def unpack(folder: Path) -> None:
        run("tar", "-xf", _ARCHIVE, "--strip-components=1", cwd=folder)

    return cached("linux-source", unpack, str(_ARCHIVE.stat().st_size))


def kernel(checked: bool = True) -> Path:
    """Return the build folder: with lock checking for tests, or without for benchmarks."""
    name = "checked" if checked else "plain"
    tree, configs = source(), [_CONFIGS / "kernel.config", _CONFIGS / f"{name}.config"]

    def build(folder: Path) -> None:
        make = (*MAKE, "-C", tree, f"O={folder}")
        run(*make, "tinyconfig")
        run(tree / "scripts/kconfig/merge_config.sh", "-m", ".config", *configs, cwd=folder)
        run(*make, "olddefconfig")
        wanted = {line for c in configs for line in c.read_text().splitlines() if line[:1] == "C"}
        if dropped := wanted - set((folder / ".config").read_text().splitlines()):
            raise ToolError(f"Kconfig dropped {', '.join(sorted(dropped))}")
        run(*make, JOBS, "zImage", "modules")

    return cached(f"linux-{name}", build, str(tree), *configs)
