"""What can be said of the driver with no pynq."""

import ctypes
import re
import subprocess
import sys

from zecc import _native, _pynq_bus
from zecc_hw import ROOT, regmap


def test_only_the_driver_needs_pynq():
    script = "import sys; sys.modules['pynq'] = None; import zecc; print('ok'); import zecc.pynq"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, timeout=60
    )
    assert done.stdout == "ok\n"
    assert "zecc.pynq needs the pynq package" in done.stderr


def test_constants_match_their_sources():
    statuses = dict(re.findall(r"(\w+) = (\d+)", (ROOT / "drivers/core/zecc_status.h").read_text()))
    assert int(statuses["ZECC_ERR_BUS"]) == _native.BUS_FAULT
    assert int(statuses["ZECC_ERR_NO_DEVICE"]) == _native.NO_DEVICE
    assert regmap.WINDOW_BYTES == _pynq_bus.WINDOW_BYTES


def test_the_mapped_bus_stays_in_its_window():
    words = regmap.WINDOW_BYTES // 4
    memory, bus, value = (ctypes.c_uint32 * (words + 1))(), _native.BusStruct(), ctypes.c_uint32()
    _native.lib.zecc_linux_mapped_bus(ctypes.byref(bus), memory)
    assert bus.write(bus.context, regmap.WINDOW_BYTES - 4, 0xFEDCBA98) == 0
    assert bus.read(bus.context, regmap.WINDOW_BYTES - 4, value) == 0
    assert value.value == 0xFEDCBA98
    for offset in (regmap.WINDOW_BYTES, 2):
        assert bus.write(bus.context, offset, 1) == _native.BUS_FAULT
        assert bus.read(bus.context, offset, value) == _native.BUS_FAULT
    assert list(memory) == [0] * (words - 1) + [0xFEDCBA98, 0]
    assert 0 < bus.now_us(bus.context) <= bus.now_us(bus.context)
