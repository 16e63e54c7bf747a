"""Debian's QEMU, with the Verilated core on the GP0 port of its Zynq."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from zecc_hw import ROOT
from zecc_tools import process
from zecc_tools.cache import cached
from zecc_tools.cosim import debian
from zecc_tools.cosim.cross import WARNINGS
from zecc_tools.process import ToolError
from zecc_tools.stream import stream

MARKER = "ZECC PASS"

# What an estimate charges: 1.2 cycles an instruction at 667 MHz, and a bus access in fabric cycles.
INSTRUCTION_PS = 1800
ACCESS_CYCLES = 20

_TIMER_HZ = 100_000_000  # of QEMU's Cortex-A9 timers, whatever the SLCR says
_NOISE = ("qemu-system-arm: warning:", "reboot: Restarting system")
_SOURCES = ROOT / "tools/cosim/qemu"
_HOST_FEATURES = ("LINUX", "POSIX", "IOVEC", "BYTESWAP_H", "ATOMIC64", "INT128", "PLUGIN", "TCG")


class GuestError(ToolError):
    """The guest did not pass. The message ends with its console."""

    def __init__(self, cause: str, console: str) -> None:
        super().__init__(f"{cause}; the console ends with:\n{console[-8000:]}")
        self.cause, self.console = cause, console


def timer_hz(estimate: bool) -> int:
    """Return the rate of the guest's timers. In an estimate, they show all but the bus's time."""
    return _TIMER_HZ * 1000 // INSTRUCTION_PS if estimate else _TIMER_HZ


def _headers() -> tuple[Path, Path]:
    """Return those of exactly the installed QEMU, and stand-ins for what configure would add."""
    version = process.run("dpkg-query", "-W", "-f", "${source:Version}", "qemu-system-arm")
    tree = debian.source(f"qemu={version}")

    def generate(folder: Path) -> None:
        script, schema = tree / "scripts/qapi-gen.py", tree / "qapi/qapi-schema.json"
        process.run(sys.executable, "-B", script, "-b", "-o", folder / "qapi", schema)
        (folder / "config-poison.h").touch()
        features = "".join(f"#define CONFIG_{name} 1\n" for name in _HOST_FEATURES)
        (folder / "config-host.h").write_text(features)

    return tree / "include", cached("qemu-headers", generate, str(tree), *_HOST_FEATURES)


def _device() -> Path:
    theirs = _headers()
    ours = [ROOT / name for name in ("drivers/core", "drivers/sim", "tools/cosim")]

    def build(folder: Path) -> None:
        glib = process.run("pkg-config", "--cflags", "glib-2.0").replace("-I", "-isystem").split()
        includes = [*(f"-isystem{path}" for path in theirs), *(f"-I{path}" for path in ours)]
        flags = ("-O2", "-shared", "-fPIC", "-D_GNU_SOURCE", *WARNINGS, *glib, *includes)
        process.run("gcc", *flags, *_SOURCES.glob("*.c"), "-o", folder / "zynq-pl.so")

    headers = (header for folder in ours for header in sorted(folder.glob("*.h")))
    return cached("qemu-device", build, str(theirs), _SOURCES, *headers) / "zynq-pl.so"


def run(
    image: Path,
    *,
    profile: str = "z7020",
    estimate: bool = False,
    timeout: float = 900,
    options: Sequence[object] = (),
    on_line: Callable[[str], object] | None = None,
) -> str:
    """Boot an image, and return its console up to the marker.

    QEMU exits with 0 even after a panic, so only the marker, as the last line, is a pass.
    `on_line` sees each line as it comes.
    """
    from zecc import simulator  # not at the top: a board's benchmark may lack the package

    device = f"zynq-pl,rtl={str(simulator.library_path(profile)).replace(',', ',,')}"
    if estimate:
        device += f",instruction-ps={INSTRUCTION_PS},access-cycles={ACCESS_CYCLES}"
    command = (
        *("setpriv", "--pdeathsig", "KILL"),  # or a hung guest would outlive a killed test
        *("qemu-system-arm", "-M", "xilinx-zynq-a9", "-m", "512", "-nic", "none", "-no-reboot"),
        *("-display", "none", "-monitor", "none", "-serial", "null", "-serial", "stdio"),
        *("-icount", "shift=0,sleep=off", "-plugin", _device(), "-device", device),
        *("-kernel", image, *options),
    )
    lines = []

    def keep(line: str) -> None:
        if line.strip() and not line.startswith(_NOISE):
            lines.append(line)
            if on_line:
                on_line(line.rstrip())

    status = stream(command, keep, timeout)
    if status is None:
        raise GuestError(f"the guest did not end within {timeout} s", "".join(lines))
    if status or lines[-1:] != [MARKER + "\n"]:
        cause = f"the guest did not pass (QEMU ended with {status})"
        raise GuestError(cause, "".join(lines))
    return "".join(lines[:-1])
