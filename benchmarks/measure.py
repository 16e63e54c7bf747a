"""Prints what `zecc ecdh`, or `zecc sign` on a large message, costs on this machine."""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import zecc

RUNS = 11


def peak_megabytes() -> float:
    """Of any child so far, so the simulator must have been built before this run."""
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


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
    return (
        f"{statistics.median(seconds):.2f} s (median of {RUNS}), at most {peak_megabytes():.0f} MB"
    )


def sign_cost(device: zecc.Device, curve: zecc.Curve, megabytes: int, piped: bool) -> str:
    with tempfile.TemporaryDirectory() as folder:
        key, message = Path(folder, "key"), Path(folder, "message")
        key.write_bytes(device.generate_key(curve).private_bytes())
        with message.open("wb") as file:
            file.truncate(megabytes * 1_000_000)  # sparse, so the disk's speed does not count
        command = [sys.executable, "-m", "zecc", "sign", "--profile", device.profile, str(key)]
        command += ["-" if piped else str(message), "-o", str(Path(folder, "signature"))]
        start = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
            assert process.stdin
            with process.stdin, message.open("rb") as file:
                if piped:
                    shutil.copyfileobj(file, process.stdin)
        seconds = time.perf_counter() - start
    if process.returncode:
        sys.exit("measure: zecc sign failed")
    return f"{seconds:.1f} s, at most {peak_megabytes():.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", help="which core to simulate")
    parser.add_argument("--curve", default="B-233")
    parser.add_argument("--sign", type=int, metavar="MB", help="sign a message of this size")
    parser.add_argument("--pipe", action="store_true", help="and send it through a pipe")
    args = parser.parse_args()
    with zecc.open("sim", profile=args.profile) as device:
        curve = device.curve(args.curve)
        if args.sign is None:
            job, cost = "ecdh", cli_cost(device, curve)
        else:
            job = f"sign of {args.sign} MB from a {'pipe' if args.pipe else 'file'}"
            cost = sign_cost(device, curve, args.sign, args.pipe)
        print(f"zecc {job} on {curve}, profile {device.profile}: {cost}")


if __name__ == "__main__":
    try:
        main()
    except zecc.Error as error:
        sys.exit(f"measure: {error}")
