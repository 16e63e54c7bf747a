"""Rewrites facts.json, then executes the notebooks on the simulated core and saves the outputs."""

import argparse
import sys
from pathlib import Path

from zecc_tools.notebooks import facts, runner
from zecc_tools.process import ToolError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m zecc_tools.notebooks", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="all of them if left out")
    paths = parser.parse_args().notebooks or runner.notebooks()
    try:
        facts.PATH.write_text(facts.text())
        for path in paths:
            partial = path.with_suffix(".partial")
            partial.write_text(runner.execute(path.absolute()), encoding="utf-8")
            partial.replace(path)
            print(f"wrote {path.name}")
    except (runner.CellError, ToolError, OSError) as error:
        print(f"notebooks: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
