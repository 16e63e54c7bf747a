"""The seeded campaign: which calls it strikes and how often, its tables, and its promises."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple

from zecc_tools.security import table
from zecc_tools.security.faults import aim
from zecc_tools.security.faults.scenarios import Scenario
from zecc_tools.security.faults.survey import Survey, survey
from zecc_tools.security.faults.trial import Design, Flip, Outcome, Result, Trial

_FLIPS_PER_TRIAL = 125  # then come other keys

# Of every hundred flips. Short curves and single commands get more, since they cost less.
SHARES = {
    Scenario("wide", "B-233", "ecdh"): 14,
    Scenario("wide", "K-163", "ecdh"): 10,
    Scenario("wide", "K-163", "sign"): 12,
    Scenario("wide", "B-233", "pubkey"): 4,
    Scenario("compact", "B-163", "ecdh"): 14,
    Scenario("compact", "B-163", "sign"): 4,
    Scenario("compact", "B-163", "pubkey"): 2,
    Scenario("prime", "P-256", "ecdh"): 14,
    Scenario("prime", "P-256", "sign"): 6,
    Scenario("prime", "P-256", "pubkey"): 3,
    Scenario("prime", "X25519", "ecdh"): 11,
    Scenario("prime", "Ed25519", "sign"): 6,
}


class Aim(NamedTuple):
    name: str
    draw: Callable[[Survey, int, Random], list[Flip]]
    short: int  # flips in each mode
    full: int


ANYWHERE = Aim("Registers and RAM", aim.anywhere, 300, 10_000)
READ_ONLY = Aim("Read-only content", aim.in_read_only, 50, 1_000)
BOUNDARIES = Aim("Steering, at stage boundaries", aim.at_boundaries, 100, 2_000)
BUS = Aim("Shell, during transfers", aim.on_the_bus, 50, 1_000)
AIMS = (ANYWHERE, READ_ONLY, BOUNDARIES, BUS)


class Record(NamedTuple):
    aim: Aim
    trial: Trial
    result: Result

    def __str__(self) -> str:
        trial, flip = self.trial, self.result.flip
        state = trial.design.states[flip.state]
        row = f"[{flip.row}]" if state.depth > 1 else ""
        stage = survey(trial.design, trial.scenario).round_at(flip.cycle).stage
        outcomes = ", then ".join(o.value for o in (self.result.outcome, *self.result.later))
        return (
            f"{trial.scenario}, trial {trial.seed}: {state.name}{row} bit {flip.bit}, "
            f"cycle {flip.cycle} ({stage}): {outcomes}"
        )


def strike(trial: Trial, counts: dict[Aim, int]) -> list[Record]:
    plan, random = survey(trial.design, trial.scenario), Random(f"flips {trial.seed}")
    drawn = [(each, flip) for each, n in counts.items() for flip in each.draw(plan, n, random)]
    results = trial.inject([flip for _, flip in drawn])
    return [Record(each, trial, result) for (each, _), result in zip(drawn, results, strict=True)]


def run(hardened: bool, full: bool, seed: int, processes: int) -> list[Record]:
    """A full campaign divides each scenario into trials. Every other trial starts cold."""
    trials, counts = [], []
    for index, (scenario, share) in enumerate(SHARES.items()):
        parts = -(-ANYWHERE.full * share // 100 // _FLIPS_PER_TRIAL) if full else 1
        totals = {each: (each.full if full else each.short) * share for each in AIMS}
        for part in range(parts):
            chosen = scenario._replace(hardened=hardened, cold=(index + part) % 2 == 1)
            trials.append(Trial(Design(), chosen, f"{seed}.{index}.{part}"))
            counts.append({each: -(-n // (100 * parts)) for each, n in totals.items()})
    with ThreadPoolExecutor(processes) as pool:
        return [record for records in pool.map(strike, trials, counts) for record in records]


def _outcomes(heading: str, grouped: Iterable[tuple[str, Outcome]]) -> str:
    counts: dict[str, Counter[Outcome]] = {}
    for group, outcome in grouped:
        counts.setdefault(group, Counter())[outcome] += 1
    rows = ([name, n.total(), *(n[each] for each in Outcome)] for name, n in counts.items())
    return table((heading, "Flips", *(each.value.capitalize() for each in Outcome)), rows)


def summary(records: Sequence[Record]) -> str:
    """Hidden flips are those that gave no error, and were not seen to vanish during the call."""
    uniform = [(r.trial.scenario, r.result.outcome) for r in records if r.aim is ANYWHERE]
    next_calls = (
        ("an error" if result.outcome.is_error else "a hidden flip", result.later[0])
        for _, _, result in records
        if result.later
    )
    tables = (
        _outcomes("Aim", ((r.aim.name, r.result.outcome) for r in records)),
        _outcomes(f"Engine ({ANYWHERE.name})", ((s.engine, outcome) for s, outcome in uniform)),
        _outcomes(f"Call ({ANYWHERE.name})", ((s.operation, outcome) for s, outcome in uniform)),
        _outcomes("The next call, after", next_calls),
    )
    return "\n".join(tables)


def breaches(records: Sequence[Record]) -> list[str]:
    """Only hardened mode promises no wrong result. Both promise the rest."""
    found = []
    for record in records:
        result = record.result
        if result.released_wrong and record.trial.scenario.hardened:
            found.append(f"a wrong result in {record}")
        if result.failed_to_recover:
            found.append(f"no recovery in {record}")
        if result.left_output:
            found.append(f"output left after an error in {record}")
    return found
