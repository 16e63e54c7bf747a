"""The curves as a C table, for the benchmark's program."""

from zecc_hw.curves import CURVES, AnyCurve, Curve


def _array(data: bytes) -> str:
    return f"(const uint8_t[]){{{', '.join(map(hex, data))}}}"


def _outsider(curve: Curve) -> tuple[int, int]:
    """Return the generator plus the point of order 2, which is (0, sqrt(b))."""
    field = curve.field
    slope = field.multiply(curve.gy ^ field.square(curve.b, -1), field.invert(curve.gx))
    x = field.square(slope) ^ slope ^ curve.gx ^ curve.a
    return x, field.multiply(slope, curve.gx ^ x) ^ x ^ curve.gy


def _entry(curve: AnyCurve) -> str:
    def element(value: int) -> bytes:
        return value.to_bytes(curve.field_bytes, "big")

    members: dict[str, object] = {"name": f'"{curve.name}"', "oid": f'"{curve.oid}"'}
    for name in ("field_bits", "order_bits", "cofactor", "field_bytes", "private_bytes"):
        members[name] = getattr(curve, name)
    for name in ("a", "b", "gx", "gy"):
        members[name] = _array(element(getattr(curve, name)))
    members["order"] = _array(curve.order.to_bytes(curve.private_bytes, "big"))
    if isinstance(curve, Curve):
        members["form"] = "BENCH_BINARY"
        members["taps"] = f"{{{', '.join(str(tap) for tap in curve.field.taps if tap)}}}"
        members["trace_mask"] = _array(element(curve.field.trace_mask))
        members["outsider"] = _array(b"\x04" + b"".join(map(element, _outsider(curve))))
    else:
        members["form"] = f"BENCH_{curve.form.name}"
        members["p"] = _array(element(curve.p))
    return "{" + ", ".join(f".{name} = {value}" for name, value in members.items()) + "},\n"


def source() -> str:
    return (
        '#include "bench.h"\n'
        f"const bench_curve bench_curves[] = {{\n{''.join(map(_entry, CURVES.values()))}}};\n"
        "const size_t bench_curve_count = BENCH_COUNT(bench_curves);\n"
    )
