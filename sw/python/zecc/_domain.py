"""The part of a key file that says which curve the key is on."""

from collections.abc import Iterable
from typing import Any

from asn1crypto import core, keys

from zecc.curves import Curve, find_curve, known_curves
from zecc.errors import InvalidKeyFile, UnsupportedCurve

_EC_OID = "1.2.840.10045.2.1"


def _explicit_curve(domain: Any, defined: Iterable[Curve]) -> Curve:
    """Find the curve whose every parameter matches."""
    field = domain["field_id"].native
    if field["field_type"] == "characteristic_two_field":
        degree, taps = field["parameters"]["m"], field["parameters"]["parameters"]
        terms = {degree, 0, *(taps.values() if isinstance(taps, dict) else [taps])}
        form, modulus = "binary", sum(1 << min(term, 1024) for term in terms)
    else:
        form, modulus = "weierstrass", field["parameters"]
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
    own = next((curve for curve in defined if curve.oid == parameters.chosen.dotted), None)
    # asn1crypto's name for an OID is the SECG name, or else the OID itself.
    curve = own or find_curve(parameters.chosen.native)
    if curve.has_string_keys:
        raise InvalidKeyFile(f"the key is damaged: {curve} is not a curve for an EC key")
    return curve


def read_algorithm(algorithm: Any, defined: Iterable[Curve]) -> Curve:
    oid = algorithm["algorithm"].dotted
    if oid == _EC_OID:
        return read_parameters(algorithm["parameters"], defined)
    for curve in known_curves():
        if curve.has_string_keys and curve.oid == oid:
            return curve
    kind = algorithm["algorithm"].native.upper()
    raise InvalidKeyFile(
        f"the key's type is {kind}; zecc needs an EC, Ed25519, Ed448, X25519 or X448 key"
    )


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
    return {"algorithm": "ec", "parameters": parameters(curve)}
