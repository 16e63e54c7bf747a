"""The rows of the report's tables."""

from typing import Any, NamedTuple

from zecc_hw.profiles import PROFILES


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


class SignatureRow(NamedTuple):
    """Likewise, with the cycles to sign and to verify."""

    curve: str
    sign: int
    verify: int
    lut: int
    mhz: float


def clock_mhz(profile: str) -> float:
    return PROFILES[profile].clock_khz / 1000


def rows(profile: str, figures: dict[str, Any], command: str) -> list[Row]:
    """One for each curve on which the profile's figures count that command."""
    return [
        Row(curve, cycles[command], figures["lut"], clock_mhz(profile))
        for curve, cycles in figures["cycles"].items()
        if command in cycles
    ]
