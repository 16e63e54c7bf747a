"""Curve data as the C tables hold it."""

from zecc_hw.curves import AnyCurve, PrimeCurve, is_edwards, is_montgomery


def array(data: bytes) -> str:
    return "(const uint8_t[]){" + ", ".join(f"0x{byte:02x}" for byte in data) + "}"


def form_name(curve: AnyCurve) -> str:
    return curve.form.name if isinstance(curve, PrimeCurve) else "BINARY"


def encoded(curve: AnyCurve, x: int, y: int = 0) -> bytes:
    if is_montgomery(curve):
        return x.to_bytes(curve.field_bytes, "little")
    if is_edwards(curve):
        return (y | (x & 1) << 8 * curve.private_bytes - 1).to_bytes(curve.private_bytes, "little")
    return b"\x04" + x.to_bytes(curve.field_bytes, "big") + y.to_bytes(curve.field_bytes, "big")
