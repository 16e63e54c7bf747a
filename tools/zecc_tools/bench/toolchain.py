"""The compilers that the benchmark is built with, and the libraries that each of them finds."""

import os
import platform
from dataclasses import dataclass
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools.bench import BenchError
from zecc_tools.cache import cached
from zecc_tools.cosim import cross, debian
from zecc_tools.process import JOBS, run

PROGRAM = ROOT / "benchmarks/program"

_IS_ARM = platform.machine() == "armv7l"
_MBEDTLS_CONFIG = PROGRAM / "mbedtls_config.h"
_MBEDTLS_MODULES = (
    *("asn1parse", "asn1write", "bignum", "bignum_core", "constant_time", "ecdsa", "ecp"),
    *("ecp_curves", "hmac_drbg", "md", "platform_util", "sha256"),
)


@dataclass(frozen=True)
class Library:
    flags: tuple[str, ...]  # to compile against it
    archives: tuple[Path, ...]


@dataclass(frozen=True)
class Toolchain:
    target: cross.Target
    native: bool = False  # with this machine's compiler and libraries
    defines: tuple[str, ...] = ()

    @property
    def compiler(self) -> tuple[str, ...]:
        if not self.native:
            return self.target.compiler
        return ("cc", *self.target.compiler[1:] * _IS_ARM)

    def tool(self, name: str) -> str:
        return name if self.native else f"{self.target.triple}-{name}"

    @property
    def _has_system_mbedtls(self) -> bool:
        return self.native and not (os.environ.get("MBEDTLS") and _IS_ARM)

    def _system_archive(self, name: str, package: str) -> Path:
        path = Path(run("cc", f"-print-file-name={name}").strip())
        if not path.is_absolute():
            raise BenchError(f"the compiler finds no {name}; install {package}")
        return path.resolve()

    def mbedtls(self) -> Library:
        if self._has_system_mbedtls:
            return Library((), (self._system_archive("libmbedcrypto.a", "libmbedtls-dev"),))
        tree = cross.mbedtls_source()
        flags = (f"-I{tree}/include", f'-DMBEDTLS_CONFIG_FILE="{_MBEDTLS_CONFIG}"')
        options = ("-O2", "-marm")  # which takes fewer instructions than Thumb

        def build(folder: Path) -> None:
            sources = (tree / f"library/{name}.c" for name in _MBEDTLS_MODULES)
            run(*self.compiler, *options, *flags, "-c", *sources, cwd=folder)
            run(self.tool("ar"), "rcs", "lib.a", *sorted(folder.glob("*.o")), cwd=folder)

        words = (*_MBEDTLS_MODULES, *self.compiler, *options)
        folder = cached("bench-mbedtls", build, str(tree), _MBEDTLS_CONFIG, *words)
        return Library(flags, (folder / "lib.a",))

    def openssl(self) -> Library:
        """Debian builds it with -O2 and its ARM assembly."""
        if self.native:
            return Library((), (self._system_archive("libcrypto.a", "libssl-dev"),))
        usr, triple = debian.armhf("libssl-dev", dependencies=False) / "usr", self.target.triple
        flags = (f"-isystem{usr}/include", f"-isystem{usr}/include/{triple}")
        return Library(flags, (usr / f"lib/{triple}/libcrypto.a",))

    def libzecc(self) -> Library:
        if not self._has_system_mbedtls:  # a board's own compiler answers to the triple too
            return Library(self.target.includes, cross.libzecc(self.target))
        mbedtls = self.mbedtls()
        settings = (
            "-DCMAKE_BUILD_TYPE=RelWithDebInfo",
            "-DBUILD_SHARED_LIBS=OFF",
            f"-DCMAKE_C_FLAGS={' '.join(self.compiler[1:])}",
        )

        def build(folder: Path) -> None:
            run("cmake", "-S", ROOT, "-B", folder, *settings)
            run("cmake", "--build", folder, "--target", "zecc", JOBS)

        names = ("CMakeLists.txt", "drivers/core", "drivers/linux", "sw/libzecc")
        folder = cached("bench-libzecc", build, *settings, *(ROOT / name for name in names))
        return Library(self.target.includes, (folder / "libzecc.a", *mbedtls.archives))


LINUX = Toolchain(cross.LINUX)
NATIVE = Toolchain(cross.LINUX, native=True)


def bare_metal(cpu_hz: int, probe: bool) -> Toolchain:
    return Toolchain(
        cross.BARE_METAL, defines=(f"-DBENCH_CPU_HZ={cpu_hz}u", *["-DBENCH_PROBE"] * probe)
    )
