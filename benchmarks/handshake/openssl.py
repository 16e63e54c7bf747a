"""One ECDHE-ECDSA P-256 handshake of OpenSSL on the Cortex-A9, with and without the provider."""

import json
import re
import sys
from pathlib import Path
from typing import Any

from sw.adapters.openssl import provider

from zecc_hw import ROOT
from zecc_tools import cache, process
from zecc_tools.cosim import cross, linux, module, qemu

SOURCE = Path(__file__).with_suffix(".c")
ROUNDS_IN_QEMU, ROUNDS_ON_BOARD = 3, 200

Row = dict[str, Any]


def _program(on_board: bool) -> Path:
    headers = (ROOT / "benchmarks/bench_clock.h", ROOT / "tools/cosim/zecc_probe.h")
    command = ["gcc"]
    if not on_board:
        libraries = provider.arm_openssl() / provider.ARM_LIBRARIES
        includes = (f"-I{folder}" for folder in provider.arm_includes())
        command = [*cross.LINUX.compiler, *includes, f"-L{libraries}"]

    def build(folder: Path) -> None:
        flags = ("-O2", *cross.WARNINGS, *(f"-I{header.parent}" for header in headers))
        process.run(*command, *flags, SOURCE, "-lssl", "-lcrypto", "-o", folder / "handshake")

    return cache.cached("handshake-openssl", build, *command, SOURCE, *headers) / "handshake"


def _script(program: object, modules: object, configuration: object, rounds: int) -> str:
    return f"""
        OPENSSL_CONF=/dev/null '{program}' {rounds}
        OPENSSL_CONF='{configuration}' OPENSSL_MODULES='{modules}' ZECC_STATS=- \\
            '{program}' {rounds} 2>&1
    """


def _on_board() -> str:
    modules = provider.native().parent
    script = _script(_program(True), modules, provider.CONFIGURATION, ROUNDS_ON_BOARD)
    return process.run("sh", "-ec", script)


def _in_qemu() -> str:
    libraries = provider.arm_openssl() / provider.ARM_LIBRARIES
    files = {
        "/handshake": _program(False),
        "/zecc.ko": module.build(checked=False),
        "/modules/zecc.so": provider.arm(),
        "/openssl.cnf": provider.CONFIGURATION,
        **{f"/usr/lib/{name}": libraries / name for name in ("libssl.so.3", "libcrypto.so.3")},
    }
    script = "insmod /zecc.ko\nexport BENCH_CLOCK=probe\n"
    script += _script("/handshake", "/modules", "/openssl.cnf", ROUNDS_IN_QEMU)
    return linux.boot(script, files=files, node="module", checked=False, estimate=True)


def _check_counts(output: str, rounds: int) -> None:
    """OpenSSL falls back in silence. Setting up takes two keys and two signatures."""
    shaken = 2 * (rounds + 1)
    wanted = (
        f"zecc: keygen={2 + 2 * shaken} ecdh={2 * shaken} sign={2 + shaken} verify={2 * shaken}"
    )
    if wanted not in output.splitlines():
        raise process.ToolError(f"the provider did not report {wanted!r}:\n{output}")


def _processor_ns(sums: Row) -> float:
    """The time for which the processor was not free: running, or stalled on the bus."""
    if sums["method"] == "measured":
        return float(sums["processor_ns"])
    bus = sums["accesses"] * qemu.ACCESS_CYCLES * 1e6 / sums["clock_khz"]
    return float(sums["instructions"] * qemu.INSTRUCTION_PS / 1000 + bus)


def run(on_board: bool = False) -> list[Row]:
    """Return a row for each TLS version and side. Plain microseconds are elapsed time."""
    output, rounds = (_on_board(), ROUNDS_ON_BOARD) if on_board else (_in_qemu(), ROUNDS_IN_QEMU)
    _check_counts(output, rounds)
    sums = [json.loads(line) for line in re.findall(r"^\{.*\}", output, re.MULTILINE)]
    half = len(sums) // 2

    def microseconds(nanoseconds: float) -> float:
        return round(nanoseconds / rounds / 1000, 1)

    return [
        {
            "library": "openssl",
            "name": f"TLS {plain['version']} {plain['side']}",
            "version": plain["version"],
            "side": plain["side"],
            "software_microseconds": microseconds(plain["elapsed_ns"]),
            "software_processor_microseconds": microseconds(_processor_ns(plain)),
            "zecc_microseconds": microseconds(accelerated["elapsed_ns"]),
            "zecc_processor_microseconds": microseconds(_processor_ns(accelerated)),
            "method": plain["method"],
        }
        for plain, accelerated in zip(sums[:half], sums[half:], strict=True)
    ]


if __name__ == "__main__":
    print(json.dumps(run(on_board="--on-board" in sys.argv[1:]), indent=2))
