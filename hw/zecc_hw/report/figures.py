"""The figures of a profile, and those that the papers give."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import zecc
from zecc_hw.profiles import Profile

# Where these papers give both, a slice holds about this many LUTs.
LUTS_PER_SLICE = 2.6


class Row(NamedTuple):
    """One design on one curve."""

    curve: str
    cycles: int
    lut: int
    mhz: float

    @property
    def microseconds(self) -> float:
        return self.cycles / self.mhz

    @property
    def lut_seconds(self) -> float:
        return self.lut * self.microseconds / 1e6


class Published(NamedTuple):
    paper: str
    row: Row
    note: str


def _morales(curve: str, cycles: int, slices: int, mhz: float) -> Published:
    row = Row(curve, cycles, round(slices * LUTS_PER_SLICE), mhz)
    return Published("Morales-Sandoval", row, f"xc7z010; {slices:,} slices")


PUBLISHED = {
    "compact32": [
        _morales("B-233", 128_820, 1_170, 135.31),
        _morales("B-409", 511_493, 1_183, 132.59),
    ],
    "compact16": [
        _morales("B-233", 408_547, 626, 149.20),
        _morales("B-409", 1_926_426, 653, 154.44),
    ],
    "compact8": [
        _morales("B-233", 1_553_782, 442, 190.04),
        _morales("B-409", 7_504_232, 453, 190.94),
    ],
    "serial163": [Published("Khan", Row("B-163", 163_902, 10_639, 296), "Virtex-7")],
    "hybrid233": [Published("Kashif", Row("B-233", 174_047, 4_467, 143), "Artix-7")],
    "edwards233": [
        Published(
            "Sajid",
            Row("B-233", 378_392, 4_470, 320.58),
            "Virtex-7; corrected",
        )
    ],
    "edwards233-fast": [
        Published(
            "Sajid",
            Row("B-233", 6_287, 4_470, 320.58),
            "Virtex-7; as claimed",
        )
    ],
}


@dataclass(frozen=True)
class Measured:
    profile: Profile
    synthesis: dict[str, Any]
    rows: list[Row]


def measure(profile: Profile, synthesis: dict[str, Any]) -> Measured:
    """Count one whole kP on the RTL, for B-233 and for each curve that the profile's paper has."""
    names = [published.row.curve for published in PUBLISHED.get(profile.name, [])] or ["B-233"]
    rows = []
    with zecc.open("sim", profile=profile.name) as device:
        for name in names:
            before = device.cycles
            device.mul(name, device.curve(name).order - 2)
            rows.append(Row(name, device.cycles - before, synthesis["lut"], device.clock_mhz))
    return Measured(profile, synthesis, rows)


def command_cycles(device: zecc.Device, curve: zecc.Curve) -> dict[str, int]:
    """The cycles of each opcode but MUL, which the profile's row has."""
    key, peer = (
        device.private_key(curve, curve.order - 2),
        device.public_key(curve, curve.generator),
    )
    compressed = peer.point(compressed=True)
    calls: dict[str, Callable[[], object]] = {
        "ECDH": lambda: key.exchange(peer),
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


def default_commands() -> dict[str, dict[str, int]]:
    with zecc.open("sim") as device:
        return {curve.name: command_cycles(device, curve) for curve in device.curves}
