"""What pynq knows of the fabric: which bitstream it holds, and how fast the core's clock runs."""

import json
import re
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from pynq import Clocks  # type: ignore[import-not-found]
from pynq.pl_server import global_state  # type: ignore[import-not-found]

from zecc.errors import DeviceError

FPGA_STATE = Path("/sys/class/fpga_manager/fpga0/state")
DEVICE_TREE = Path("/proc/device-tree")

_PYNQ_CRYSTAL_HZ = 50_000_000  # what pynq.Clocks assumes of every Zynq-7000


def _record_path() -> Path:
    """Where pynq notes each download, for other processes to see."""
    if hasattr(global_state, "_get_state_path"):
        return Path(global_state._get_state_path())
    return Path(global_state.STATE_DIR, "global_pl_state.json")  # before pynq 3.1


def _hash(bitfile: str | Path) -> object:
    try:
        return global_state.bitstream_hash(bitfile)
    except OSError:
        return None


def drop_stale_cache(bitfile: Path) -> None:
    """pynq 3.0 takes a rebuilt bitstream for the last one at that path, and reuses its clocks."""
    with suppress(OSError, ValueError):
        record = json.loads(_record_path().read_bytes())
        if bitfile.samefile(record["bitfile_name"]) and record["bitfile_hash"] != _hash(bitfile):
            global_state.clear_global_state()


class Watch:
    """Notices when the bitstream that pynq has last been given leaves the fabric.

    Nothing answers the core's address then, and on a Zynq such an access freezes the processor.
    pynq's two records each miss some downloads, so either one is enough to refuse.
    """

    def __init__(self, device: Any) -> None:
        self._device = device
        self.bitfile: str = device.bitfile_name
        self._hash = _hash(self.bitfile)
        self._record = _record_path()
        self._timestamp = getattr(device, "timestamp", None)
        self._record_stamp: tuple[int, int] | None = None
        self._other_here = self._other_recorded = ""
        self._programmed = not device.has_capability("MEMORY_MAPPED")

    def require_unchanged_file(self) -> None:
        """pynq would program the old build, and record its clocks as those of the new one."""
        if _hash(self.bitfile) != self._hash:
            raise DeviceError(
                f"{self.bitfile} has changed since this overlay read it; make a new ZeccOverlay"
            )

    def _look_here(self) -> None:
        timestamp = getattr(self._device, "timestamp", None)
        if timestamp != self._timestamp:
            name = self._device.bitfile_name
            self._other_here = "" if _hash(name) == self._hash else name
            self._timestamp = timestamp

    def recorded_other(self) -> str:
        """The bitstream that any process has last recorded, unless it is ours."""
        try:
            status = self._record.stat()
            stamp = status.st_mtime_ns, status.st_size
            if stamp != self._record_stamp:
                record = json.loads(self._record.read_bytes())
                ours = record.get("bitfile_hash") == self._hash
                self._other_recorded = "" if ours else record["bitfile_name"]
                self._record_stamp = stamp
        except OSError:
            pass  # PL.reset() removes the record, and leaves the fabric as it is
        except ValueError:
            return "another bitstream"  # the record is being written
        return self._other_recorded

    def require_loaded(self) -> None:
        self._look_here()
        if other := self._other_here or self.recorded_other():
            name = "another build" if other == self.bitfile else Path(other).name
            raise DeviceError(
                f"the fabric now holds {name}, not {self.bitfile}; "
                "call the overlay's download(), or make a new ZeccOverlay"
            )
        if not self._programmed:
            if FPGA_STATE.exists() and FPGA_STATE.read_text().strip() != "operating":
                raise DeviceError("the fabric is not programmed; call the overlay's download()")
            self._programmed = True


def _crystal_hz() -> int:
    for path in DEVICE_TREE.glob("*/slcr@*/clkc@*/ps-clk-frequency"):
        return int.from_bytes(path.read_bytes(), "big")
    return _PYNQ_CRYSTAL_HZ


class Fclk:
    """One of the processing system's four clocks, in true MHz whatever the board's crystal."""

    def __init__(self, number: int) -> None:
        self.name = f"FCLK{number}"
        self._number = number
        self._scale = _crystal_hz() / _PYNQ_CRYSTAL_HZ

    @property
    def mhz(self) -> float:
        return float(getattr(Clocks, f"fclk{self._number}_mhz")) * self._scale

    def slow_to(self, limit: float) -> None:
        """Set the fastest rate within the limit. pynq's own setter may round up."""
        Clocks.set_pl_clk(self._number, 63, 1)
        source = self.mhz * 63
        pairs = ((a, b) for b in range(1, 64) for a in range(b, 64) if source / (a * b) <= limit)
        first, second = min(pairs, key=lambda pair: pair[0] * pair[1], default=(63, 63))
        Clocks.set_pl_clk(self._number, 63, second)  # so that it is never fast in between
        Clocks.set_pl_clk(self._number, first, second)


def find_clock(bitfile: str, instance: str) -> Fclk | None:
    """The clock that the .hwh wires to a core; None if it comes from elsewhere, as from an MMCM."""
    hwh = Path(bitfile).with_suffix(".hwh")
    try:
        modules = ElementTree.parse(hwh).iterfind("MODULES/MODULE")
    except (OSError, ElementTree.ParseError):
        warnings.warn(f"cannot read {hwh}, so the core's clock is not checked", stacklevel=2)
        return None
    for module in modules:
        if module.get("FULLNAME") == f"/{instance}":
            for source in module.iterfind("PORTS/PORT[@NAME='s_axi_aclk']/CONNECTIONS/CONNECTION"):
                if match := re.fullmatch("FCLK_CLK([0-3])", source.get("PORT", "")):
                    return Fclk(int(match[1]))
    return None
