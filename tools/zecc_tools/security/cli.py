"""Runs one campaign and its mutants, and prints its tables; in full size with CAMPAIGN=full."""

import argparse
import os
import sys

from zecc_hw import ROOT
from zecc_tools.security import campaign_seed

CAMPAIGNS = ("formal", "constant-time", "leakage", "faults", "soak", "coverage")


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="zecc-tools security", description=__doc__)
    parser.add_argument("campaign", choices=CAMPAIGNS, type=lambda name: name.replace("_", "-"))
    parser.add_argument(
        "--seed", type=int, default=campaign_seed(), help="of leakage, faults and soak"
    )
    options, for_pytest = parser.parse_known_args(argv)
    tests = ROOT / f"tests/security/test_{options.campaign.replace('-', '_')}.py"
    command = [sys.executable, "-m", "pytest", "--verbose", "--capture=no", str(tests), *for_pytest]
    os.execve(sys.executable, command, os.environ | {"CAMPAIGN_SEED": str(options.seed)})
