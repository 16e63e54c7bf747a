"""pynq for the emulated Cortex-A9."""

import shutil
import sys
from pathlib import Path

from zecc_tools.cache import cached
from zecc_tools.cosim import debian
from zecc_tools.notebooks import environment
from zecc_tools.process import run

PACKAGES = "/opt/pynq"
LIBRARY_PATH = "/usr/lib/arm-linux-gnueabihf/blas:/usr/lib/arm-linux-gnueabihf/lapack"

# Large, and either built for the host or never imported by pynq.
_LEFT_OUT = shutil.ignore_patterns(
    *("*.so", "*.libs", "*.pyi", "*.bin", "*.ipynb", "__pycache__", "tests", "_pynq", "doc"),
    *("debugpy", "fontTools", "matplotlib*", "mpl_toolkits", "PIL", "typeshed", "tzdata", "zmq"),
    *("notebooks", "tornado", "cryptography", "*.c", "*.h", "*.a", "*.o"),
)


def tree() -> Path:
    """Debian's Python and numpy for armhf, and in PACKAGES, pynq and all else that it needs."""
    system = debian.armhf("python3-numpy", "python3-cffi-backend", "python3-cffi")
    folders = (environment.libraries(), environment.pynq())

    def build(folder: Path) -> None:
        root = folder / "root"
        packages = root / PACKAGES.lstrip("/")
        shutil.copytree(system, root, symlinks=True, ignore=shutil.ignore_patterns("share"))
        for source in folders:
            shutil.copytree(source, packages, ignore=_LEFT_OUT, dirs_exist_ok=True)
        for name in ("numpy", "cffi"):
            shutil.rmtree(packages / name)
        # The guest would take minutes to compile them. Some files are Python 2, and fail.
        script = (
            "import compileall, py_compile, sys; compileall.compile_dir(sys.argv[1], quiet=2, "
            "invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)"
        )
        run(sys.executable, "-c", script, root)

    return cached("guest-pynq", build, Path(__file__), *map(str, (system, *folders))) / "root"
