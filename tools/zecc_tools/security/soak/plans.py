"""What each step of a soak does: first a tour of everything, then a weighted draw."""

from collections.abc import Iterator
from itertools import accumulate
from random import Random
from typing import NamedTuple

from zecc_hw.curves import AnyCurve, PrimeCurve, is_edwards, is_montgomery
from zecc_hw.profiles import CompactEngine, Engine, PrimeEngine, Profile
from zecc_tools.security.soak import oracle, stimulus
from zecc_tools.testkit.openssl import foreign_curve

# What is wrong with a command apart from its operands.
MISDIRECTIONS = ("unknown_opcode", "unknown_curve", "unknown_engine", "not_loaded")
DISTURBANCES = ("abort", "reset", "busy_write")
# Each call of the library, by the opcode whose operands it is given.
CALLS = {
    "generate_key": "PUBKEY",
    "derive_public_key": "PUBKEY",
    "mul": "MUL",
    "ecdh": "ECDH",
    "sign": "SIGN",
    "verify": "VERIFY",
    "import_compressed": "DECOMPRESS",
    "validate": "VALIDATE",
}
_LIGHT = ("VALIDATE", "COMPRESS", "DECOMPRESS", "ADD", "import_compressed", "validate")
# The core finds these only after it has multiplied.
_LATE = ("bad_checksum", "forgery", "zero_signature", "small_order")
# Of the drawn steps: through the library, multiplication, with a flaw, disturbances, weight.
_MIX = (
    (False, True, False, ("",) * 9 + ("busy_write",), 20.0),
    (False, False, False, ("",) * 4 + ("busy_write",), 18.0),
    (False, None, True, ("",) * 9 + ("busy_write",), 35.0),
    (False, None, False, ("abort", "abort", "reset"), 13.0),
    (False, None, True, ("abort", "abort", "reset"), 6.0),
    (True, None, False, ("",), 3.0),
    (True, None, True, ("",), 1.5),
    (True, None, False, DISTURBANCES, 3.5),
)


class Target(NamedTuple):
    engine: int
    kind: str
    curve: AnyCurve

    @property
    def cost(self) -> float:
        """Roughly, the time to simulate a multiplication, where the wide engine's is one."""
        scale = {"wide": 0.0, "compact": 2 / 163**2.3, "prime": 5 / 256**2.3}[self.kind]
        return float(scale * self.curve.field_bits**2.3) or 1.0


class Plan(NamedTuple):
    target: Target
    action: str  # an opcode, or one of CALLS
    flaw: str = ""
    disturbance: str = ""
    hardened: bool = False  # of a call

    def __str__(self) -> str:
        words = ["hardened" * self.hardened, self.action, self.flaw, self.disturbance]
        where = f"{self.target.curve.name}, {self.target.kind} engine"
        return f"{' '.join(filter(None, words))} on {where}"

    @property
    def multiplies(self) -> bool:
        """If it runs to its end. EdDSA's SIGN is only the last step of a signature."""
        last_step = self.action == "SIGN" and is_edwards(self.target.curve)
        return self.action not in _LIGHT and not last_step


def _targets(index: int, engine: Engine) -> Iterator[Target]:
    kind, foreign = "wide", []
    if isinstance(engine, CompactEngine):
        kind, foreign = "compact", [foreign_curve("sect193r1")]
    elif isinstance(engine, PrimeEngine):
        names = "prime192v1", "brainpoolP320r1"
        kind, foreign = "prime", [foreign_curve(name) for name in names]
    return (Target(index, kind, curve) for curve in (*engine.curves, *foreign))


def _calls(curve: AnyCurve) -> list[str]:
    if is_montgomery(curve):
        return ["generate_key", "derive_public_key", "ecdh", "validate"]
    lacking = ("mul", "ecdh", "import_compressed") if is_edwards(curve) else ()
    return [call for call in CALLS if call not in lacking]


def _call_flaws(curve: AnyCurve, call: str) -> list[str]:
    if call == "generate_key" or (call == "sign" and is_edwards(curve)):
        return []
    if is_edwards(curve) and call == "derive_public_key":
        return []
    return [flaw for flaw in stimulus.flaws(curve, CALLS[call]) if flaw != "zero_signature"]


class Planner:
    def __init__(self, profile: Profile, hardened: bool, rng: Random) -> None:
        self._rng = rng
        self.targets = [t for i, engine in enumerate(profile.engines) for t in _targets(i, engine)]
        self._plans: list[Plan] = []
        for target in self.targets:
            curve = target.curve
            wrong = [
                flaw for flaw in MISDIRECTIONS if flaw != "not_loaded" or target.kind != "wide"
            ]
            for opcode in oracle.opcodes(curve, hardened):
                found = ("", *stimulus.flaws(curve, opcode), *wrong)
                self._plans += [Plan(target, opcode, flaw) for flaw in found]
            # The library takes the first engine that has a curve.
            if curve in profile.curves and target == next(
                t for t in self.targets if t.curve == curve
            ):
                self._plans += [
                    Plan(target, call, flaw, hardened=mode)
                    for call in _calls(curve)
                    for flaw in ("", *_call_flaws(curve, call))
                    for mode in (False, True)[: 1 + hardened]
                ]

    def tour(self, widest_bits: int) -> list[Plan]:
        """Every opcode on every curve, but no multiplication on wider ones than given. Then, on
        the cheapest curve of each engine and form, every flaw, call and disturbance."""
        chosen: dict[object, Plan] = {}
        for plan in sorted(self._plans, key=lambda plan: (plan.target.cost, plan.multiplies)):
            curve = plan.target.curve
            family = plan.target.kind, curve.form if isinstance(curve, PrimeCurve) else None
            if plan.flaw:
                chosen.setdefault((family, plan.action in CALLS, plan.flaw), plan)
            elif plan.action in CALLS:
                chosen.setdefault((family, plan.action, plan.hardened), plan)
            elif curve.field_bits <= widest_bits or not plan.multiplies:
                chosen[plan] = plan
                for disturbance in DISTURBANCES * plan.multiplies:
                    chosen.setdefault((family, disturbance), plan._replace(disturbance=disturbance))
        plans = list(chosen.values())
        self._rng.shuffle(plans)
        return plans

    @staticmethod
    def _weight(plan: Plan) -> float:
        """The slower a step, the rarer."""
        if plan.flaw and plan.flaw not in _LATE:
            weight = plan.target.cost**-0.5 * (0.3 if plan.flaw in MISDIRECTIONS else 1)
        else:
            weight = plan.target.cost ** (-1.8 if plan.multiplies else -1.2)
        return float(weight)

    def draw(self) -> Iterator[Plan]:
        """Without end."""
        pools = []
        for is_call, multiplies, flawed, disturbances, _ in _MIX:
            plans = [
                plan
                for plan in self._plans
                if (plan.action in CALLS, bool(plan.flaw)) == (is_call, flawed)
                and multiplies in (None, plan.multiplies)
            ]
            pools.append((plans, list(accumulate(map(self._weight, plans))), disturbances))
        while True:
            plans, weights, disturbances = self._rng.choices(pools, [row[-1] for row in _MIX])[0]
            plan = self._rng.choices(plans, cum_weights=weights)[0]
            yield plan._replace(disturbance=self._rng.choice(disturbances))
