"""The self-test's known answers."""

import hashlib
import hmac
from collections.abc import Iterator

from zecc_hw.curves import CURVES, AnyCurve, PrimeCurve
from zecc_hw.formulas.commands import commands
from zecc_hw.formulas.machine import Coordinate
from zecc_hw.formulas.model import Model
from zecc_hw.formulas.prime.model import Model as PrimeModel
from zecc_tools.generate import notice
from zecc_tools.generate.c_values import array, encoded, form_name


def _run(curve: AnyCurve, opcode: str, scalar: int, point: tuple[int, int]) -> tuple[int, int]:
    """A command's results, from the model."""
    if isinstance(curve, PrimeCurve):
        results = PrimeModel(curve, scalar, point).command(opcode)
    else:
        stages = commands("lopez-dahab", curve.field.degree)[opcode]
        results = Model(curve, scalar, point).run(stages)
    return results.get(Coordinate.X, 0), results.get(Coordinate.Y, 0)


def sign_of(curve: AnyCurve, point: tuple[int, int]) -> int:
    return _run(curve, "COMPRESS", 0, point)[1] & 1


def known_answer(curve: AnyCurve) -> dict[str, bytes]:
    """One key agreement, from the model. The tests hold it against OpenSSL."""

    def key_pair(name: str) -> tuple[int, tuple[int, int]]:
        seed = hashlib.shake_256(f"zecc {curve.name} {name}".encode()).digest(curve.order_bytes + 8)
        scalar = int.from_bytes(seed, "big") % (curve.order - 1) + 1
        return scalar, _run(curve, "PUBKEY", scalar, (0, 0))

    (scalar, own), (_, peer) = key_pair("own"), key_pair("peer")
    secret, length = _run(curve, "ECDH", scalar, peer)[0], curve.field_bytes
    if form_name(curve) == "MONTGOMERY":
        values = {"scalar": scalar, "own": own[0], "peer": peer[0], "secret": secret}
        return {name: value.to_bytes(length, "little") for name, value in values.items()}
    return {
        "scalar": scalar.to_bytes(curve.order_bytes, "big"),
        "own": encoded(curve, *own),
        "peer": bytes([2 + sign_of(curve, peer)]) + peer[0].to_bytes(length, "big"),
        "secret": secret.to_bytes(length, "big"),
    }


def _nonces(curve: AnyCurve, scalar: int, digest: int) -> Iterator[int]:
    """RFC 6979, with SHA-256."""
    length = curve.order_bytes
    seed = scalar.to_bytes(length, "big") + (digest % curve.order).to_bytes(length, "big")
    key, value = bytes(32), b"\1" * 32

    def rekey(data: bytes) -> tuple[bytes, bytes]:
        new = hmac.digest(key, value + data, "sha256")
        return new, hmac.digest(new, value, "sha256")

    key, value = rekey(b"\0" + seed)
    key, value = rekey(b"\1" + seed)
    while True:
        bits = b""
        while len(bits) < length:
            value = hmac.digest(key, value, "sha256")
            bits += value
        if 0 < (nonce := _truncated(curve, bits)) < curve.order:
            yield nonce
        key, value = rekey(b"\0")


def _truncated(curve: AnyCurve, data: bytes) -> int:
    return int.from_bytes(data, "big") >> max(0, 8 * len(data) - curve.order_bits)


def _ecdsa(curve: AnyCurve, scalar: int, message: bytes) -> bytes:
    digest = _truncated(curve, hashlib.sha256(message).digest())
    nonce = next(_nonces(curve, scalar, digest))
    r = _run(curve, "PUBKEY", nonce, (0, 0))[0] % curve.order
    s = pow(nonce, -1, curve.order) * (digest + r * scalar) % curve.order
    if curve.name == "secp256k1":  # libzecc signs with the low s there
        s = min(s, curve.order - s)
    return r.to_bytes(curve.order_bytes, "big") + s.to_bytes(curve.order_bytes, "big")


def _edwards_multiple(curve: PrimeCurve, scalar: int) -> bytes:
    """scalar * G, encoded."""

    def add(x1: int, y1: int, x2: int, y2: int) -> tuple[int, int]:
        term = curve.b * x1 * x2 * y1 * y2
        x = (x1 * y2 + y1 * x2) * pow(1 + term, -1, curve.p)
        y = (y1 * y2 - curve.a * x1 * x2) * pow(1 - term, -1, curve.p)
        return x % curve.p, y % curve.p

    point = (0, 1)
    for bit in f"{scalar % curve.order:b}":
        point = add(*point, *point)
        if bit == "1":
            point = add(*point, curve.gx, curve.gy)
    return encoded(curve, *point)


def _eddsa(curve: PrimeCurve, message: bytes) -> dict[str, bytes]:
    """RFC 8032, with no context."""
    length, is_448 = curve.private_bytes, curve.name == "Ed448"

    def digest(data: bytes) -> bytes:
        return hashlib.shake_256(data).digest(114) if is_448 else hashlib.sha512(data).digest()

    def with_message(start: bytes) -> int:
        return int.from_bytes(digest(b"SigEd448\0\0" * is_448 + start + message), "little")

    seed = hashlib.shake_256(f"zecc {curve.name} own".encode()).digest(length)
    top = 1 << curve.field_bits - 1
    scalar = int.from_bytes(digest(seed)[:length], "little") & top - curve.cofactor | top
    nonce = with_message(digest(seed)[length:])
    own, r = _edwards_multiple(curve, scalar), _edwards_multiple(curve, nonce)
    s = (nonce + with_message(r + own) * scalar) % curve.order
    return {"scalar": seed, "own": own, "signature": r + s.to_bytes(length, "little")}


def all_answers(curve: AnyCurve) -> dict[str, bytes]:
    """The key agreement and a raw signature of the curve's name, as far as the curve has them."""
    message = curve.name.encode()
    if isinstance(curve, PrimeCurve) and form_name(curve) == "EDWARDS":
        return _eddsa(curve, message)
    answer = known_answer(curve)
    if form_name(curve) != "MONTGOMERY":
        answer["signature"] = _ecdsa(curve, int.from_bytes(answer["scalar"], "big"), message)
    return answer


def known_answers() -> Iterator[str]:
    yield f"/* {notice('hw/zecc_hw/formulas')} */"
    for curve in CURVES.values():
        yield "{"
        yield f"    .curve_id = {curve.id},"
        yield from (f"    .{name} = {array(data)}," for name, data in all_answers(curve).items())
        yield "},"
