"""The calls that flips strike, their seeded inputs, and OpenSSL's verdict on an answer."""

import hashlib
from random import Random
from typing import NamedTuple

from zecc_hw.curves import CURVES, AnyCurve, Form, PrimeCurve
from zecc_tools.security.soak import libcrypto

# For each curve, another that its engine may have held before.
_OTHER = {"B-163": "K-163", "K-163": "B-163", "B-233": "K-233", "P-256": "brainpoolP256r1"}


class Scenario(NamedTuple):
    engine: str
    curve: str
    operation: str  # ecdh, sign or pubkey
    hardened: bool = False
    cold: bool = False  # the call must first load its curve

    def __str__(self) -> str:
        mode = "hardened" if self.hardened else "plain"
        return f"{mode} {self.curve} {self.operation} on the {self.engine} engine"

    @property
    def last_curve(self) -> str:
        return _OTHER.get(self.curve, "P-256") if self.cold else self.curve


def _has_string_keys(curve: AnyCurve) -> bool:
    return isinstance(curve, PrimeCurve) and curve.form is not Form.WEIERSTRASS


def _draw_key(curve: AnyCurve, random: Random) -> bytes:
    if _has_string_keys(curve):
        return random.randbytes(curve.private_bytes)
    return random.randrange(1, curve.order).to_bytes(curve.order_bytes, "big")


def _multiple(curve: AnyCurve, key: bytes, point: bytes | None = None) -> libcrypto.Affine:
    group = libcrypto.NamedGroup(curve.oid)
    base = _halves(point[1:]) if point else group.generator
    return libcrypto.finite(group.mul(int.from_bytes(key, "big"), base))


def _halves(data: bytes) -> tuple[int, int]:
    middle = len(data) // 2
    return int.from_bytes(data[:middle], "big"), int.from_bytes(data[middle:], "big")


def _public_key(curve: AnyCurve, key: bytes) -> bytes:
    if _has_string_keys(curve):
        return libcrypto.public_string(curve.name, key)
    return b"\4" + b"".join(v.to_bytes(curve.field_bytes, "big") for v in _multiple(curve, key))


class Call(NamedTuple):
    seed: int  # of the blinding
    key: bytes
    data: bytes  # the peer's key, or the message

    @classmethod
    def draw(cls, scenario: Scenario, random: Random) -> "Call":
        curve = CURVES[scenario.curve]
        key, other = _draw_key(curve, random), _draw_key(curve, random)
        data = _public_key(curve, other) if scenario.operation == "ecdh" else other
        return cls(random.getrandbits(63), key, data)

    def is_answered_by(self, scenario: Scenario, answer: bytes) -> bool:
        curve = CURVES[scenario.curve]
        if scenario.operation == "pubkey":
            return answer == _public_key(curve, self.key)
        if _has_string_keys(curve):
            compute = libcrypto.exchange if scenario.operation == "ecdh" else libcrypto.eddsa_sign
            return answer == compute(curve.name, self.key, self.data)
        if scenario.operation == "ecdh":
            x, _ = _multiple(curve, self.key, self.data)
            return answer == x.to_bytes(curve.field_bytes, "big")
        digest = int.from_bytes(hashlib.sha256(self.data).digest(), "big")
        digest >>= max(0, 256 - curve.order_bits)
        group = libcrypto.NamedGroup(curve.oid)
        return group.verify(_multiple(curve, self.key), digest, *_halves(answer))
