"""One ECDHE-ECDSA P-256 handshake of mbedTLS on the Cortex-A9, with the core and without it."""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from zecc_hw import ROOT
from zecc_tools import process
from zecc_tools.cache import cached
from zecc_tools.cosim import cross, linux, module, qemu
from zecc_tools.process import JOBS, ToolError

SOURCE = Path(__file__).with_name("mbedtls.c")
ADAPTER = ROOT / "sw/adapters/mbedtls"
VARIANTS = ("software", "zecc")
_HOOKED = ("ecp.c", "ecdh.c", "ecdsa.c")  # all of mbedTLS's sources that the hooks change
_LIBZECC = ("drivers/core", "drivers/linux/user", "sw/libzecc/include", "sw/libzecc/src")
# What goes into libmbedcrypto beside mbedTLS.
ADAPTER_SOURCES = (
    *sorted(ADAPTER.glob("*.*")),
    *(ROOT / name for name in _LIBZECC),
    *sorted(ROOT.glob("drivers/linux/module/*.h")),
)
_FILES = ("root.crt", "server.crt", "server.key")


def build(on_board: bool) -> Path:
    """Return a folder with a program for each variant: the default configuration, at -O2."""
    tree = cross.mbedtls_source()
    compiler = ("gcc", *cross.LINUX.compiler[1:]) if on_board else cross.LINUX.compiler

    def make(folder: Path) -> None:
        target = f"C_FLAGS={' '.join(compiler[1:])}"
        if not on_board:
            target = f"TOOLCHAIN_FILE={cross.LINUX.toolchain}"
        settings = (f"-DCMAKE_{target}", "-DCMAKE_BUILD_TYPE=Release")
        levels = ("-DCMAKE_C_FLAGS_RELEASE=-O2", f"-DMBEDTLS_SOURCE_DIR={tree}")
        process.run("cmake", "-S", ADAPTER, "-B", folder, *settings, *levels)
        process.run("cmake", "--build", folder, JOBS)
        includes = (tree / "include", ROOT / "benchmarks", ROOT / "tools/cosim")
        command = (*compiler, "-O2", *(f"-I{path}" for path in includes))
        program = (SOURCE, *cross.WARNINGS, f"-DINSTRUCTION_PS={qemu.INSTRUCTION_PS}")
        archives = [folder / f"mbedtls/library/libmbed{n}.a" for n in ("tls", "x509", "crypto")]
        unhooked = [tree / "library" / name for name in _HOOKED]
        process.run(*command, *program, *archives, "-o", folder / "zecc")
        process.run(*command, *program, *unhooked, *archives, "-o", folder / "software")

    inputs = (SOURCE, ROOT / "benchmarks/bench_clock.h", Path(__file__), *ADAPTER_SOURCES)
    return cached("handshake-mbedtls", make, str(tree), *compiler, *inputs)


def issue(folder: Path) -> list[Path]:
    """Return a new root, a certificate from it, and that certificate's key."""
    request = ("openssl", "req", "-x509", "-noenc", "-newkey", "ec")
    request_p256 = (*request, "-pkeyopt", "ec_paramgen_curve:P-256")
    root = ("-subj", "/CN=root", "-out", "root.crt", "-keyout", "root.key")
    server = ("-subj", "/CN=localhost", "-out", "server.crt", "-keyout", "server.key")
    process.run(*request_p256, *root, cwd=folder)
    process.run(*request_p256, *server, "-CA", "root.crt", "-CAkey", "root.key", cwd=folder)
    return [folder / name for name in _FILES]


def _outputs(on_board: bool, profile: str, rounds: int) -> list[str]:
    """What each variant prints, with the adapter's counts."""
    programs = [build(on_board) / name for name in VARIANTS]
    with tempfile.TemporaryDirectory() as folder:
        files = issue(Path(folder))
        if on_board:
            stats = {"ZECC_STATS": "/dev/stdout"}
            return [process.run(program, *files, rounds, env=stats) for program in programs]
        # The guest's clock starts in 1970, when no certificate was valid yet.
        script = f"date -s @{int(files[1].stat().st_mtime) + 60}\ninsmod zecc.ko\n"
        script += "export BENCH_CLOCK=probe ZECC_STATS=-\n"
        script += "".join(f"echo ---; ./{n} {' '.join(_FILES)} {rounds}\n" for n in VARIANTS)
        console = linux.boot(
            f"cd /bench\n{script}",
            files={
                f"/bench/{path.name}": path for path in (*programs, *files, module.build(False))
            },
            node="module",
            checked=False,
            profile=profile,
            estimate=True,
        )
    return console.split("---\n")[1:]


def run(on_board: bool, profile: str = "z7020", rounds: int = 4) -> list[dict[str, Any]]:
    """Return a record for each TLS version and side, with the mean times in microseconds."""
    outputs = _outputs(on_board, profile, rounds)
    handshakes = 2 * (rounds + 1)
    each = (
        f"keygen={2 * handshakes} ecdh={2 * handshakes} sign={handshakes} verify={2 * handshakes}"
    )
    if [re.findall(r"zecc: (.*)", output) for output in outputs] != [[], [each]]:
        raise ToolError(f"the core should have run {each}, and only for one variant: {outputs}")

    software, zecc = (map(json.loads, re.findall(r"\{.*\}", output)) for output in outputs)
    return [
        {
            "library": "mbedtls",
            "name": f"TLS {plain['version']} {plain['side']}",
            "method": plain["method"],
            "software_microseconds": plain["elapsed_ns"] / 1000,
            "software_processor_microseconds": plain["processor_ns"] / 1000,
            "zecc_microseconds": ours["elapsed_ns"] / 1000,
            "zecc_processor_microseconds": ours["processor_ns"] / 1000,
        }
        for plain, ours in zip(software, zecc, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", action="store_true", help="this machine is one; not in QEMU")
    parser.add_argument("--profile", default="z7020", help="of the core in QEMU")
    args = parser.parse_args()
    try:
        print(json.dumps(run(args.board, args.profile), indent=2))
    except ToolError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
