"""What a soak has run. It grows with the kinds of command, and not with their number."""

from collections import Counter
from dataclasses import dataclass, field

from zecc_tools.security.soak.plans import CALLS, Plan
from zecc_tools.security.soak.verdicts import TimingError

Kind = tuple[str, str, str, int]  # engine, curve, opcode or call, and length or mode


def _class(plan: Plan) -> str:
    if plan.action in CALLS:
        return "libzecc, hardened" if plan.hardened else "libzecc, plain"
    return f"{plan.target.kind} engine"


@dataclass
class Tally:
    outcomes: Counter[tuple[str, str]] = field(default_factory=Counter)  # by class
    successes: Counter[tuple[str, str]] = field(default_factory=Counter)  # by curve and action
    events: Counter[str] = field(default_factory=Counter)
    cycles: dict[Kind, int] = field(default_factory=dict)

    @property
    def steps(self) -> int:
        return self.outcomes.total()

    def count(self, plan: Plan, outcome: str) -> None:
        if outcome == "NONE":
            outcome = "multiplied or signed" if plan.multiplies else "other success"
            self.successes[plan.target.curve.name, plan.action] += 1
        self.outcomes[_class(plan), outcome] += 1
        if plan.disturbance:
            self.events[plan.disturbance] += 1

    def add(self, other: "Tally") -> None:
        """Of the same profile."""
        self.outcomes += other.outcomes
        self.successes += other.successes
        self.events += other.events
        for kind, cycles in other.cycles.items():
            self.time(kind, cycles)

    def time(self, kind: Kind, cycles: int) -> None:
        if (first := self.cycles.setdefault(kind, cycles)) != cycles:
            raise TimingError(f"{kind} took {cycles} cycles, and before that {first}")
