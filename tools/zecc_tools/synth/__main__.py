"""Synthesises one profile with Yosys, and estimates its area and clock on a -1 Zynq-7000."""

import argparse
import subprocess
import sys

from zecc_hw.profiles import DEFAULT_PROFILE, PROFILES
from zecc_tools.synth import xc7_estimate
from zecc_tools.synth.flow import shortfalls, synthesise


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m zecc_tools.synth", description=__doc__)
    parser.add_argument("profile", nargs="?", default=DEFAULT_PROFILE, choices=list(PROFILES))
    profile = PROFILES[parser.parse_args().profile]
    print(f"synthesising {profile.name}; this can take a few minutes", flush=True)
    try:
        report = synthesise(profile)
    except (subprocess.SubprocessError, OSError, xc7_estimate.RefusedError) as error:
        reason = "Yosys failed" if isinstance(error, subprocess.CalledProcessError) else error
        print(f"synth: {reason}; see build/synth/{profile.name}/yosys.log", file=sys.stderr)
        return 2
    print(
        f"{profile.name}: {report['lut']} LUT, {report['ff']} FF, {report['dsp']} DSP, "
        f"{report['bram36']} BRAM36, {report['mhz']} MHz (safe estimate)\n"
        f"netlist, report and longest path: build/synth/{profile.name}/"
    )
    problems = shortfalls(profile, report)
    for problem in problems:
        print(f"synth: {profile.name}: {problem}", file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
