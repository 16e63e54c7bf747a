"""The operands of HARDENED_MUL, as the library makes them, against Python's integers."""

import hashlib
import operator
import random
from functools import reduce
from pathlib import Path

import pytest

from zecc_hw import regmap
from zecc_hw.curves import CURVES, Form

# The longest run of equal bits in N. On a Montgomery curve, the twist has an N too.
RUNS = {
    **{"B-163": 80, "B-233": 115, "B-283": 141, "B-409": 207, "B-571": 285},
    **{"K-163": 80, "K-233": 116, "K-283": 140, "K-409": 206, "K-571": 284},
    **{"P-256": 65, "P-384": 194, "P-521": 262, "secp256k1": 127, "brainpoolP256r1": 7},
    **{"Ed25519": 127, "Ed448": 222, "X25519": 127, "X448": 228},
}
SHORT_MASKS = {"B-163": 128, "K-163": 128, "B-233": 96, "K-233": 96}
SENT, NOT_HARDENED = 67, 23  # the program's port answers with a timeout


def form(curve):
    return getattr(curve, "form", None)


@pytest.fixture(scope="module")
def operands(program):
    def sent(curve, cases, order=None):
        """Each case is a key and a peer's x."""
        name = curve.name + (f":{order:0{2 * curve.order_bytes}x}" if order else "")
        digits = 2 * curve.field_bytes
        ends = "little" if form(curve) is Form.MONTGOMERY else "big"
        text = "".join(
            f"{name} {key.to_bytes(curve.private_bytes, ends).hex()} {x:0{digits}x}\n"
            for key, x in cases
        )
        lines = program(Path(__file__).with_name("print_blinded.c"))(input=text).splitlines()
        assert len(lines) == len(cases)
        return [Sent(line) for line in lines]

    return sent


class Sent:
    def __init__(self, line):
        self.words = {k: int(v, 16) for k, v in (word.split("=") for word in line.split())}
        self.status = self.words["status"]

    def __getitem__(self, name):
        return self.words[f"{regmap.offset(name):x}"]

    @property
    def scalar(self):
        return self["SCALAR_HIGH"] << 32 * regmap.LOW_SCALAR_WORDS | self["SCALAR"]


def checksum(scalar):
    value = 0
    for bit in f"{scalar ^ scalar << 1:b}":
        value = value << 1 | int(bit)
        value ^= (value >> 32) * (1 << 32 | regmap.SCALAR_CHECK_TAIL)
    return value


def scalar_of(curve, key):
    if form(curve) is Form.EDWARDS:
        seed = key.to_bytes(curve.private_bytes, "big")
        short = curve.field_bits < 256
        digest = hashlib.sha512(seed).digest() if short else hashlib.shake_256(seed).digest(114)
        key = int.from_bytes(digest, "little")
    if form(curve) in (Form.EDWARDS, Form.MONTGOMERY):
        top = 1 << curve.field_bits - 1
        key = top | key % top & -curve.cofactor
    return key % curve.order if form(curve) is Form.EDWARDS else key


def varying_bits(values):
    return reduce(operator.or_, (value ^ values[0] for value in values))


@pytest.mark.parametrize("name", CURVES)
def test_the_blinding_is_long_enough_and_hides_every_bit(operands, name):
    curve, montgomery = CURVES[name], form(CURVES[name]) is Form.MONTGOMERY
    key, random_bits = curve.order - 1, max(64, RUNS.get(name, 0) + 32)
    order = curve.order * (curve.cofactor if montgomery else 1)
    commands = operands(curve, [(key, curve.gx)] * 60)
    for sent in commands:
        assert sent["BLINDED"] - order.bit_length() - random_bits in (1, 2, 3)
        assert form(curve) is not None or sent.scalar >> sent["BLINDED"] - 2 == 0b11
        assert sent.scalar.bit_length() == sent["BLINDED"] == commands[0]["BLINDED"] <= 1023
        assert sent["SCALAR_CHECK"] == checksum(sent.scalar)
    factors, rests = zip(
        *(divmod(s.scalar - scalar_of(curve, key), order) for s in commands), strict=True
    )
    assert set(rests) == {0}
    assert len(set(factors)) == len(factors)
    assert varying_bits(factors) == 2**random_bits - 1
    mask_bits = SHORT_MASKS.get(name, curve.field_bits - 1)
    assert varying_bits([sent["MASK"] for sent in commands]) == 2**mask_bits - 1
    # Clamping clears the lowest bits of every key.
    hidden = varying_bits([sent.scalar for sent in commands]) | (order & -order) - 1
    assert ~hidden % 2**curve.field_bits == 0


@pytest.mark.parametrize("name", ["X25519", "X448"])
def test_each_u_is_blinded_by_the_order_of_its_own_group(operands, name):
    curve, draw = CURVES[name], random.Random(name).getrandbits
    p, points, bits = curve.p, curve.cofactor * curve.order, 8 * curve.field_bytes
    values = [*range(1, 40), *range(p - 20, p), *range(p + 1, p + 19), 2**bits - 1]
    values += [*(2**i for i in range(bits)), *(draw(bits) for _ in range(400))]
    cases = [(draw(bits), u) for u in values if u % 2**curve.field_bits]  # zero is never sent
    commands = operands(curve, cases)
    for (key, u), sent in zip(cases, commands, strict=True):
        u %= 2**curve.field_bits
        on_twist = pow(u**3 + curve.a * u * u + u, p // 2, p) == p - 1
        assert (sent.scalar - scalar_of(curve, key)) % (
            2 * p + 2 - points if on_twist else points
        ) == 0
        assert sent.scalar >> sent["BLINDED"] == 0
    assert len({sent["BLINDED"] for sent in commands}) == 1


@pytest.mark.parametrize("name", ["P-256", "P-521", "brainpoolP256r1"])
def test_a_custom_curve_gets_the_length_of_its_named_twin(operands, name):
    curve = CURVES[name]
    (named,), (custom,) = (operands(curve, [(5, 1)], order) for order in (None, curve.order))
    assert (custom["BLINDED"], custom.scalar) == (named["BLINDED"], named.scalar)


def test_a_custom_curve_is_refused_if_its_scalar_would_be_too_long(operands):
    def with_run(run):
        order = 2**521 - 2 ** (521 - run) + 1
        return order, operands(CURVES["P-521"], [(5, 1)], order)[0]

    order, longest = with_run(468)
    assert (longest.status, longest["BLINDED"], longest.scalar % order) == (SENT, 1023, 5)
    assert longest["SCALAR_CHECK"] == checksum(longest.scalar)
    assert with_run(469)[1].words == {"status": NOT_HARDENED}


@pytest.mark.parametrize("step", [-3, -1, 1, 3])
def test_the_top_bit_is_set_on_either_side_of_two_thirds(operands, step):
    order = 2**257 // 3 + step
    for sent in operands(CURVES["P-256"], [(order - 1, 1)] * 20, order):
        assert sent.scalar.bit_length() == sent["BLINDED"] == 256 + 64 + (1 if step < 0 else 2)
