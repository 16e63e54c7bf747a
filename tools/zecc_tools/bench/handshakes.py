"""One ECDHE-ECDSA P-256 handshake of mbedTLS or OpenSSL, with the core and without it."""

import json
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools import process
from zecc_tools.bench import BenchError, Json, emulated, records, toolchain
from zecc_tools.bench.selection import Selection
from zecc_tools.cosim import cross, provider, qemu

SOURCES = ROOT / "benchmarks/handshake"
_HEADERS = (ROOT / "benchmarks/bench_clock.h", ROOT / "tools/cosim/zecc_probe.h")
FLAGS = (
    *(f"-I{header.parent}" for header in _HEADERS),
    f"-DINSTRUCTION_PS={qemu.INSTRUCTION_PS}",
)

_HOOKED = ("ecp.c", "ecdh.c", "ecdsa.c")  # all of mbedTLS's sources that the hooks change


def _compile(name: str, compiler: tuple[str, ...], *link: str | Path) -> Path:
    command = (*compiler, "-O2", *cross.WARNINGS, *FLAGS, SOURCES / f"{name}.c", *link)
    return cross.compiled(f"{name}-handshake", command, *_HEADERS)


def issue(folder: Path) -> list[Path]:
    """Return a new root, a certificate from it, and that certificate's key."""
    request = ("openssl", "req", "-x509", "-noenc", "-newkey", "ec")
    request_p256 = (*request, "-pkeyopt", "ec_paramgen_curve:P-256")
    root = ("-subj", "/CN=root", "-out", "root.crt", "-keyout", "root.key")
    server = ("-subj", "/CN=localhost", "-out", "server.crt", "-keyout", "server.key")
    process.run(*request_p256, *root, cwd=folder)
    process.run(*request_p256, *server, "-CA", "root.crt", "-CAkey", "root.key", cwd=folder)
    return [folder / name for name in ("root.crt", "server.crt", "server.key")]


def _shell(script: str, files: Mapping[str, Path], on_board: bool) -> str:
    """Run a script in a folder with these files: on this board, or in QEMU over the module."""
    script = f"exec 2>&1\nexport ZECC_STATS=-\n{script}"
    if on_board:
        with tempfile.TemporaryDirectory() as folder:
            for name, path in files.items():
                Path(folder, name).symlink_to(path)
            return process.run("sh", "-ec", script, cwd=Path(folder))
    # The guest's clock starts in 1970, when no certificate was valid yet.
    newest = max(int(path.stat().st_mtime) for path in files.values())
    script = f"date -s @{newest + 60}\ncd /bench\nexport LD_LIBRARY_PATH=/bench\n{script}"
    inside = {f"/bench/{name}": path for name, path in files.items()}
    return emulated.shell(script, inside, Selection(), lambda _: None)


def _lines(output: str, rounds: int, keys: int = 0) -> list[Json]:
    """Return the records of both runs. `keys` are made, and as many signatures, for setting up.

    A library could fall back on software in silence, so the adapter's counts must be right.
    """
    shaken = 2 * (rounds + 1)
    wanted = (
        f"keygen={keys + 2 * shaken} ecdh={2 * shaken} sign={keys + shaken} verify={2 * shaken}"
    )
    if re.findall(r"^zecc: (keygen=.*)", output, re.MULTILINE) != [wanted]:
        raise BenchError(f"the core should have run {wanted}, in one of two runs:\n{output}")
    return [json.loads(line) for line in re.findall(r"^\{.*\}", output, re.MULTILINE)]


def _mbedtls(on_board: bool) -> list[Json]:
    """Its default configuration, at -O2."""
    tree, rounds = cross.mbedtls_source(), 4
    compiler = (toolchain.NATIVE if on_board else toolchain.LINUX).compiler
    target: dict[str, object] = {"CMAKE_TOOLCHAIN_FILE": cross.LINUX.toolchain}
    if on_board:
        target = {"CMAKE_C_FLAGS": " ".join(compiler[1:])}
    built = cross.cmake(
        "handshake-library",
        cross.MBEDTLS_ADAPTER,
        {"CMAKE_BUILD_TYPE": "Release", "CMAKE_C_FLAGS_RELEASE": "-O2", "MBEDTLS_SOURCE_DIR": tree}
        | target,
    )
    compiler = (*compiler, f"-I{tree}/include")
    archives = [built / f"mbedtls/library/libmbed{name}.a" for name in ("tls", "x509", "crypto")]
    unhooked = (tree / "library" / name for name in _HOOKED)
    programs = {
        "software": _compile("mbedtls", compiler, *unhooked, *archives),
        "zecc": _compile("mbedtls", compiler, *archives),
    }
    with tempfile.TemporaryDirectory() as folder:
        files = {path.name: path for path in issue(Path(folder))}
        script = "".join(f"./{name} {' '.join(files)} {rounds}\n" for name in programs)
        return _lines(_shell(script, files | programs, on_board), rounds)


def _openssl(on_board: bool) -> list[Json]:
    files = {"openssl.cnf": provider.CONFIGURATION}
    if on_board:
        rounds, compiler = 200, ["gcc"]
        files["zecc.so"] = provider.native()
    else:
        libraries = provider.arm_openssl() / provider.ARM_LIBRARIES
        rounds, compiler = 3, [*cross.LINUX.compiler, f"-L{libraries}"]
        compiler += (f"-I{folder}" for folder in provider.arm_includes())
        files["zecc.so"] = provider.arm()
        files |= {name: libraries / name for name in ("libssl.so.3", "libcrypto.so.3")}
    files["handshake"] = _compile("openssl", tuple(compiler), "-lssl", "-lcrypto")
    script = (
        f"OPENSSL_CONF=/dev/null ./handshake {rounds}\n"
        f'OPENSSL_CONF=openssl.cnf OPENSSL_MODULES="$PWD" ./handshake {rounds}\n'
    )
    found = _lines(_shell(script, files, on_board), rounds, keys=2)
    for sums in found:
        if not on_board:
            counts = (sums[name] for name in ("instructions", "accesses", "clock_khz"))
            sums["processor_ns"] = records.processor_ns(*counts)
        sums |= {name: sums[name] / rounds for name in ("elapsed_ns", "processor_ns")}
    return found


LIBRARIES = {"mbedtls": _mbedtls, "openssl": _openssl}


def run(library: str, on_board: bool) -> list[Json]:
    """Return a row for each TLS version and side, with the mean times in microseconds."""
    found = LIBRARIES[library](on_board)
    half = len(found) // 2
    return [
        {
            "library": library,
            "name": f"TLS {plain['version']} {plain['side']}",
            "version": plain["version"],
            "side": plain["side"],
            "method": plain["method"],
            "software_microseconds": round(plain["elapsed_ns"] / 1000, 1),
            "software_processor_microseconds": round(plain["processor_ns"] / 1000, 1),
            "zecc_microseconds": round(ours["elapsed_ns"] / 1000, 1),
            "zecc_processor_microseconds": round(ours["processor_ns"] / 1000, 1),
        }
        for plain, ours in zip(found[:half], found[half:], strict=True)
    ]
