"""What hardened mode costs: cycles on every curve, and the estimated time of whole calls."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import zecc
from zecc_hw.profiles import PROFILES
from zecc_tools.cosim import linux_tests

# The plain mode multiplies on an Edwards curve only with tables.
LADDERS = {"Ed25519": "X25519", "Ed448": "X448"}
PARTS = ("cycles", "calls")
PROFILES_WITH_THE_MODE = [name for name, profile in PROFILES.items() if profile.hardened]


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


def report(profile: str, parts: Sequence[str]) -> Iterator[str]:
    if "cycles" in parts:
        yield f"\nCycles on {profile}. Before its check, a hardened signature is one hardened kP.\n"
        yield from cycle_table(profile)
    if "calls" in parts:
        yield f"\nWhole calls from C over the kernel module on {profile}, estimated in QEMU.\n"
        yield linux_tests.costs("module", "hardened_cost", profile)
