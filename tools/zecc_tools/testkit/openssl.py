"""OpenSSL as the oracle. It shares no code with the product.

Keys are the contents of key files, and the openssl command works on them. Functions with "bare" in
their name take keys and signatures as libzecc's calls do.
"""

import hashlib
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from asn1crypto import algos, core, parser

from zecc_hw.curves import CUSTOM_ID, AnyCurve, Curve, PrimeCurve, has_string_keys, is_edwards
from zecc_hw.gf2m import Field
from zecc_tools.testkit.groups import decode, encode, weierstrass
from zecc_tools.testkit.libcrypto import (
    Affine,
    NamedGroup,
    eddsa_sign,
    eddsa_verify,
    finite,
    halves,
)


def run(*arguments: object, data: bytes | None = None) -> bytes:
    command = ["openssl", *map(str, arguments)]
    return subprocess.run(command, input=data, capture_output=True, check=True, timeout=60).stdout


def generate(curve: AnyCurve) -> bytes:
    if has_string_keys(curve):
        return run("genpkey", "-algorithm", curve.name)
    name = getattr(curve, "alias", "") or curve.secg_name
    return run("genpkey", "-algorithm", "EC", "-pkeyopt", f"ec_paramgen_curve:{name}")


def public(private: bytes) -> bytes:
    return run("pkey", "-pubout", data=private)


def _pkeyutl(*options: object, **files: bytes) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
            options = (*options, f"-{name.rstrip('_')}", Path(folder, name))
        return run("pkeyutl", *options)


def derive(private: bytes, peer: bytes) -> bytes:
    return _pkeyutl("-derive", inkey=private, peerkey=peer)


def _signature_options(curve: AnyCurve, hash_name: str | None) -> tuple[str, ...]:
    if is_edwards(curve):
        return ("-rawin",)
    return ("-rawin", "-digest", hash_name) if hash_name else ()


def sign(
    curve: AnyCurve, private: bytes, message: bytes, hash_name: str | None = "sha256"
) -> bytes:
    """With no hash, the message is a ready digest. EdDSA ignores the hash."""
    return _pkeyutl("-sign", *_signature_options(curve, hash_name), inkey=private, in_=message)


def verifies(
    curve: AnyCurve,
    public: bytes,
    signature: bytes,
    message: bytes,
    hash_name: str | None = "sha256",
) -> bool:
    options = ("-verify", "-pubin", *_signature_options(curve, hash_name))
    try:
        return b"Success" in _pkeyutl(*options, inkey=public, sigfile=signature, in_=message)
    except subprocess.CalledProcessError as error:
        assert b"Signature Verification Failure" in error.stdout, error.stderr
        return False


def _sequence(*parts: bytes) -> bytes:
    return bytes(parser.emit(0, 1, 16, b"".join(parts)))


def _algorithm(curve: AnyCurve) -> bytes:
    oids = (curve.oid,) if has_string_keys(curve) else ("1.2.840.10045.2.1", curve.oid)
    return _sequence(*(core.ObjectIdentifier(oid).dump() for oid in oids))


def private_der(curve: AnyCurve, scalar: int) -> bytes:
    """A SEC 1 key with no public part, whether or not the scalar is valid.

    On a Montgomery or Edwards curve, it is a PKCS#8 key.
    """
    if has_string_keys(curve):
        octets = core.OctetString(scalar.to_bytes(curve.private_bytes, "little")).dump()
        return _sequence(core.Integer(0).dump(), _algorithm(curve), core.OctetString(octets).dump())
    octets = scalar.to_bytes(max(1, -(-scalar.bit_length() // 8)), "big")
    name = parser.emit(2, 1, 0, core.ObjectIdentifier(curve.oid).dump())
    return _sequence(core.Integer(1).dump(), core.OctetString(octets).dump(), name)


def public_der(curve: AnyCurve, point: bytes) -> bytes:
    """A SubjectPublicKeyInfo around any bytes."""
    return _sequence(_algorithm(curve), core.OctetBitString(point).dump())


@cache
def foreign_curve(name: str) -> AnyCurve:
    """Any prime or binary curve that OpenSSL knows, as the curve table would have it."""
    oid = core.load(run("ecparam", "-name", name, "-outform", "DER")).dotted
    group = NamedGroup(oid)
    shared = (CUSTOM_ID, name, name, oid, group.a, group.b, *group.generator)
    if group.is_prime:
        return PrimeCurve(*shared, group.order, group.cofactor, group.modulus)
    degree, *taps = (i for i in range(group.modulus.bit_length())[::-1] if group.modulus >> i & 1)
    return Curve(*shared, group.order, group.cofactor, Field(degree, tuple(taps)))


def parameters(name: str) -> dict[str, Any]:
    """Those of such a prime curve, as `Device.define_curve` takes them."""
    curve = foreign_curve(name)
    numbers = {key: getattr(curve, key) for key in ("p", "a", "b", "gx", "gy", "oid")}
    return numbers | {"n": curve.order}


def multiple(curve: AnyCurve, scalar: int, point: Affine | None = None) -> Affine:
    """Of a point on a Weierstrass or binary curve, or else of OpenSSL's generator."""
    group = weierstrass(curve)
    return finite(group.mul(scalar, point or group.generator))


def base_multiple(curve: AnyCurve, scalar: int, form: str = "uncompressed") -> bytes:
    """scalar * G as a SEC 1 point."""
    return weierstrass(curve).encode(multiple(curve, scalar), form)


def ecdsa_sign(curve: AnyCurve, secret: int, nonce: int, digest: int) -> tuple[int, int] | None:
    """With a given nonce, which OpenSSL multiplies by. None if r or s is zero."""
    r = multiple(curve, nonce)[0] % curve.order
    s = (digest + r * secret) * pow(nonce, -1, curve.order) % curve.order
    return (r, s) if r and s else None


def ecdsa_verifies(curve: AnyCurve, public: Affine, digest: int, r: int, s: int) -> bool:
    octets = (digest << -curve.order_bits % 8).to_bytes(curve.order_bytes, "big")
    return weierstrass(curve).verify(public, octets, algos.DSASignature({"r": r, "s": s}).dump())


def random_bare_key(curve: AnyCurve, random: Random) -> bytes:
    if has_string_keys(curve):
        return random.randbytes(curve.private_bytes)
    return random.randrange(1, curve.order).to_bytes(curve.private_bytes, "big")


def _string_key(curve: AnyCurve, key: bytes) -> bytes:
    return private_der(curve, int.from_bytes(key, "little"))


def bare_public(curve: AnyCurve, key: bytes) -> bytes:
    if not has_string_keys(curve):
        return base_multiple(curve, int.from_bytes(key, "big"))
    return run("pkey", "-pubout", "-outform", "DER", data=_string_key(curve, key))[-len(key) :]


def bare_product(curve: AnyCurve, key: bytes, point: bytes) -> bytes:
    return encode(curve, *multiple(curve, int.from_bytes(key, "big"), decode(point)))


def bare_derive(curve: AnyCurve, key: bytes, peer: bytes) -> bytes | None:
    """None if OpenSSL refuses, as it does a peer of small order on X25519 and X448."""
    if not has_string_keys(curve):
        return bare_product(curve, key, peer)[1 : 1 + curve.field_bytes]
    try:
        return derive(_string_key(curve, key), public_der(curve, peer))
    except subprocess.CalledProcessError:
        return None


def bare_eddsa(curve: AnyCurve, key: bytes, message: bytes) -> bytes:
    return eddsa_sign(curve.oid, key, message)


def bare_verifies(curve: AnyCurve, point: bytes, signature: bytes, message: bytes) -> bool:
    """An ECDSA signature is r and then s, over SHA-256."""
    if is_edwards(curve):
        return eddsa_verify(curve.oid, point, signature, message)
    digest = curve.truncated(hashlib.sha256(message).digest())
    return ecdsa_verifies(curve, decode(point), digest, *halves(signature))


def bare_is_signature(curve: AnyCurve, key: bytes, signature: bytes, message: bytes) -> bool:
    """EdDSA has only one for each message. With ECDSA, any that verifies will do."""
    if is_edwards(curve):
        return signature == bare_eddsa(curve, key, message)
    return bare_verifies(curve, bare_public(curve, key), signature, message)
