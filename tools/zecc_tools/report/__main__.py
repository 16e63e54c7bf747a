"""Synthesises and runs every profile, and writes docs/profiles.md and its plot."""

import argparse
import subprocess
import sys
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from typing import Any

from tqdm import tqdm

import zecc
from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES, Profile
from zecc_tools.report import record
from zecc_tools.report.cycles import default_commands, measure
from zecc_tools.report.figures import Measured
from zecc_tools.report.page import page
from zecc_tools.report.plot import plot
from zecc_tools.synth import asic
from zecc_tools.synth.flow import shortfalls, synthesise

JOBS = 2
# These take longest. If they start first, no worker is left alone with one at the end.
SLOWEST = ("z7020", "z7010", "dsa521", "dsa256")


def measure_all(
    known: dict[str, dict[str, Any]], known_chip: asic.Area | None
) -> tuple[list[Measured], dict[str, dict[str, int]], asic.Area]:
    """Every profile's figures, the default one's commands, and the standard cells.

    What is known is not synthesised again. Cycles are always counted.
    """

    def one(profile: Profile) -> Measured:
        return measure(profile, known.get(profile.name) or synthesise(profile))

    if not known_chip:
        asic.require_library()
    order = dict.fromkeys((*SLOWEST, *PROFILES))
    with ThreadPoolExecutor(JOBS) as pool:
        profiles = {name: pool.submit(one, PROFILES[name]) for name in order}
        commands = pool.submit(default_commands)
        chip = pool.submit(lambda: known_chip or asic.synthesise(PROFILES[asic.PROFILE]))
        names: dict[Future[Any], str] = {job: name for name, job in profiles.items()}
        names |= {commands: "commands", chip: "180 nm"}
        try:
            with tqdm(total=len(names), unit="job") as progress:
                for job in as_completed(names):
                    job.result()
                    progress.set_postfix_str(names[job], refresh=False)
                    progress.update()
        finally:
            pool.shutdown(cancel_futures=True)
    return [profiles[name].result() for name in PROFILES], commands.result(), chip.result()


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m zecc_tools.report", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    parser.add_argument(
        "--only",
        nargs="*",
        choices=list(PROFILES),
        metavar="PROFILE",
        help="synthesise only these, and take the rest from the last run if no source has changed",
    )
    args = parser.parse_args()
    known, known_chip = {}, None
    if args.only is not None:
        last = record.read()
        if last.sources != record.fingerprint():
            print("report: the RTL or the flow has changed; run `make report`", file=sys.stderr)
            return 1
        known = {name: found for name, found in last.profiles.items() if name not in args.only}
        known_chip = last.chip
    try:
        results, commands, chip = measure_all(known, known_chip)
    except subprocess.SubprocessError:
        print("report: Yosys failed; see build/synth/ and build/asic/", file=sys.stderr)
        return 2
    except (zecc.Error, asic.AsicError) as error:
        print(f"report: {error}", file=sys.stderr)
        return 2

    problems = [
        f"{result.profile.name}: {problem}"
        for result in results
        for problem in shortfalls(result.profile, result.synthesis)
    ]
    path = ROOT / "docs" / "profiles.md"
    figures = {result.profile.name: result.synthesis for result in results}
    texts = {
        path: "\n".join(page(results, commands, chip)) + "\n",
        record.PATH: record.Record(record.fingerprint(), figures, chip).text(),
    }
    if args.check:
        stale = (file for file, text in texts.items() if file.read_text() != text)
        problems += (f"{file.relative_to(ROOT)} is stale; run `make report`" for file in stale)
    else:
        plot(results, path.with_suffix(".svg"))
        for file, text in texts.items():
            file.write_text(text)
        print(f"wrote {path.relative_to(ROOT)}, its plot and its data")
    for problem in problems:
        print(f"report: {problem}", file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
