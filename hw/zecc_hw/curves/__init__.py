"""The curve table, and the ids that the core uses."""

from zecc_hw.curves.binary import BINARY_CURVES, Curve
from zecc_hw.curves.prime import CUSTOM_ID, PRIME_CURVES, Form, PrimeCurve

AnyCurve = Curve | PrimeCurve
CURVES: dict[str, AnyCurve] = {**BINARY_CURVES, **PRIME_CURVES}

__all__ = [
    "BINARY_CURVES",
    "CURVES",
    "CUSTOM_ID",
    "PRIME_CURVES",
    "AnyCurve",
    "Curve",
    "Form",
    "PrimeCurve",
]
