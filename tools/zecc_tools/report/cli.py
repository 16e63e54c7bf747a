"""Measures the profiles whose design has changed, and writes docs/profiles.md and its plot."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from tqdm import tqdm

import zecc
from zecc_hw import ROOT
from zecc_hw.profiles import DEFAULT_PROFILE, PROFILES
from zecc_tools.report import cycles, record
from zecc_tools.report.page import page
from zecc_tools.report.plot import plot
from zecc_tools.report.published import CHIP_PROFILE
from zecc_tools.synth import asic, flow, xc7_estimate
from zecc_tools.synth.limits import shortfalls

PAGE = ROOT / "docs/profiles.md"


def _measure(name: str) -> dict[str, Any]:
    if name == record.CHIP:
        return asic.synthesise(PROFILES[CHIP_PROFILE])
    return flow.synthesise(PROFILES[name]) | {"cycles": cycles.count(PROFILES[name])}


def _updated(last: record.Record, names: list[str], jobs: int) -> record.Record:
    if record.CHIP in names:
        asic.require_library()
    # The largest go first, so that no worker is left alone with one at the end.
    names = sorted(names, key=lambda name: -PROFILES[name].lut_budget if name in PROFILES else 0)
    with ThreadPoolExecutor(jobs) as pool:
        results = tqdm(pool.map(_measure, names), total=len(names), disable=not names)
        new = dict(zip(names, results, strict=True))
    profiles = {name: new.get(name) or last["profiles"][name] for name in PROFILES}
    if DEFAULT_PROFILE not in new:
        # Its table adds up the commands that the library sends, which no fingerprint covers.
        counts = cycles.count(PROFILES[DEFAULT_PROFILE])
        profiles[DEFAULT_PROFILE] = profiles[DEFAULT_PROFILE] | {"cycles": counts}
    return {"profiles": profiles, "chip": new.get(record.CHIP, last["chip"])}


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="zecc-tools report", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    parser.add_argument("--jobs", type=int, choices=range(1, 33), default=2, metavar="N")
    parser.add_argument(
        "--only",
        nargs="*",
        choices=list(PROFILES),
        metavar="PROFILE",
        help="measure these, changed or not, and fail if another has changed",
    )
    args = parser.parse_args(argv)
    last = record.read()
    stale = record.stale(last)
    names = stale if args.only is None else args.only
    if others := [name for name in stale if name not in names]:
        print(f"report: {', '.join(others)} changed; run `make report`", file=sys.stderr)
        return 1
    try:
        new = _updated(last, names, args.jobs)
    except (zecc.Error, xc7_estimate.RefusedError) as error:
        print(f"report: {error}", file=sys.stderr)
        return 1

    problems = [
        f"{name}: {problem}"
        for name, figures in new["profiles"].items()
        for problem in shortfalls(PROFILES[name], figures)
    ]
    texts = {PAGE: "\n".join(page(new)) + "\n", record.PATH: record.text(new)}
    if args.check:
        differing = (file for file, text in texts.items() if file.read_text() != text)
        problems += (f"{file.name} is stale; run `make report`" for file in differing)
    else:
        plot(new, PAGE.with_suffix(".svg"))
        for file, text in texts.items():
            file.write_text(text)
        print(f"measured {', '.join(names) or 'no design'}; wrote docs/{PAGE.name} and its plot")
    for problem in problems:
        print(f"report: {problem}", file=sys.stderr)
    return int(bool(problems))
