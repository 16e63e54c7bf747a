"""Runs the fault campaign in both modes. CAMPAIGN=full selects its full size."""

import argparse
import os
import sys

from zecc_tools.process import ToolError
from zecc_tools.security import OUTPUT, is_full
from zecc_tools.security.faults import campaign, report
from zecc_tools.security.faults.harness import Design


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m zecc_tools.security.faults", description=__doc__
    )
    parser.add_argument("--seed", type=int, default=campaign.SEED)
    parser.add_argument("--mode", choices=("plain", "hardened"), help="run only this one")
    options = parser.parse_args()

    design, records = Design(), []
    try:
        for mode in [options.mode] if options.mode else ["plain", "hardened"]:
            print(f"faults: striking {mode} mode", file=sys.stderr)
            hardened, processes = mode == "hardened", os.cpu_count() or 1
            records += campaign.run(design, hardened, is_full(), options.seed, processes)
    except ToolError as error:
        raise SystemExit(f"faults: {error}") from None

    summary, breaches = report.summary(records), report.breaches(records)
    folder = OUTPUT / "faults"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "summary.md").write_text(summary + "\n")
    (folder / "flips.txt").write_text("".join(f"{record}\n" for record in records))
    print(summary)
    for breach in breaches:
        print(f"faults: {breach}", file=sys.stderr)
    return 1 if breaches else 0


if __name__ == "__main__":
    sys.exit(main())
