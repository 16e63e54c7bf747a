"""The Verilated core, driven word by word."""

from support.registers import ERRORS, OFFSETS, SLOT_WORDS, command, unpack
from zecc_hw.curves import PrimeCurve
from zecc_hw.loading import curve_image
from zecc_tools.testkit.bus import SimulatedCore

LIMIT_CYCLES = 20_000_000


class RawCore:
    def __init__(self, profile):
        self.sim = SimulatedCore(profile)
        self.wait()
        self.abort()

    def read(self, where):
        return self.sim.read(OFFSETS.get(where, where))

    def write(self, where, value):
        self.sim.write(OFFSETS.get(where, where), value)

    def put(self, slot, value):
        for i in range(SLOT_WORDS):
            self.write(OFFSETS[slot] + 4 * i, value >> 32 * i & 0xFFFFFFFF)

    def get(self, slot):
        return sum(self.read(OFFSETS[slot] + 4 * i) << 32 * i for i in range(SLOT_WORDS))

    def load(self, curve):
        """Give the compact or the prime engine a curve."""
        for offset, words, value in curve_image(curve):
            for i in range(words):
                self.write(offset + 4 * i, value >> 32 * i & 0xFFFFFFFF)
        self.write("PRIME_LOADED" if isinstance(curve, PrimeCurve) else "LOADED", curve.id)

    def results(self):
        return self.get("RESULT_X"), self.get("RESULT_Y")

    def status(self):
        return unpack("STATUS", self.read("STATUS"))

    def wait(self):
        """Wait until the core is idle, and return the name of STATUS.ERROR."""
        for _ in range(LIMIT_CYCLES // 200):
            if not (status := self.status())["BUSY"]:
                return ERRORS[status["ERROR"]]
            self.sim.run(200)
        raise AssertionError("the core stays busy")

    def abort(self):
        self.write("CONTROL", 1)
        return self.wait()

    def start(self, opcode, curve, scalar=None, point=None, engine=0):
        if scalar is not None:
            self.put("SCALAR", scalar)
        if point is not None:
            self.put("POINT_X", point[0])
            self.put("POINT_Y", point[1])
        self.write("COMMAND", command(opcode, curve, engine))

    def run(self, *arguments, **options):
        self.start(*arguments, **options)
        return self.wait()
