"""libzecc and mbedTLS's hashes, built for the Cortex-A9."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.cache import cached
from zecc_tools.cosim import debian
from zecc_tools.process import JOBS, ToolError, run

HASH_CONFIG = ROOT / "drivers/baremetal/zecc_mbedtls_config.h"
HASH_SOURCES = ("sha1.c", "sha512.c", "platform_util.c")
WARNINGS = ("-Wall", "-Wextra", "-Werror")


@dataclass(frozen=True)
class Target:
    triple: str
    driver: str  # the folder of its part of libzecc

    @property
    def toolchain(self) -> Path:
        return ROOT / f"cmake/{self.triple}.cmake"

    @property
    def compiler(self) -> tuple[str, ...]:
        """The compiler and the processor's flags, as the toolchain file has them."""
        (flags,) = re.findall(r'CMAKE_C_FLAGS_INIT\s+"(.*)"', self.toolchain.read_text())
        return (f"{self.triple}-gcc", *flags.split())

    @property
    def includes(self) -> tuple[str, ...]:
        return tuple(
            f"-I{ROOT / name}" for name in ("drivers/core", "sw/libzecc/include", self.driver)
        )


LINUX = Target("arm-linux-gnueabihf", "drivers/linux/user")
BARE_METAL = Target("arm-none-eabi", "drivers/baremetal")


def mbedtls_source() -> Path:
    """Return mbedTLS 3.6: the tree that the variable MBEDTLS names, or else Debian 13's."""
    if not (named := os.environ.get("MBEDTLS")):
        return debian.source("mbedtls", debian.NEXT)
    tree = Path(named).expanduser().absolute()
    version = tree / "include/mbedtls/build_info.h"
    if not version.is_file() or not re.search(r'STRING\s+"3\.6\.', version.read_text()):
        raise ToolError(f"MBEDTLS={named} is not the source of mbedTLS 3.6")
    return tree


def _hash_flags() -> tuple[str, ...]:
    return (f"-I{mbedtls_source()}/include", f'-DMBEDTLS_CONFIG_FILE="{HASH_CONFIG}"')


def hashes(target: Target) -> Path:
    """Return an archive with all that libzecc takes from mbedTLS, and no more."""
    library = mbedtls_source() / "library"

    def build(folder: Path) -> None:
        sources = (library / name for name in HASH_SOURCES)
        run(
            *target.compiler,
            "-O2",
            "-fPIC" if target is LINUX else "-fstack-usage",
            *_hash_flags(),
            "-c",
            *sources,
            cwd=folder,
        )
        run(f"{target.triple}-ar", "rcs", "libmbedcrypto.a", *folder.glob("*.o"), cwd=folder)

    inputs = (str(library), HASH_CONFIG, target.toolchain, Path(__file__))
    return cached(f"hashes-{target.triple}", build, *inputs) / "libmbedcrypto.a"


def libzecc(target: Target) -> tuple[Path, Path]:
    """Return the two archives that a program links, built with -O2 by the project's CMake files."""
    archive = hashes(target)

    def build(folder: Path) -> None:
        settings = {
            "CMAKE_TOOLCHAIN_FILE": target.toolchain,
            "CMAKE_BUILD_TYPE": "RelWithDebInfo",
            "BUILD_SHARED_LIBS": "OFF",
            "ZECC_WERROR": "ON",
            "MBEDTLS_INCLUDE_DIR": mbedtls_source() / "include",
            "MBEDCRYPTO_LIBRARY": archive,
        }
        run("cmake", "-S", ROOT, "-B", folder, *(f"-D{k}={v}" for k, v in settings.items()))
        run("cmake", "--build", folder, "--target", "zecc", JOBS)

    folders = ("CMakeLists.txt", "cmake", "drivers/core", "sw/libzecc/include", "sw/libzecc/src")
    inputs = [ROOT / name for name in (*folders, target.driver)]
    if target is LINUX:
        inputs += sorted(ROOT.glob("drivers/linux/module/*.h"))
    return cached(f"libzecc-{target.triple}", build, str(archive), *inputs) / "libzecc.a", archive
