"""The soak of one core."""

from itertools import islice
from pathlib import Path
from random import Random

from zecc import _native
from zecc_hw.profiles import PROFILES
from zecc_tools.security.soak import memory
from zecc_tools.security.soak.bench import Bench
from zecc_tools.security.soak.library import Library
from zecc_tools.security.soak.plans import CALLS, MISDIRECTIONS, Plan, Planner
from zecc_tools.security.soak.registers import Registers
from zecc_tools.security.soak.stimulus import Stimulus
from zecc_tools.security.soak.tally import Tally
from zecc_tools.security.soak.verdicts import SoakError
from zecc_tools.testkit.bus import BusError

LIBZECC = Path(_native.__file__).with_name("libzecc.so")
# The tally still meets new kinds of command after the warm-up. In a full soak, a leak of two bytes
# a command is above these, and so is one Python object in forty commands.
ALLOWED_GROWTH = memory.Size(resident_bytes=1 << 20, heap_bytes=64 << 10, python_blocks=1000)


class Soak:
    def __init__(self, profile: str, bench: Bench, seed: int, libzecc: Path = LIBZECC) -> None:
        self._name, rng = f"{profile}, seed {seed}", Random(seed)
        self.tally, self.steps = Tally(), 0
        hardened = PROFILES[profile].hardened
        self.planner = Planner(PROFILES[profile], hardened, rng)
        self._sources = {t.curve.name: Stimulus(t.curve, rng) for t in self.planner.targets}
        self._registers = Registers(bench, self.planner.targets, hardened, rng, self.tally)
        self._library = Library(bench, libzecc, hardened, rng, self.tally)
        self._registers.take_back()
        self._drawn = self.planner.draw()

    def step(self, plan: Plan) -> None:
        source = self._sources[plan.target.curve.name]
        self.steps += 1
        try:
            if plan.action in CALLS:
                self._registers.hand_over()
                outcome = self._library.run(plan, source)
                if self._library.used_core:
                    self._registers.take_back()
            else:
                flaw = "" if plan.flaw in MISDIRECTIONS else plan.flaw
                outcome = self._registers.run(plan, source.operands(plan.action, flaw))
        except (SoakError, BusError) as error:
            raise type(error)(f"{self._name}, step {self.steps}, {plan}: {error}") from None
        self.tally.count(plan, outcome)

    def draw(self, steps: int) -> None:
        for plan in islice(self._drawn, max(steps, 0)):
            self.step(plan)

    def run_until(self, steps: int) -> memory.Size:
        """Return how much the process has grown after the first tenth of the remaining steps."""
        self.draw((steps - self.steps) // 10)
        warm = memory.measure()
        self.draw(steps - self.steps)
        return memory.growth_since(warm, ALLOWED_GROWTH)
