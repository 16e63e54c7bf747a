"""Runs experiments, prints their table, and keeps their t-scores and their plot."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from zecc_tools.security.leakage import campaign, designs, plot
from zecc_tools.security.leakage.experiment import Experiment, Outcome


def _keep(outcome: Outcome, folder: Path) -> None:
    experiment = outcome.experiment
    name = f"{experiment.target.curve.name} {experiment.design.name} {experiment.seed}"
    stem = name.lower().replace(" ", "-")
    np.savez_compressed(folder / f"{stem}.npz", t=outcome.scores, stage=outcome.stages)
    after = np.flatnonzero(outcome.outside > outcome.threshold) + outcome.window
    summary = {
        "traces": experiment.traces,
        "cycles": len(outcome.scores),
        "window": outcome.window,
        "threshold": outcome.threshold,
        "samples_over_by_stage": outcome.leaking_stages(),
        "samples_over_after": len(after),
        "first_over_after": int(after[0]) if len(after) else None,
    }
    (folder / f"{stem}.json").write_text(json.dumps(summary, indent=1) + "\n")


def _culprits(outcome: Outcome) -> str:
    cycle = int(outcome.inside.argmax())
    states = ", ".join(outcome.experiment.leaking_states(cycle)) or "no one register"
    return f"the worst is cycle {cycle}, in {outcome.stages[cycle]}: {states}"


def run(plan: list[Experiment], folder: Path, jobs: int) -> list[str]:
    """Returns what is not as it must be."""
    folder.mkdir(parents=True, exist_ok=True)
    print(campaign.HEADER, flush=True)
    outcomes = []
    with ThreadPoolExecutor(jobs) as pool:
        for outcome in pool.map(Experiment.run, plan):
            print(campaign.row(outcome), flush=True)
            _keep(outcome, folder)
            outcomes.append(outcome)
    table = [campaign.HEADER, *map(campaign.row, outcomes)]
    (folder / "table.md").write_text("\n".join(table) + "\n")
    plot.write(outcomes, folder / "leakage.png")

    complaints = []
    for outcome in outcomes:
        if complaint := campaign.complaint(outcome):
            is_leak = outcome.experiment.design is designs.HARDENED
            complaints.append(f"{complaint}; {_culprits(outcome)}" if is_leak else complaint)
    return complaints
