"""The seeded campaign: which calls it strikes, and how often."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import NamedTuple

from zecc_tools.security.faults import aim
from zecc_tools.security.faults.scenarios import Scenario
from zecc_tools.security.faults.survey import Survey, survey
from zecc_tools.security.faults.trial import Design, Flip, Result, Trial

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


def _trials(hardened: bool, full: bool, seed: int) -> Iterator[tuple[Trial, int]]:
    """Yield each trial, and into how many its scenario is divided. Every other starts cold."""
    for index, (scenario, share) in enumerate(SHARES.items()):
        parts = -(-ANYWHERE.full * share // 100 // _FLIPS_PER_TRIAL) if full else 1
        for part in range(parts):
            chosen = scenario._replace(hardened=hardened, cold=(index + part) % 2 == 1)
            yield Trial(Design(), chosen, f"{seed}.{index}.{part}"), parts


def strike(trial: Trial, counts: dict[Aim, int]) -> list[Record]:
    plan, random = survey(trial.design, trial.scenario), Random(f"flips {trial.seed}")
    drawn = [(each, flip) for each, n in counts.items() for flip in each.draw(plan, n, random)]
    results = trial.inject([flip for _, flip in drawn])
    return [Record(each, trial, result) for (each, _), result in zip(drawn, results, strict=True)]


def run(hardened: bool, full: bool, seed: int, processes: int) -> list[Record]:
    def run_trial(planned: tuple[Trial, int]) -> list[Record]:
        trial, parts = planned
        share = SHARES[trial.scenario._replace(hardened=False, cold=False)]
        totals = {each: (each.full if full else each.short) * share for each in AIMS}
        return strike(trial, {each: -(-n // (100 * parts)) for each, n in totals.items()})

    trials = list(_trials(hardened, full, seed))
    with ThreadPoolExecutor(processes) as pool:
        return [record for records in pool.map(run_trial, trials) for record in records]
