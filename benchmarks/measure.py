"""Prints the cycles of each command, and what `zecc ecdh` costs on this machine."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import zecc

RUNS = 11


def command_cycles(device: zecc.Device, curve: zecc.Curve) -> dict[str, int]:
    key, peer = (
        device.private_key(curve, curve.order - 2),
        device.public_key(curve, curve.generator),
    )
    compressed = peer.point(compressed=True)
    calls: dict[str, Callable[[], object]] = {
        "ECDH": lambda: key.exchange(peer),
        "MUL": lambda: device.mul(curve, 3),
        "PUBKEY": key.public_key,
        "VALIDATE": peer.validate,
        "DECOMPRESS": lambda: device.public_key(curve, compressed),
        "COMPRESS": lambda: peer.point(compressed=True),
    }
    cycles = {}
    for name, call in calls.items():
        before = device.cycles
        call()
        cycles[name] = device.cycles - before
    return cycles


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
    with zecc.open("sim", profile=parser.parse_args().profile) as device:
        rows = {curve.name: command_cycles(device, curve) for curve in device.curves}
        columns = list(next(iter(rows.values())))
        print(f"{device.profile:<16}", *(f"{name:>10}" for name in columns))
        for name, cycles in rows.items():
            print(f"{name:<16}", *(f"{count:>10}" for count in cycles.values()))
        curve = device.curve("B-233") if "B-233" in rows else device.curves[0]
        print(f"zecc ecdh on {curve}: {cli_cost(device, curve)}")


if __name__ == "__main__":
    main()
