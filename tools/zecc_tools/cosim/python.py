"""The package's wheel for the Zynq, and a guest's Python with that wheel installed.

Run as a program, it copies the wheels to the folder that it is given.
"""

import shutil
import sys
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.cache import cached
from zecc_tools.cosim import cross, debian
from zecc_tools.process import ToolError, run

PLATFORM = "linux_armv7l"
OLDEST_PYTHON = "3.10"  # the PYNQ image's

_CONFIG = ROOT / "sw/python/native/wheel_mbedtls_config.h"
_CIPHER_SOURCES = ("aes.c", "des.c")
_PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
_FOR_THE_BOARD = ("--platform", PLATFORM, "--python-version", OLDEST_PYTHON, "--only-binary=:all:")
_WHEEL_INPUTS = (
    *("pyproject.toml", "CMakeLists.txt", "README.md", "LICENSE", "cmake", "hw/zecc.f"),
    *("drivers/core", "drivers/sim", "drivers/linux/user", "sw/python/native", "sw/python/zecc"),
    *("sw/libzecc/include", "sw/libzecc/src"),
)

_GUEST_PYTHON = "python3.11"  # Debian 12's, which also compiles the guest's bytecode on the host
_GUEST_LIBRARIES = ("libz.so.1", "libexpat.so.1", "libffi.so.8", "libcrypto.so.3")
_LEFT_OUT = (
    *("asyncio", "curses", "dbm", "distutils", "http", "pydoc*", "sqlite3", "test", "turtle.py"),
    *("unittest", "venv", "wsgiref", "xml", "xmlrpc", "zoneinfo", "sitecustomize.py", "_pyio.py"),
    *("_pydecimal.py", "_test*", "_xx*", "xx*", "_codecs_*", "_curses*", "_dbm*", "_sqlite3*"),
    *("_ssl*", "_bz2*", "_lzma*", "readline*", "cp[0-9][0-9][0-9][0-9].py", "iso*", "mac_*"),
)


def _mbedcrypto() -> Path:
    """Return an archive of the hashes and ciphers, since the PYNQ image has no mbedTLS."""
    library, target = cross.mbedtls_source() / "library", cross.LINUX

    def build(folder: Path) -> None:
        sources = (library / name for name in (*cross.HASH_SOURCES, *_CIPHER_SOURCES))
        flags = (
            "-O2",
            "-fPIC",
            f"-I{library.parent}/include",
            f'-DMBEDTLS_CONFIG_FILE="{_CONFIG}"',
        )
        run(*target.compiler, *flags, "-c", *sources, cwd=folder)
        run(f"{target.triple}-ar", "rcs", "libmbedcrypto.a", *folder.glob("*.o"), cwd=folder)

    inputs = (str(library), _CONFIG, cross.HASH_CONFIG, target.toolchain, Path(__file__))
    return cached("wheel-mbedcrypto", build, *inputs) / "libmbedcrypto.a"


def wheel() -> Path:
    """Return the package's wheel for Linux on the Cortex-A9."""
    archive, mbedtls = _mbedcrypto(), cross.mbedtls_source()

    def build(folder: Path) -> None:
        definitions = {
            "CMAKE_TOOLCHAIN_FILE": cross.LINUX.toolchain,
            "CMAKE_C_FLAGS_RELEASE": "-O2 -DNDEBUG",
            "MBEDTLS_INCLUDE_DIR": mbedtls / "include",
            "MBEDTLS_CONFIG_FILE": _CONFIG,
            "MBEDTLS_LICENSE": mbedtls / "LICENSE",
            "MBEDCRYPTO_LIBRARY": archive,
        }
        settings = (f"--config-settings=cmake.define.{k}={v}" for k, v in definitions.items())
        options = ("--no-deps", "--no-build-isolation", "--wheel-dir", folder, *settings)
        # The host's own flags must not reach the cross compiler.
        environment = {"_PYTHON_HOST_PLATFORM": PLATFORM, "CFLAGS": "", "LDFLAGS": ""}
        run(*_PIP, "wheel", *options, ROOT, env=environment)

    inputs = [ROOT / name for name in _WHEEL_INPUTS]
    inputs += [ROOT / "hw" / name for name in (ROOT / "hw/zecc.f").read_text().split()]
    inputs += sorted(ROOT.glob("drivers/linux/module/*.h"))
    (built,) = cached("wheel-arm", build, str(archive), *inputs).glob(f"*-{PLATFORM}.whl")
    return built


def wheels() -> list[Path]:
    """Return all that pip needs on a board with no network."""
    (pin,) = (
        line
        for line in (ROOT / "requirements.txt").read_text().splitlines()
        if line.startswith("asn1crypto==")
    )

    def fetch(folder: Path) -> None:
        run(*_PIP, "download", *_FOR_THE_BOARD, "--dest", folder, pin)

    return [wheel(), *cached("wheel-dependencies", fetch, pin).glob("*.whl")]


def _compile(tree: Path, folder: Path, *options: str) -> None:
    """A guest would take minutes to. The bytecode is not checked against any file's date."""
    mode = ("--invalidation-mode", "unchecked-hash", "-s", tree, "-p", "/")
    run(f"/usr/bin/{_GUEST_PYTHON}", "-m", "compileall", "-qf", *mode, *options, folder)


def _interpreter() -> Path:
    packages = debian.armhf("python3-minimal", "libpython3-stdlib")

    def trim(folder: Path) -> None:
        tree, standard = folder / "root", f"usr/lib/{_GUEST_PYTHON}"
        ignore = shutil.ignore_patterns(*_LEFT_OUT)
        shutil.copytree(packages / standard, tree / standard, ignore=ignore)
        _compile(tree, tree / standard, "-b")
        for source in list(tree.rglob("*.py")):
            source.unlink()
        for name in ("usr/bin", "usr/lib/arm-linux-gnueabihf"):
            (tree / name).mkdir()
        shutil.copy(packages / "usr/bin" / _GUEST_PYTHON, tree / "usr/bin")
        (tree / "usr/bin/python3").symlink_to(_GUEST_PYTHON)
        for name in _GUEST_LIBRARIES:
            shutil.copy(next(packages.rglob(name)), tree / "usr/lib/arm-linux-gnueabihf")

    return cached("guest-python", trim, str(packages), Path(__file__)) / "root"


def _package() -> Path:
    files = wheels()

    def install(folder: Path) -> None:
        tree = folder / "root"
        site = tree / f"usr/local/lib/{_GUEST_PYTHON}/dist-packages"
        options = ("--no-index", "--no-compile", "--root-user-action=ignore", "--target", site)
        run(*_PIP, "install", *_FOR_THE_BOARD, *options, *files)
        _compile(tree, site)
        command = (site / "bin").rename(tree / "usr/local/bin") / "zecc"
        text = command.read_text()
        command.write_text("#!/usr/bin/python3\n" + text[text.index("import ") :])

    return cached("guest-zecc", install, *map(str, files), Path(__file__)) / "root"


def trees() -> list[Path]:
    """Return the folders that give a guest `python3`, the package, and the `zecc` command."""
    return [_interpreter(), _package()]


def main() -> None:
    (destination,) = map(Path, sys.argv[1:])
    try:
        files = wheels()
    except ToolError as error:
        sys.exit(str(error))
    destination.mkdir(parents=True, exist_ok=True)
    for file in files:
        print(shutil.copy(file, destination))


if __name__ == "__main__":
    main()
