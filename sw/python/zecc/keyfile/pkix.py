"""Reads and writes keys as OpenSSL does: PKCS#8, SEC 1 and SubjectPublicKeyInfo.

asn1crypto's own types for these need its own table of curves, which lacks many.
"""

from collections.abc import Collection
from typing import Any, ClassVar, Literal

from asn1crypto import core, keys, pem

from zecc.curves import Curve
from zecc.errors import InputError, InvalidKeyFile
from zecc.keyfile import der, domain
from zecc.keyfile.model import StoredKey

Encoding = Literal["pem", "der", "raw"]
Layout = Literal["pkcs8", "sec1"]

_PUBLIC_KEY_TAG = 1


class _PublicKeyInfo(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [("algorithm", domain.Algorithm), ("public_key", core.OctetBitString)]


class _ECPrivateKey(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [
        ("version", core.Integer),
        ("private_key", core.OctetString),
        ("parameters", keys.ECDomainParameters, {"explicit": 0, "optional": True}),
        ("public_key", core.OctetBitString, {"explicit": _PUBLIC_KEY_TAG, "optional": True}),
    ]


class _OneAsymmetricKey(core.Sequence):  # type: ignore[misc]
    _fields: ClassVar[Any] = [
        ("version", core.Integer),
        ("algorithm", domain.Algorithm),
        ("private_key", core.OctetString),
    ]


def _point(bits: bytes) -> bytes:
    if bits[0]:
        raise InvalidKeyFile("the key's point is not a whole number of bytes")
    return bits[1:]


def _public_half(data: bytes) -> tuple[bytes, ...]:
    """Return a private key's field [1]. SEC 1 tags it explicitly, and RFC 5958 implicitly."""
    for field in der.outline(data).children:
        if field.tag in (0x80 + _PUBLIC_KEY_TAG, 0xA0 + _PUBLIC_KEY_TAG):
            bits = field.children[0] if field.children else field
            if point := _point(data[bits.start : bits.end]):
                return (point,)
    return ()


def read_sec1(data: bytes, defined: Collection[Curve], default: Curve | None) -> StoredKey:
    """`default` is the curve if the key names none."""
    key = der.load(_ECPrivateKey, data)
    is_unnamed = isinstance(key["parameters"], core.Void)
    curve = (is_unnamed and default) or domain.read_parameters(key["parameters"], defined)
    return StoredKey(curve, _public_half(data), key["private_key"].native)


def read_pkcs8(data: bytes, defined: Collection[Curve]) -> StoredKey:
    info = der.load(_OneAsymmetricKey, data)
    curve, inner = domain.read_algorithm(info["algorithm"], defined), info["private_key"].native
    if curve.has_string_keys:
        return StoredKey(curve, _public_half(data), der.load(core.OctetString, inner).native)
    key = read_sec1(inner, defined, curve)
    if key.curve != curve:
        raise InvalidKeyFile(f"the key names two curves, {curve} and {key.curve}")
    return key._replace(points=key.points + _public_half(data))


def read_spki(data: bytes, defined: Collection[Curve]) -> StoredKey:
    info = der.load(_PublicKeyInfo, data)
    curve = domain.read_algorithm(info["algorithm"], defined)
    return StoredKey(curve, (_point(info["public_key"].contents),))


def _encode(label: str, value: Any, raw: bytes, encoding: Encoding) -> bytes:
    if encoding not in ("pem", "der", "raw"):
        raise InputError(f"the encoding must be 'pem', 'der' or 'raw', not {encoding!r}")
    if encoding == "raw":
        return raw
    return bytes(pem.armor(label, value.dump()) if encoding == "pem" else value.dump())


def write_public(curve: Curve, point: bytes, encoding: Encoding) -> bytes:
    info = _PublicKeyInfo({"algorithm": domain.algorithm(curve), "public_key": point})
    return _encode("PUBLIC KEY", info, point, encoding)


def write_private(
    curve: Curve, scalar: bytes, point: bytes, encoding: Encoding, layout: Layout
) -> bytes:
    if layout not in ("pkcs8", "sec1"):
        raise InputError(f"the layout must be 'pkcs8' or 'sec1', not {layout!r}")
    if curve.has_string_keys:
        if layout == "sec1":
            raise InputError(f"a key on {curve} has no SEC 1 layout; use 'pkcs8'")
        key = core.OctetString(scalar)
    else:
        key = _ECPrivateKey({"version": 1, "private_key": scalar, "public_key": point})
    if layout == "sec1":
        key["parameters"] = domain.parameters(curve)
        return _encode("EC PRIVATE KEY", key, scalar, encoding)
    fields = {"version": 0, "algorithm": domain.algorithm(curve), "private_key": key.dump()}
    return _encode("PRIVATE KEY", _OneAsymmetricKey(fields), scalar, encoding)
