"""The curves that libzecc knows."""

import ctypes
from dataclasses import dataclass, field
from functools import cache
from itertools import count, takewhile

from zecc._native import CurveStruct, lib
from zecc.errors import UnsupportedCurve


@dataclass(frozen=True)
class Curve:
    name: str
    secg_name: str
    oid: str = field(repr=False)
    id: int = field(repr=False)
    field_bits: int = field(repr=False)
    field_bytes: int = field(repr=False)
    order: int = field(repr=False)
    order_bytes: int = field(repr=False)
    generator: bytes = field(repr=False)  # an uncompressed SEC 1 point
    _as_parameter_: int = field(repr=False)  # lets ctypes pass it as a `const zecc_curve *`

    def __str__(self) -> str:
        return self.name


@cache
def _curve_at(address: int) -> Curve:
    c = CurveStruct.from_address(address)
    return Curve(
        name=c.name.decode(),
        secg_name=c.secg_name.decode(),
        oid=c.oid.decode(),
        id=c.id,
        field_bits=c.field_bits,
        field_bytes=c.field_bytes,
        order=int.from_bytes(ctypes.string_at(c.order, c.order_bytes), "big"),
        order_bytes=c.order_bytes,
        generator=ctypes.string_at(c.generator, 1 + 2 * c.field_bytes),
        _as_parameter_=address,
    )


def known_curves() -> list[Curve]:
    return [_curve_at(address) for address in takewhile(bool, map(lib.zecc_curve_at, count()))]


def find_curve(name: str | Curve) -> Curve:
    """Find a curve by NIST name, SECG name or dotted OID, in any case."""
    if isinstance(name, Curve):
        return name
    if name.isascii() and name.isprintable() and (address := lib.zecc_curve_find(name.encode())):
        return _curve_at(address)
    known = ", ".join(curve.name for curve in known_curves())
    raise UnsupportedCurve(f"curve {name!r} is not supported; the curves are {known}")
