"""The part of a key file that says which curve the key is on."""

from collections.abc import Iterable
from typing import Any, ClassVar

from asn1crypto import core, keys

from zecc.curves import Curve, known_curves
from zecc.errors import InvalidKeyFile, UnsupportedCurve
from zecc.keyfile.model import ForeignKey, quote

_EC_OID = "1.2.840.10045.2.1"


class UnknownOid(UnsupportedCurve):
    """The key's curve has an OID that zecc lacks. Some curves have a second one."""


class Algorithm(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [
        ("algorithm", core.ObjectIdentifier),
        ("parameters", core.Any, {"optional": True}),
    ]


def _name(oid: str, table: Any) -> str:
    """Return asn1crypto's name for an OID, with the OID, or else the OID alone."""
    name = table.map(oid)
    return oid if name == oid else f"{name} ({oid})"


def _explicit_curve(domain: Any, defined: Iterable[Curve]) -> Curve:
    """Find the curve whose every parameter matches."""
    field = domain["field_id"]["parameters"]
    if domain["field_id"]["field_type"].native == "prime_field":
        form, modulus = "weierstrass", int(core.load(field.dump()))
    else:
        degree, basis = field["m"], core.load(field["parameters"].dump())
        taps = [basis[i] for i in range(3)] if isinstance(basis, core.Sequence) else [basis]
        terms = {0, *map(int, (degree, *taps))}
        form, modulus = "binary", sum(1 << min(term, 1024) for term in terms)
    a, b = (int.from_bytes(domain["curve"][name].native, "big") for name in "ab")
    base, cofactor = domain["base"].native, domain["cofactor"].native
    for curve in (*defined, *known_curves()):
        if curve.form == form and (known := curve._parameters):
            hybrid = bytes([6 + known.sign]) + curve.generator[1:]
            compressed = bytes([2 + known.sign]) + curve.generator[1 : 1 + curve.field_bytes]
            if (
                (modulus, a, b, domain["order"].native)
                == (known.modulus, known.a, known.b, curve.order)
                and base in (curve.generator, hybrid, compressed)
                and cofactor in (None, known.cofactor)
            ):
                return curve
    raise UnsupportedCurve("the key's explicit parameters are not those of a supported curve")


def read_parameters(parameters: Any, defined: Iterable[Curve]) -> Curve:
    """`defined` are the user's own curves."""
    if isinstance(parameters, core.Void) or parameters.name == "implicit_ca":
        raise InvalidKeyFile("the key does not say which curve it is on")
    if parameters.name == "specified":
        return _explicit_curve(parameters.chosen, defined)
    oid = parameters.chosen.dotted
    curve = next((curve for curve in (*defined, *known_curves()) if curve.oid == oid), None)
    if not curve:
        name = quote(_name(oid, keys.NamedCurve))
        raise UnknownOid(f"the key is on {name}, a curve that zecc lacks")
    if curve.has_string_keys:
        raise InvalidKeyFile(f"the key's type is EC, but {curve} has a type of its own")
    return curve


def read_algorithm(algorithm: Any, defined: Iterable[Curve]) -> Curve:
    oid, given = algorithm["algorithm"].dotted, algorithm["parameters"]
    if oid == _EC_OID:
        is_absent = isinstance(given, core.Void)
        return read_parameters(
            given if is_absent else keys.ECDomainParameters.load(given.dump()), defined
        )
    for curve in known_curves():
        if curve.has_string_keys and curve.oid == oid:
            return curve
    raise ForeignKey(_name(oid, keys.PublicKeyAlgorithmId).upper())


def parameters(curve: Curve) -> Any:
    if curve.oid or not (known := curve._parameters):
        return keys.ECDomainParameters("named", curve.oid)
    length = curve.field_bytes
    domain = {
        "version": "ecdpVer1",
        "field_id": {"field_type": "prime_field", "parameters": known.modulus},
        "curve": {"a": known.a.to_bytes(length, "big"), "b": known.b.to_bytes(length, "big")},
        "base": curve.generator,
        "order": curve.order,
        "cofactor": known.cofactor,
    }
    return keys.ECDomainParameters("specified", domain)


def algorithm(curve: Curve) -> dict[str, Any]:
    if curve.has_string_keys:
        return {"algorithm": curve.oid}
    return {"algorithm": _EC_OID, "parameters": parameters(curve).chosen}
