"""pynq's own device for a Zynq, with the Verilated core for its fabric.

Parsing, caching, the clocks, the firmware file and the record of downloads are pynq's code.
Stand-ins take the place of the FPGA manager, XRT and /dev/mem.
"""

import struct
from pathlib import Path

import pynq
import stand_in_design
from pynq.pl_server import embedded_device, global_state

FIRMWARE = "/lib/firmware"
SLCR, IO_PLL_CTRL = 0xF8000000, 0xF8000108
CYCLES_PER_READ = 500  # time passes between two accesses from Python


class Frozen(BaseException):
    """An access that no slave answers, which would freeze a real board."""


def keep_files_in(folder, assign=setattr):
    """Point everything that pynq writes at a folder."""
    assign(global_state, "STATE_DIR", str(folder))
    assign(embedded_device, "__file__", str(folder / "embedded_device.py"))
    assign(embedded_device, "Path", lambda name: folder if name == FIRMWARE else Path(name))
    assign(embedded_device, "_create_xclbin", lambda _: embedded_device.DEFAULT_XCLBIN)
    assign(embedded_device.EmbeddedDevice, "BS_FPGA_MAN", folder / "firmware")
    assign(embedded_device.EmbeddedDevice, "BS_FPGA_MAN_FLAGS", folder / "flags")
    assign(pynq.ps, "CPU_ARCH", "armv7l")


class Fabric:
    """What outlives a process: the cores by their addresses, and the clock registers."""

    def __init__(self, make_core):
        self._make_core = make_core
        self.cores = {}
        self.slcr = {IO_PLL_CTRL: 20 << 12}  # 50 MHz times 20
        self.downloads = self.accesses = 0

    def program(self, description):
        self.downloads += 1
        self.cores = {at: self._make_core(description["profile"]) for at in description["cores"]}

    def _core(self, address):
        self.accesses += 1
        if not (core := self.cores.get(address & ~0xFFFF)):
            raise Frozen(hex(address))
        return core

    def read(self, address):
        if address >= SLCR:
            return self.slcr.get(address, 0)
        core = self._core(address)
        core.run(CYCLES_PER_READ)
        return core.read(address & 0xFFFF)

    def write(self, address, value):
        if address >= SLCR:
            self.slcr[address] = value
        else:
            self._core(address).write(address & 0xFFFF, value)


class Board(embedded_device.EmbeddedDevice):
    """One process's view of a fabric. It becomes pynq's active device."""

    name = "stand-in"
    arch = "armv7l"

    def __init__(self, fabric):
        pynq.Device.__init__(self, "stand-in")
        self.capabilities = {"REGISTER_RW": True}
        self.fabric = fabric
        pynq.Device.active_device = self
        if "_real_instance" in vars(pynq.Clocks):  # it keeps the first device that it meets
            del pynq.Clocks._real_instance

    def shutdown(self):
        pass

    def _xrt_download(self, data):
        pass

    def download(self, bitstream, parser=None):
        super().download(bitstream, parser)
        firmware = embedded_device.Path(FIRMWARE) / self.BS_FPGA_MAN.read_text()
        self.fabric.program(stand_in_design.description_in(firmware.read_bytes()))

    def read_registers(self, address, length):
        return b"".join(
            struct.pack("<I", self.fabric.read(address + i)) for i in range(0, length, 4)
        )

    def write_registers(self, address, data):
        for i, (value,) in enumerate(struct.iter_unpack("<I", data)):
            self.fabric.write(address + 4 * i, value)
