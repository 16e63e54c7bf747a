"""The profile table. A profile is a named set of parameters for the one top module."""

from dataclasses import dataclass

from zecc_hw.curves import CURVES, Curve
from zecc_hw.gf2m import Field


@dataclass(frozen=True)
class WideEngine:
    """The wide binary engine."""

    curve_names: tuple[str, ...]
    # Cycles from issuing a product to issuing one that uses it, and between two products.
    latency: int = 4
    interval: int = 1

    @property
    def curves(self) -> list[Curve]:
        return [CURVES[name] for name in self.curve_names]

    @property
    def fields(self) -> list[Field]:
        """Widest first. Microcode names a field by its index here."""
        return sorted({curve.field for curve in self.curves}, key=lambda field: -field.degree)


@dataclass(frozen=True)
class Profile:
    name: str
    summary: str
    wide: WideEngine
    # The fabric clock that times are stated at; `make synth` fails if the estimate is lower.
    clock_khz: int
    lut_budget: int
    microcode_words: int

    @property
    def curves(self) -> list[Curve]:
        return self.wide.curves


_FAST_BINARY = WideEngine(("B-163", "K-163", "B-233", "K-233"))

PROFILES = {
    profile.name: profile
    for profile in (
        Profile(
            name="z7020",
            summary="for PYNQ-Z1, PYNQ-Z2 and MicroZed 7020",
            wide=_FAST_BINARY,
            clock_khz=142_857,
            lut_budget=40_000,
            microcode_words=1024,
        ),
        Profile(
            name="fast233",
            summary="the fastest binary core alone",
            wide=_FAST_BINARY,
            clock_khz=142_857,
            lut_budget=16_000,
            microcode_words=1024,
        ),
    )
}

DEFAULT_PROFILE = "z7020"
