"""The curves that libzecc knows."""

import ctypes
from dataclasses import dataclass, field
from functools import cache
from itertools import count, takewhile

from zecc._native import FORMS, CurveStruct, lib
from zecc._tables import CURVE_PARAMETERS, Parameters
from zecc.errors import UnsupportedCurve

_STRING_FORMS = ("montgomery", "edwards")


@dataclass(frozen=True)
class Curve:
    name: str
    secg_name: str
    oid: str = field(repr=False)  # empty if a curve of your own has none
    id: int = field(repr=False)
    field_bits: int = field(repr=False)
    field_bytes: int = field(repr=False)
    order: int = field(repr=False)
    order_bytes: int = field(repr=False)
    generator: bytes = field(repr=False)  # an uncompressed SEC 1 point, or as in RFC 7748 or 8032
    _as_parameter_: int = field(repr=False)  # lets ctypes pass it as a `const zecc_curve *`
    form: str = field(default="binary", repr=False)  # or "weierstrass", "montgomery" or "edwards"
    _parameters: Parameters | None = field(default=None, repr=False, compare=False)
    _owner: object = field(default=None, repr=False, compare=False)  # of the memory at the address
    private_bytes: int = field(default=0, repr=False)  # the length of a private key

    @property
    def has_string_keys(self) -> bool:
        """Whether keys are the byte strings of RFC 7748 or 8032, not scalars and SEC 1 points."""
        return self.form in _STRING_FORMS

    def __str__(self) -> str:
        return self.name


def curve_at(address: int, parameters: Parameters | None = None, owner: object = None) -> Curve:
    c = CurveStruct.from_address(address)
    name, form = c.name.decode(), FORMS[c.form]
    return Curve(
        name=name,
        secg_name=c.secg_name.decode(),
        oid=c.oid.decode(),
        id=c.id,
        field_bits=c.field_bits,
        field_bytes=c.field_bytes,
        order=int.from_bytes(ctypes.string_at(c.order, c.order_bytes), "big"),
        order_bytes=c.order_bytes,
        generator=ctypes.string_at(
            c.generator, c.private_bytes if form in _STRING_FORMS else 1 + 2 * c.field_bytes
        ),
        _as_parameter_=address,
        form=form,
        _parameters=parameters or CURVE_PARAMETERS.get(name),
        _owner=owner,
        private_bytes=c.private_bytes,
    )


_curve_at = cache(curve_at)


def known_curves() -> list[Curve]:
    return [_curve_at(address) for address in takewhile(bool, map(lib.zecc_curve_at, count()))]


def find_curve(name: str | Curve) -> Curve:
    """Find a curve by NIST, SECG or OpenSSL name, or by dotted OID, in any case."""
    if isinstance(name, Curve):
        return name
    if name.isascii() and name.isprintable() and (address := lib.zecc_curve_find(name.encode())):
        return _curve_at(address)
    known = ", ".join(curve.name for curve in known_curves())
    raise UnsupportedCurve(f"curve {name!r} is not supported; the curves are {known}")


def require_signatures(curve: Curve) -> None:
    if curve.form == "montgomery":
        raise UnsupportedCurve(f"{curve} has only key agreement; Ed{curve.name[1:]} signs")


def require_key_agreement(curve: Curve) -> None:
    if curve.form == "edwards":
        raise UnsupportedCurve(f"{curve} has only signatures; X{curve.name[2:]} agrees on keys")
