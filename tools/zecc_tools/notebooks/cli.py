"""Rewrites facts.json, then executes the notebooks on the simulated core and saves the outputs."""

import argparse
from pathlib import Path

from zecc_tools.notebooks import facts, runner


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="zecc-tools notebooks", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="all of them if left out")
    paths = parser.parse_args(argv).notebooks or runner.notebooks()
    facts.PATH.write_text(facts.text())
    for path in paths:
        partial = path.with_suffix(".partial")
        partial.write_text(runner.execute(path.absolute()), encoding="utf-8")
        partial.replace(path)
        print(f"wrote {path.name}")
    return 0
