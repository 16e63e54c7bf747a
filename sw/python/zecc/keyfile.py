"""Reads and writes key files as OpenSSL does: PKCS#8, SEC 1 and SubjectPublicKeyInfo."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Literal

from asn1crypto import core, keys, pem

from zecc import _domain, _encrypted, _pem
from zecc.curves import Curve
from zecc.errors import Error, InputError, InvalidKeyFile

Encoding = Literal["pem", "der"]
Layout = Literal["pkcs8", "sec1"]

MAX_BYTES = 1 << 20

_PKCS8, _SEC1, _SPKI, _CERTIFICATE = "PRIVATE KEY", "EC PRIVATE KEY", "PUBLIC KEY", "CERTIFICATE"
_ENCRYPTED, _RSA = "ENCRYPTED PRIVATE KEY", "RSA PRIVATE KEY"
_INTEGER, _BIT_STRING, _OCTET_STRING, _SEQUENCE = 2, 3, 4, 16
_LABEL_BY_TAGS = {
    (_INTEGER, _SEQUENCE): _PKCS8,
    (_INTEGER, _OCTET_STRING): _SEC1,
    (_INTEGER, _INTEGER): _RSA,
    (_SEQUENCE, _BIT_STRING): _SPKI,
    (_SEQUENCE, _SEQUENCE): _CERTIFICATE,
    (_SEQUENCE, _OCTET_STRING): _ENCRYPTED,
}


@contextmanager
def _parsing() -> Iterator[None]:
    """asn1crypto parses lazily, and reports bad data with many kinds of exception."""
    try:
        yield
    except Error:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError):
        raise InvalidKeyFile("the key is cut short or damaged: its DER does not parse") from None


def _blocks(data: bytes) -> list[_pem.Block]:
    if len(data) > MAX_BYTES:
        raise InvalidKeyFile(f"the file is too large for a key: over {MAX_BYTES >> 20} MiB")
    if not data.strip():
        raise InvalidKeyFile("the file is empty")
    if found := _pem.blocks(data):
        return found
    if data[0] != 0x30:
        raise InvalidKeyFile("not a key file: it is neither PEM nor DER")
    with _parsing():
        outer = core.Sequence.load(data, strict=True)
        return [_pem.Block(_LABEL_BY_TAGS[outer[0].tag, outer[1].tag], data)]


def _choose(data: bytes, wanted: str, labels: tuple[str, ...]) -> _pem.Block:
    """Return the first block that can give the kind of key that is wanted."""
    found = _blocks(data)
    for block in found:
        if block.label in labels:
            return block
    for label, *_ in found:
        if label.split()[0:1] in (["RSA"], ["DSA"], ["OPENSSH"]):
            raise InvalidKeyFile(f"this is a {label}, not an elliptic-curve key in OpenSSL's form")
        if label in (_SPKI, _CERTIFICATE):
            raise InvalidKeyFile(f"this is a {label.lower()}, but a private key is needed")
        if label in (_PKCS8, _SEC1, _ENCRYPTED):
            raise InvalidKeyFile(
                "this is a private key, but a public key is needed; `zecc pubkey` makes one"
            )
    raise InvalidKeyFile(f"the file holds no {wanted} key, only {found[0].label}")


def read_private(
    data: bytes, defined: Collection[Curve] = (), passphrase: bytes | None = None
) -> tuple[Curve, bytes]:
    """Return the curve, which may be one of `defined`, and the scalar's bytes."""
    label, der, cipher, iv = _choose(data, "private", (_PKCS8, _SEC1, _ENCRYPTED))
    with _parsing():
        if cipher:
            der = _encrypted.decrypt_traditional(der, cipher, iv, passphrase)
        if label == _ENCRYPTED:
            label, der = _PKCS8, _encrypted.decrypt_pkcs8(der, passphrase)
        curve = None
        if label == _PKCS8:
            info = keys.PrivateKeyInfo.load(der, strict=True)
            curve = _domain.read_algorithm(info["private_key_algorithm"], defined)
            der = bytes(info["private_key"])
            if curve.has_string_keys:
                return curve, core.OctetString.load(der, strict=True).native
        key = keys.ECPrivateKey.load(der, strict=True)
        if curve is None or not isinstance(key["parameters"], core.Void):
            inner = _domain.read_parameters(key["parameters"], defined)
            if curve not in (None, inner):
                raise InvalidKeyFile(f"the key names two curves, {curve} and {inner}")
            curve = inner
        return curve, key["private_key"].contents


def read_public(data: bytes, defined: Collection[Curve] = ()) -> tuple[Curve, bytes]:
    """Return the curve and the encoded point. A certificate's signature is not checked."""
    label, der, *_ = _choose(data, "public", (_SPKI, _CERTIFICATE))
    with _parsing():
        if label == _CERTIFICATE:
            from asn1crypto import x509  # slow to import, and seldom needed

            info = x509.Certificate.load(der, strict=True).public_key
        else:
            info = keys.PublicKeyInfo.load(der, strict=True)
        curve = _domain.read_algorithm(info["algorithm"], defined)
        bits = info["public_key"].contents
        if bits[0]:
            raise InvalidKeyFile("the key is damaged: its point is not a whole number of bytes")
        return curve, bits[1:]


def _encode(label: str, der: bytes, encoding: Encoding) -> bytes:
    if encoding not in ("pem", "der"):
        raise InputError(f"the encoding must be 'pem' or 'der', not {encoding!r}")
    return bytes(pem.armor(label, der)) if encoding == "pem" else der


def write_public(curve: Curve, point: bytes, encoding: Encoding) -> bytes:
    info = keys.PublicKeyInfo({"algorithm": _domain.algorithm(curve), "public_key": point})
    return _encode(_SPKI, info.dump(), encoding)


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
        key = keys.ECPrivateKey({"version": "ecPrivkeyVer1", "public_key": point})
        key.set_key_size(len(scalar))
        key["private_key"] = int.from_bytes(scalar, "big")
    if layout == "sec1":
        key["parameters"] = _domain.parameters(curve)
        return _encode(_SEC1, key.dump(), encoding)
    fields = {"version": 0, "private_key_algorithm": _domain.algorithm(curve), "private_key": key}
    return _encode(_PKCS8, keys.PrivateKeyInfo(fields).dump(), encoding)
