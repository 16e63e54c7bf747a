"""Runs the proofs on the real RTL, and prints a table of them. The broken designs are tests."""

import sys

from zecc_tools.security.formal import flow, plan, sby
from zecc_tools.security.formal.tools import ToolError


def main() -> int:
    passed = True
    print("| Proof | Profile | Method | Outcome | Covers reached |\n|---|---|---|---|---|")
    for proof, profile in plan.proofs():
        verdict, covers = sby.prove(proof, profile), sby.covers(proof, profile)
        reached = sum(cycle is not None for cycle in covers.values())
        passed &= verdict.proved and reached == len(covers)
        outcome = "proved, unbounded" if verdict.proved else f"NOT PROVED: see {verdict.folder}"
        cells = (proof.name, profile, proof.method, outcome, f"{reached} of {len(covers)}")
        print(f"| {' | '.join(cells)} |", flush=True)
    for profile in plan.profiles():
        found = flow.follow(profile)
        passed &= not found.leaks
        held = f"secrets stay in {found.registers:,} flip-flops and {found.memories} memories"
        outcome = f"LEAKS: {', '.join(found.leaks)}" if found.leaks else held
        print(f"| flow | {profile} | cone of influence | {outcome} | |", flush=True)
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except ToolError as error:
        sys.exit(f"formal: {error}")
