"""The calls that flips strike, their seeded inputs, and OpenSSL's verdict on an answer."""

from random import Random
from typing import NamedTuple

from zecc_hw.curves import CURVES
from zecc_tools.testkit import openssl

# For each curve, another that its engine may have held before.
_OTHER = {"B-163": "K-163", "K-163": "B-163", "B-233": "K-233", "P-256": "brainpoolP256r1"}


class Scenario(NamedTuple):
    engine: str
    curve: str
    operation: str  # ecdh, sign or pubkey
    hardened: bool = False
    cold: bool = False  # the call must first load its curve

    @property
    def mode(self) -> str:
        return "hardened" if self.hardened else "plain"

    def __str__(self) -> str:
        return f"{self.mode} {self.curve} {self.operation} on the {self.engine} engine"

    @property
    def last_curve(self) -> str:
        return _OTHER.get(self.curve, "P-256") if self.cold else self.curve


class Call(NamedTuple):
    seed: int  # of the blinding
    key: bytes
    data: bytes  # the peer's key, or the message

    @classmethod
    def draw(cls, scenario: Scenario, random: Random) -> "Call":
        curve = CURVES[scenario.curve]
        key, other = openssl.random_bare_key(curve, random), openssl.random_bare_key(curve, random)
        data = openssl.bare_public(curve, other) if scenario.operation == "ecdh" else other
        return cls(random.getrandbits(63), key, data)

    def is_answered_by(self, scenario: Scenario, answer: bytes) -> bool:
        curve = CURVES[scenario.curve]
        if scenario.operation == "pubkey":
            return answer == openssl.bare_public(curve, self.key)
        if scenario.operation == "ecdh":
            return answer == openssl.bare_derive(curve, self.key, self.data)
        return openssl.bare_is_signature(curve, self.key, answer, self.data)
