"""Runs both checks, on the library and on broken ones, and prints a table."""

import json
import sys

from zecc_tools.process import ToolError
from zecc_tools.security import OUTPUT
from zecc_tools.security.constant_time import arm, cases, curve_names
from zecc_tools.security.constant_time.defects import BRANCH, DEFECTS, INDEX, NO_WIPE
from zecc_tools.security.constant_time.memcheck import BUILDS, Memcheck

FOLDER = OUTPUT / "constant_time"


def _under_valgrind() -> bool:
    memcheck, passed = Memcheck(FOLDER / "memcheck", curve_names()), True
    for build in BUILDS:
        verdict = memcheck.check(build)
        (FOLDER / f"{build.replace(' ', '')}.log").write_text(verdict.log)
        broken = {d: memcheck.check(build, [d]).errors for d in DEFECTS.values()}
        _row(f"Valgrind, {build}: reports", len(verdict.calls), verdict.errors, *broken.values())
        passed &= verdict.errors == 0 and broken[BRANCH] > 0 and broken[INDEX] > 0
    return passed


def _on_arm() -> bool:
    runs = arm.measure(FOLDER / "arm", curve_names())
    details = {
        " ".join(call): [{**run._asdict(), "stack": len(run.stack)} for run in each]
        for call, each in runs.items()
    }
    (FOLDER / "arm.json").write_text(json.dumps(details, indent=1))
    broken = {d: arm.measure(FOLDER / "broken", ["B-163"], defects=[d]) for d in DEFECTS.values()}
    passed = True
    for what, failing, defect in (
        ("whose instruction count the key changes", arm.unequal_counts, BRANCH),
        ("whose addresses the key changes", arm.unequal_addresses, INDEX),
        ("that leave a secret on the stack", arm.unwiped, NO_WIPE),
    ):
        found = (len(failing(each)) for each in (runs, *broken.values()))
        _row(f"ARM -O2: calls {what}", len(runs), *found)
        passed &= not failing(runs) and bool(failing(broken[defect]))
    return passed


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
