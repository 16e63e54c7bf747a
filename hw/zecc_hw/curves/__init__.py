"""The curve table, and the ids that the core uses."""

from zecc_hw.curves.binary import BINARY_CURVES, Curve
from zecc_hw.curves.prime import CUSTOM_ID, PRIME_CURVES, Form, PrimeCurve

AnyCurve = Curve | PrimeCurve
CURVES: dict[str, AnyCurve] = {**BINARY_CURVES, **PRIME_CURVES}


def is_montgomery(curve: AnyCurve) -> bool:
    return isinstance(curve, PrimeCurve) and curve.form is Form.MONTGOMERY


def is_edwards(curve: AnyCurve) -> bool:
    return isinstance(curve, PrimeCurve) and curve.form is Form.EDWARDS


def has_string_keys(curve: AnyCurve) -> bool:
    """Whether keys are the strings of RFC 7748 or RFC 8032, and not scalars and SEC 1 points."""
    return is_montgomery(curve) or is_edwards(curve)


__all__ = [
    "BINARY_CURVES",
    "CURVES",
    "CUSTOM_ID",
    "PRIME_CURVES",
    "AnyCurve",
    "Curve",
    "Form",
    "PrimeCurve",
    "has_string_keys",
    "is_edwards",
    "is_montgomery",
]
