"""Measures the RTL's coverage under the soak: of compact32, or with CAMPAIGN=full of z7020."""

import argparse
import sys

from zecc_tools.security import is_full
from zecc_tools.security.coverage import measure, report
from zecc_tools.security.soak.verdicts import SoakError


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m zecc_tools.security.coverage", description=__doc__
    )
    parser.parse_args()
    sample = measure.FULL if is_full() else measure.SHORT
    try:
        coverage = measure.measure(sample)
        print(report.write(coverage), end="")
        coverage.check(sample.floors)
    except (SoakError, measure.CoverageError) as error:
        sys.exit(f"coverage: {error}")


if __name__ == "__main__":
    main()
