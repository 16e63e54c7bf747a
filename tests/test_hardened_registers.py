"""HARDENED_MUL as a driver sees it, word by word."""

import random

import pytest

from support.rawcore import RawCore
from support.registers import OFFSETS
from zecc_hw import regmap
from zecc_hw.curves import CURVES, PrimeCurve, has_string_keys, is_edwards, is_montgomery
from zecc_tools.security.soak.oracle import checksum, ladder_bits
from zecc_tools.testkit import groups

LEAST = regmap.MIN_BLINDING_BITS
LOW_BITS = 32 * regmap.LOW_SCALAR_WORDS
# One curve for each program, with its engine on z7020. The compact engine's is the same for all.
PROGRAMS = [(name, 0) for name in ("B-163", "K-163", "B-233", "K-233")] + [("K-163", 1)]
PROGRAMS += [(name, 2) for name in ("P-256", "P-384", "X25519", "X448", "Ed25519", "Ed448")]
ENGINES = [("B-233", 0), ("B-163", 1), ("P-256", 2)]


def known_multiple(curve, secret):
    """A scalar as libzecc would blind it, and OpenSSL's x and y of that times the generator."""
    top, generator = 1 << curve.field_bits - 1, (curve.gx, curve.gy)
    k = top | secret % top & -curve.cofactor if has_string_keys(curve) else secret % curve.order
    if is_montgomery(curve):
        return k, (groups.abscissas(curve).mul(k, curve.gx), 0)
    return k, (groups.edwards if is_edwards(curve) else groups.weierstrass)(curve).mul(k, generator)


class Hardened:
    def __init__(self, name, engine):
        self.core, self.curve, self.engine = RawCore("z7020"), CURVES[name], engine
        self.core.load(self.curve)
        self.draw = random.Random(name).getrandbits

    def blinded(self, k, added):
        """With its top bit set."""
        least = 1 << ladder_bits(self.curve) + added - 1
        return k + (least // self.curve.order + 1 + self.draw(added - 3)) * self.curve.order

    def run(self, scalar, added, randomiser=None, check=None):
        core, curve = self.core, self.curve
        if is_edwards(curve):
            core.put("SECOND_X", (1 + curve.gy) * pow(1 - curve.gy, -1, curve.p) % curve.p)
            core.put("SECOND_Y", curve.b * pow(curve.a - curve.b, -1, curve.p) % curve.p)
        core.put("SCALAR_HIGH", scalar >> LOW_BITS)
        core.put("MASK", self.draw(curve.field_bits - 1) if randomiser is None else randomiser)
        core.write("SCALAR_CHECK", checksum(scalar) if check is None else check)
        core.write("BLINDED", ladder_bits(curve) + added)
        low, generator = scalar % (1 << LOW_BITS), (curve.gx, curve.gy)
        return core.run("HARDENED_MUL", curve, low, generator, self.engine)

    def released(self):
        return *self.core.results(), self.core.get("RESULT_SUM")


@pytest.mark.parametrize(("name", "engine"), PROGRAMS)
def test_the_answer_is_openssls_and_has_its_checksum(name, engine):
    it = Hardened(name, engine)
    curve, cycles = it.curve, set()
    added = max(LEAST, LOW_BITS + 9 - ladder_bits(curve)) if engine != 1 else LEAST
    for secret in (it.draw(600), 1, -1):
        k, expected = known_multiple(curve, secret)
        assert it.run(it.blinded(k, added), added) == "NONE"
        cycles.add(it.core.read("CYCLES"))
        x, y, total = it.released()
        assert (x, y) == expected
        if not isinstance(curve, PrimeCurve):
            assert total == x ^ y ^ curve.gx ^ 1
        else:
            assert total == x + y + curve.gx + (curve.a if is_montgomery(curve) else 1)
    assert len(cycles) == 1


@pytest.mark.parametrize(("name", "engine"), ENGINES)
def test_each_failure_has_its_code_and_releases_nothing(name, engine):
    it = Hardened(name, engine)
    k, expected = known_multiple(it.curve, it.draw(600))
    scalar = it.blinded(k, LEAST)
    cases = [
        ("NOT_BLINDED", scalar, LEAST, {"randomiser": 0}),
        ("NOT_BLINDED", k, LEAST - 1, {}),
        ("NOT_BLINDED", 1, -9, {}),
        ("COORDINATE_RANGE", scalar, LEAST, {"randomiser": (1 << 32 * it.curve.field_words) - 1}),
        ("RESULT_CHECK", scalar ^ 1, LEAST, {"check": checksum(scalar)}),
        ("RESULT_CHECK", scalar | 1 << ladder_bits(it.curve) + LEAST, LEAST, {}),
        ("RESULT_CHECK", scalar, LEAST + 1, {}),
        ("RESULT_CHECK", it.blinded(0, LEAST), LEAST, {}),
    ]
    for error, *arguments, options in cases:
        assert (it.run(*arguments, **options), it.released()) == (error, (0, 0, 0))
    assert (it.run(scalar, LEAST), it.core.results()) == ("NONE", expected)


@pytest.mark.parametrize(("name", "engine"), ENGINES)
def test_nothing_of_it_reaches_the_next_command(name, engine):
    it = Hardened(name, engine)
    core, (k, expected) = it.core, known_multiple(it.curve, 77)
    scalar = it.blinded(k, 400)
    assert it.run(scalar, 400) == "NONE"
    assert core.run("HARDENED_MUL", it.curve, k, engine=engine) == "NOT_BLINDED"
    # With its upper words left over, this would succeed.
    core.put("MASK", 5)
    core.write("SCALAR_CHECK", checksum(scalar))
    assert core.run("HARDENED_MUL", it.curve, scalar % (1 << LOW_BITS), engine=engine) != "NONE"
    assert (core.run("MUL", it.curve, k, engine=engine), it.released()) == ("NONE", (*expected, 0))


def test_other_profiles_lack_it():
    core, bit = RawCore("fast233"), 1 << regmap.code("opcode", "HARDENED_MUL")
    assert not core.read(OFFSETS["ENGINE_OPCODES"]) & bit
    assert core.run("HARDENED_MUL", CURVES["B-233"], 5) == "OPCODE"
