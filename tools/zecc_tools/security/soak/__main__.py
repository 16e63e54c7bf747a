"""Soaks the RTL and libzecc with seeded random commands. CAMPAIGN=full runs 100,000."""

import argparse
import sys

from zecc_tools.security import is_full
from zecc_tools.security.soak import report, runs
from zecc_tools.security.soak.verdicts import SoakError


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m zecc_tools.security.soak", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="is added to each run's own")
    offset = parser.parse_args().seed
    chosen = runs.FULL if is_full() else runs.SHORT
    try:
        result = runs.campaign([run._replace(seed=run.seed + offset) for run in chosen])
    except SoakError as error:
        sys.exit(f"soak: {error}")
    print(report.summary(*result), end="")


if __name__ == "__main__":
    main()
