"""Which experiments make up the campaign, what each must show, and their table."""

import math
from typing import NamedTuple

from zecc_hw.curves import CURVES
from zecc_tools.security import table
from zecc_tools.security.leakage import designs
from zecc_tools.security.leakage.experiment import Experiment, Outcome
from zecc_tools.security.leakage.recorder import Target

WIDE = Target("wide binary", CURVES["B-233"])
COMPACT = Target("compact binary", CURVES["B-163"])
PRIME = Target("prime", CURVES["P-256"])
MONTGOMERY = Target("prime", CURVES["X25519"])
EDWARDS = Target("prime", CURVES["Ed25519"])
ENGINES = (WIDE, COMPACT, PRIME)


class Size(NamedTuple):
    """Traces in a set, both groups together."""

    plain: int
    hardened: int
    mutants: int


_FULL = {
    WIDE: Size(2000, 2000, 2000),
    COMPACT: Size(500, 2000, 200),
    PRIME: Size(500, 2000, 200),
    MONTGOMERY: Size(100, 400, 0),
    EDWARDS: Size(100, 400, 0),
}
_SHORT = {WIDE: Size(200, 200, 200), COMPACT: Size(40, 80, 0), PRIME: Size(40, 80, 0)}

_MUST_LEAK = (designs.PLAIN, designs.FROZEN, designs.SHORT_BLINDING, designs.NO_BLINDING)


def experiments(full: bool, seed: int) -> list[Experiment]:
    plan = []
    for target, size in (_FULL if full else _SHORT).items():
        plan.append(Experiment(target, designs.PLAIN, size.plain, seed))
        plan += [Experiment(target, designs.HARDENED, size.hardened, seed + i) for i in range(2)]
        mutants = [designs.FROZEN, designs.NO_BLINDING]
        if target is WIDE:
            mutants += [designs.SHORT_BLINDING, designs.FIXED_RANDOMISER]
        plan += [Experiment(target, each, size.mutants, seed) for each in mutants if size.mutants]
    return plan


def complaint(outcome: Outcome) -> str | None:
    """A fixed projective randomiser is only reported: the blinded scalar hides it from TVLA."""
    target, design = outcome.experiment.target, outcome.experiment.design
    subject = f"{target.curve.name}, {design.name}, seed {outcome.experiment.seed}"
    if design is designs.HARDENED and outcome.leaks:
        return f"{subject}: leaks in {', '.join(outcome.leaking_stages())}"
    if design in _MUST_LEAK and not outcome.leaks:
        return f"{subject}: the test sees no leak where there is one"
    return None


def written(score: float) -> str:
    return "\N{INFINITY}" if math.isinf(score) else f"{score:,.{2 if score < 10 else 0}f}"


def culprits(outcome: Outcome) -> str:
    cycle = int(outcome.inside.argmax())
    states = ", ".join(outcome.experiment.leaking_states(cycle)) or "no one register"
    return f"the worst is cycle {cycle}, in {outcome.stages[cycle]}: {states}"


def summary(outcomes: list[Outcome]) -> str:
    def row(outcome: Outcome) -> dict[str, object]:
        experiment = outcome.experiment
        return {
            "Engine, curve": f"{experiment.target.engine}, {experiment.target.curve.name}",
            "Design": experiment.design.name,
            "Seed": experiment.seed,
            "Traces": experiment.traces,
            "Samples": outcome.window,
            "Threshold": f"{outcome.threshold:.2f}",
            "Largest t": written(outcome.inside.max()),
            "Samples over": outcome.leaking_stages().total(),
            "Largest t after": written(outcome.outside.max()),
        }

    return table(row(outcomes[0]), (row(outcome).values() for outcome in outcomes))
