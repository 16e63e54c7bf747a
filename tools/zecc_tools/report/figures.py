"""The rows of the report's tables."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from zecc_hw.profiles import Profile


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


@dataclass(frozen=True)
class Measured:
    profile: Profile
    synthesis: dict[str, Any]
    multiples: list[Row]  # kP on binary curves
    exchanges: list[Row]  # ECDH on prime curves
    signatures: list[SignatureRow]
