"""Prints what `zecc ecdh` costs on this machine."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import zecc

RUNS = 11


def cli_cost(device: zecc.Device, curve: zecc.Curve) -> str:
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        key, peer = Path(folder, "key"), Path(folder, "peer")
        key.write_bytes(device.generate_key(curve).private_bytes())
        peer.write_bytes(device.generate_key(curve).public_key().public_bytes())
        for _ in range(RUNS):
            command = [sys.executable, "-m", "zecc", "ecdh", "--profile", device.profile]
            start = time.perf_counter()
            subprocess.run([*command, key, peer], check=True, capture_output=True, timeout=600)
            seconds.append(time.perf_counter() - start)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    return f"{statistics.median(seconds):.2f} s (median of {RUNS}), at most {peak:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", help="which core to simulate")
    parser.add_argument("--curve", default="B-233")
    args = parser.parse_args()
    with zecc.open("sim", profile=args.profile) as device:
        curve = device.curve(args.curve)
        print(f"zecc ecdh on {curve}, profile {device.profile}: {cli_cost(device, curve)}")


if __name__ == "__main__":
    try:
        main()
    except zecc.Error as error:
        sys.exit(f"measure: {error}")
