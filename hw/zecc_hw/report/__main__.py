"""Synthesises and runs every profile, and writes docs/profiles.md and its plot."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed

from tqdm import tqdm

import zecc
from zecc_hw import ROOT
from zecc_hw.profiles import PROFILES, Profile
from zecc_hw.report.figures import Measured, default_commands, measure
from zecc_hw.report.page import page
from zecc_hw.report.plot import plot
from zecc_hw.synth.flow import shortfalls, synthesise

JOBS = 2


def _measure(profile: Profile) -> Measured:
    return measure(profile, synthesise(profile))


def measure_all() -> list[Measured]:
    with ThreadPoolExecutor(JOBS) as pool, tqdm(total=len(PROFILES), unit="profile") as progress:
        jobs = [pool.submit(_measure, profile) for profile in PROFILES.values()]
        try:
            for job in as_completed(jobs):
                progress.set_postfix_str(job.result().profile.name, refresh=False)
                progress.update()
        finally:
            pool.shutdown(cancel_futures=True)
        return [job.result() for job in jobs]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m zecc_hw.report", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    check = parser.parse_args().check
    try:
        results, commands = measure_all(), default_commands()
    except (subprocess.SubprocessError, zecc.Error) as error:
        reason = "Yosys failed; see build/synth/" if not isinstance(error, zecc.Error) else error
        print(f"report: {reason}", file=sys.stderr)
        return 2

    problems = [
        f"{result.profile.name}: {problem}"
        for result in results
        for problem in shortfalls(result.profile, result.synthesis)
    ]
    path, text = ROOT / "docs" / "profiles.md", "\n".join(page(results, commands)) + "\n"
    if not check:
        plot(results, path.with_suffix(".svg"))
        path.write_text(text)
        print(f"wrote {path.relative_to(ROOT)} and its plot")
    elif path.read_text() != text:
        problems.append(f"{path.relative_to(ROOT)} is stale; run `make report`")
    for problem in problems:
        print(f"report: {problem}", file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
