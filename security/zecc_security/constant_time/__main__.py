"""Runs both checks, on the library and on broken ones, and prints a table."""

import json
import sys

from zecc_cosim.tools import ToolError
from zecc_security import OUTPUT
from zecc_security.constant_time import arm, cases, curve_names
from zecc_security.constant_time.defects import DEFECTS
from zecc_security.constant_time.memcheck import BUILDS, Memcheck

FOLDER = OUTPUT / "constant_time"


def _under_valgrind() -> bool:
    memcheck, passed = Memcheck(FOLDER / "memcheck", curve_names()), True
    for build in BUILDS:
        verdict = memcheck.check(build)
        (FOLDER / f"{build.replace(' ', '')}.log").write_text(verdict.log)
        broken = [memcheck.check(build, [defect]).errors for defect in DEFECTS.values()]
        _row(f"Valgrind, {build}: reports", len(verdict.calls), verdict.errors, *broken)
        passed &= verdict.errors == 0 and all(broken)
    return passed


def _on_arm() -> bool:
    runs = arm.measure(FOLDER / "arm", curve_names())
    details = {" ".join(call): [run._asdict() for run in each] for call, each in runs.items()}
    (FOLDER / "arm.json").write_text(json.dumps(details, indent=1))
    broken = [arm.measure(FOLDER / "broken", ["B-163"], defects=[d]) for d in DEFECTS.values()]
    for what, unequal in (("count", arm.unequal_counts), ("addresses", arm.unequal_addresses)):
        label = f"ARM -O2: calls whose {what} the key changes"
        _row(label, len(runs), *(len(unequal(each)) for each in (runs, *broken)))
    differs = arm.unequal_counts(runs) or arm.unequal_addresses(runs)
    return not differs and all(map(arm.unequal_addresses, broken))


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> int:
    print(f"{len(curve_names())} curves, plain and hardened; {len(cases.KEY_NAMES)} keys on ARM\n")
    _row("Check", "Calls", "libzecc", *(f"With {name}" for name in DEFECTS))
    print("|---" * (3 + len(DEFECTS)) + "|")
    try:
        passed = _under_valgrind() & _on_arm()
    except ToolError as error:
        sys.exit(f"constant_time: {error}")
    if not passed:
        print(f"constant_time: a check has failed; {FOLDER} has the details", file=sys.stderr)
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
