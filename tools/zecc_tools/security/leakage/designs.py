"""The two modes, and mutants of the hardened one, as the calls that each makes."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from zecc_hw import regmap
from zecc_hw.curves import AnyCurve
from zecc_tools.security.leakage.recorder import Call
from zecc_tools.security.soak.oracle import checksum


class Design(NamedTuple):
    name: str
    hardened: bool
    call: Callable[[AnyCurve, bytes, Random], Call]


def _fresh(_: AnyCurve, key: bytes, random: Random) -> Call:
    return Call(key, random.getrandbits(64))


def _frozen(_: AnyCurve, key: bytes, __: Random) -> Call:
    return Call(key, 1)


def _slot(name: str, value: int, words: int) -> dict[int, int]:
    first = regmap.offset(name)
    return {first + 4 * i: value >> 32 * i & 0xFFFF_FFFF for i in range(words)}


def _fixed_randomiser(curve: AnyCurve, key: bytes, random: Random) -> Call:
    value = Random(1).getrandbits(curve.field_bits - 1)
    return Call(key, random.getrandbits(64), _slot("MASK", value, curve.field_words))


def _blinded_with(bits: int) -> Callable[[AnyCurve, bytes, Random], Call]:
    """For curves whose key is the scalar itself. A fixed multiple of n sets the top bit."""

    def call(curve: AnyCurve, key: bytes, random: Random) -> Call:
        top_bit = curve.order_bits + regmap.MIN_BLINDING_BITS
        multiple = (1 << top_bit) // curve.order + 1 + random.getrandbits(bits)
        scalar = int.from_bytes(key, "big") + multiple * curve.order
        low = regmap.LOW_SCALAR_WORDS
        words = {
            **_slot("SCALAR", scalar, low),
            **_slot("SCALAR_HIGH", scalar >> 32 * low, low),
            **_slot("SCALAR_CHECK", checksum(scalar), 1),
            **_slot("BLINDED", top_bit + 1, 1),
        }
        return Call(key, random.getrandbits(64), words)

    return call


PLAIN = Design("plain", False, _fresh)
HARDENED = Design("hardened", True, _fresh)
FROZEN = Design("randomness frozen", True, _frozen)
FIXED_RANDOMISER = Design("randomiser fixed", True, _fixed_randomiser)
SHORT_BLINDING = Design("r of 64 bits", True, _blinded_with(64))
NO_BLINDING = Design("scalar not blinded", True, _blinded_with(0))
