"""Run the leakage campaign, print its table, and keep its t-scores and its plot."""

import argparse
import os
import sys
from pathlib import Path

from zecc_tools.process import ToolError
from zecc_tools.security import OUTPUT, is_full
from zecc_tools.security.leakage import campaign, choices, report
from zecc_tools.security.leakage.experiment import UnevenTracesError


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m zecc_tools.security.leakage",
        description=__doc__,
        epilog="CAMPAIGN=full selects the full size.",
    )
    parser.add_argument("--seed", type=int, default=1, help="the second set takes the next one")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1, help="sets run at once")
    parser.add_argument("--output", type=Path, default=OUTPUT / "leakage", metavar="FOLDER")
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be at least 1")
    try:
        plan = campaign.experiments(is_full(), options.seed)
        complaints = report.run(plan, options.output, options.jobs)
        shown = choices.table(dict.fromkeys(each.target for each in plan), options.seed)
        (options.output / "choices.md").write_text(shown + "\n")
        print(f"\n{shown}")
    except (OSError, ToolError, UnevenTracesError) as error:
        complaints = [str(error)]
    for complaint in complaints:
        print(f"leakage: {complaint}", file=sys.stderr)
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
