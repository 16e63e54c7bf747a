"""A simulated core behind a bus whose writes a test may change or refuse."""

import ctypes

from support.rawcore import Bus
from zecc.simulator import Simulator

ZECC_ERR_BUS = 64


class TappedCore:
    """A transport for zecc.Device. `tap(offset, value)` gives the word, or None to fail."""

    def __init__(self, profile, tap):
        self._sim = Simulator(profile)
        real = Bus.from_address(self._sim.bus)

        def write(context, offset, value):
            value = tap(offset, value)
            return ZECC_ERR_BUS if value is None else real.write(context, offset, value)

        self._bus = Bus.from_buffer_copy(real)
        self._bus.write = type(real.write)(write)
        self.bus = ctypes.addressof(self._bus)

    def close(self):
        self._sim.close()
