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
from zecc_hw.report.cycles import default_commands, measure
from zecc_hw.report.figures import Measured
from zecc_hw.report.page import page
from zecc_hw.report.plot import plot
from zecc_hw.synth import asic
from zecc_hw.synth.flow import shortfalls, synthesise

JOBS = 2
# These take longest. If they start first, no worker is left alone with one at the end.
SLOWEST = ("z7020", "z7010", "dsa521", "dsa256")


def _measure(profile: Profile) -> Measured:
    return measure(profile, synthesise(profile))


def measure_all() -> tuple[list[Measured], dict[str, dict[str, int]], asic.Area]:
    """Every profile's figures, the default one's commands, and the standard cells."""
    asic.require_library()
    order = dict.fromkeys((*SLOWEST, *PROFILES))
    with ThreadPoolExecutor(JOBS) as pool:
        profiles = {name: pool.submit(_measure, PROFILES[name]) for name in order}
        commands = pool.submit(default_commands)
        chip = pool.submit(asic.synthesise, PROFILES[asic.PROFILE])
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
    parser = argparse.ArgumentParser(prog="python -m zecc_hw.report", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if it is stale")
    check = parser.parse_args().check
    try:
        results, commands, chip = measure_all()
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
    path, text = ROOT / "docs" / "profiles.md", "\n".join(page(results, commands, chip)) + "\n"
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
