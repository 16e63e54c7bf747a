"""What hardened mode costs: cycles on every curve, and the estimated time of whole calls."""

import argparse
import sys
from collections.abc import Callable, Iterator
from functools import partial

import zecc
from zecc_hw.profiles import PROFILES
from zecc_tools.cosim import linux_tests
from zecc_tools.process import ToolError

# The plain mode multiplies on an Edwards curve only with tables.
LADDERS = {"Ed25519": "X25519", "Ed448": "X448"}
HARDENED = [name for name, profile in PROFILES.items() if profile.hardened]


def cycles(device: zecc.Device, call: Callable[[], object]) -> int:
    before = device.cycles
    call()
    return device.cycles - before


def ladder(device: zecc.Device, name: str) -> int:
    curve = device.curve(LADDERS.get(name, name))
    peer = device.public_key(curve, curve.generator)
    return cycles(device, partial(device.private_key(curve, 9).exchange, peer))


def row(plain: zecc.Device, hardened: zecc.Device, curve: zecc.Curve) -> str:
    keys = {device: device.private_key(curve, 9) for device in (plain, hardened)}
    reference = ladder(plain, curve.name)
    if curve.form == "edwards":
        keys[plain].public_key()  # or the first signature would compute it
        blinded = cycles(hardened, keys[hardened].public_key)
    else:
        blinded = ladder(hardened, curve.name)
    cells = [curve.name, f"{reference:,}", f"{blinded:,}", f"{blinded / reference:.2f}"]
    for device, key in keys.items():
        signs = curve.form != "montgomery"
        cells.append(f"{cycles(device, partial(key.sign, b'')):,}" if signs else "")
    return f"| {' | '.join(cells)} |"


def cycle_table(profile: str) -> Iterator[str]:
    yield "| Curve | Plain kP | Hardened kP | Ratio | Plain signature | Hardened, with its check |"
    yield "|---|--:|--:|--:|--:|--:|"
    with (
        zecc.open("sim", profile=profile) as plain,
        zecc.open("sim", profile=profile, hardened=True) as hardened,
    ):
        yield from (row(plain, hardened, curve) for curve in plain.curves)


def report(profile: str, parts: list[str]) -> Iterator[str]:
    if "cycles" in parts:
        yield f"\nCycles on {profile}. Before its check, a hardened signature is one hardened kP.\n"
        yield from cycle_table(profile)
    if "calls" in parts:
        yield f"\nWhole calls from C over the kernel module on {profile}, estimated in QEMU.\n"
        yield linux_tests.costs("module", "hardened_cost", profile)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", choices=HARDENED, help="default: each")
    parser.add_argument("--only", choices=("cycles", "calls"))
    args = parser.parse_args()
    try:
        for profile in [args.profile] if args.profile else HARDENED:
            for line in report(profile, [args.only] if args.only else ["cycles", "calls"]):
                print(line, flush=True)
    except (ToolError, zecc.Error) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
