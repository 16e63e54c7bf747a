"""The prime engine as a driver sees it, word by word."""

from dataclasses import replace

import pytest

from support import points
from support.rawcore import RawCore
from support.registers import OFFSETS, unpack
from zecc_hw import comb, regmap
from zecc_hw.curves import CURVES
from zecc_hw.regmap import pack
from zecc_tools.testkit.openssl import multiple

P256, P521, X25519 = (CURVES[name] for name in ("P-256", "P-521", "X25519"))
NO_TABLE, ED25519 = replace(P256, id=31), CURVES["Ed25519"]
G, K = (P256.gx, P256.gy), P256.order // 7
PRIME = {"engine": 2}


@pytest.fixture
def core():
    core = RawCore("z7020")
    core.load(P256)
    return core


def test_the_engine_describes_itself(core):
    info, curves = (core.read(OFFSETS[f"ENGINE_{name}"] + 32) for name in ("INFO", "CURVES"))
    assert (info, curves) == (regmap.code("engine_kind", "PRIME"), 0x803FF800)
    assert unpack("VERSION", core.read("VERSION")) == {"MAJOR": 1, "MINOR": 2}


def test_a_core_without_it_never_claims_a_prime_curve():
    core = RawCore("fast233")
    core.load(P256)
    assert core.read("PRIME_LOADED") == 0
    assert core.run("PUBKEY", P256, K, **PRIME) == "CURVE"
    assert (core.run("PUBKEY", CURVES["B-233"], 9), core.results()[0]) == (
        "NONE",
        multiple(CURVES["B-233"], 9)[0],
    )


def test_each_failure_has_its_code_and_the_next_command_works(core):
    cases = [(K, point, error) for point, error in points.bad_points(P256).values()]
    cases += [(0, G, "SCALAR_ZERO"), (P256.order, G, "SCALAR_RANGE"), (1 << 575, G, "SCALAR_RANGE")]
    for scalar, point, error in cases:
        assert (core.run("MUL", P256, scalar, point, **PRIME), core.results()) == (error, (0, 0))
        assert (core.run("MUL", P256, K, G, **PRIME), core.results()) == ("NONE", multiple(P256, K))


def test_only_the_curves_words_count_and_all_of_them(core):
    junk = 0xDEADBEEF << 256
    assert core.run("ECDH", P256, K, (G[0] | junk, G[1] | junk), **PRIME) == "NONE"
    assert core.results() == (multiple(P256, K)[0], 0)
    core.load(P521)
    assert core.run("VALIDATE", P521, point=(P521.gx | 1 << 544, P521.gy), **PRIME) == "NONE"
    for bit in (521, 543):
        point = P521.gx | 1 << bit, P521.gy
        assert core.run("VALIDATE", P521, point=point, **PRIME) == "COORDINATE_RANGE"


@pytest.mark.parametrize("where", ["PRIME_ORDER", "PRIME_SCALE", "PRIME_LENGTHS", "PRIME_SHAPE"])
def test_a_write_to_the_curve_withdraws_it(core, where):
    core.load(CURVES["B-283"])
    assert core.read("PRIME_LOADED") == P256.id
    assert core.run("PUBKEY", P521, K, **PRIME) == "CURVE_NOT_LOADED"
    core.write(where, 1)
    assert core.run("PUBKEY", P256, K, **PRIME) == "CURVE_NOT_LOADED"
    assert core.read("LOADED") == CURVES["B-283"].id


@pytest.mark.parametrize("where", ["PRIME_MODULUS", "PRIME_LENGTHS", "PRIME_SHAPE", "PRIME_LOADED"])
def test_a_write_while_busy_is_ignored_and_reported(core, where):
    core.start("MUL", P256, K, G, **PRIME)
    core.write(where, 1)
    assert (core.wait(), core.results()) == ("NONE", multiple(P256, K))
    assert (core.status()["WRITE_IGNORED"], core.read("PRIME_LOADED")) == (1, P256.id)


def test_shapes_that_it_cannot_take_are_refused(core):
    def run_with(register, **fields):
        core.load(P256)
        core.write(register, pack(register, **fields))
        core.write("PRIME_LOADED", P256.id)
        return core.run("PUBKEY", P256, K, **PRIME)

    for bits in (0, 522, 1023):
        assert run_with("PRIME_LENGTHS", FIELD_BITS=bits, SCALAR_BITS=256) == "CURVE"
    assert run_with("PRIME_SHAPE", FORM=3, DIGITS=16) == "OPCODE"
    for digits in (0, 15, 17, 63):
        assert run_with("PRIME_SHAPE", DIGITS=digits) == "RESULT_CHECK"
    core.load(X25519)
    for opcode in ("MUL", "COMPRESS", "DECOMPRESS", "SIGN", "VERIFY", "ADD", "COMMIT"):
        assert core.run(opcode, X25519, K, (9, 0), **PRIME) == "OPCODE"
    core.load(ED25519)
    for opcode in ("MUL", "ECDH", "PUBKEY"):
        assert core.run(opcode, ED25519, K, **PRIME) == "OPCODE"
    for code in (0, 12, 0x14, 0x84):
        core.write("COMMAND", pack("COMMAND", OPCODE=code, CURVE=ED25519.id, ENGINE=2, START=1))
        assert core.wait() == "OPCODE"


@pytest.mark.parametrize("curve", [P256, NO_TABLE], ids=["table", "no table"])
def test_the_key_and_the_nonce_are_checked_and_then_gone(core, curve):
    def sign(key, nonce):
        core.put("NONCE", nonce)
        return core.run("SIGN", curve, key, **PRIME)

    core.load(curve)
    core.put("DIGEST", 77)
    n = curve.order
    for bad, error in ((0, "SCALAR_ZERO"), (n, "SCALAR_RANGE"), (2**256 - 1, "SCALAR_RANGE")):
        assert (sign(bad, 5), sign(5, bad), core.results()) == (error, error, (0, 0))
    for nonce in (1, 2, n - 2, n - 1):
        r = multiple(P256, nonce)[0] % n
        assert (sign(K, nonce), core.results()) == (
            "NONE",
            (r, (77 + r * K) * pow(nonce, -1, n) % n),
        )
    assert core.run("SIGN", curve, K, **PRIME) == "SCALAR_ZERO"


def test_no_secret_slot_can_be_read_or_changed_in_a_command(core):
    core.load(ED25519)
    for slot in ("SCALAR", "NONCE", "NONCE_HIGH", "DIGEST", "DIGEST_HIGH"):
        core.put(slot, 3)
        assert core.get(slot) == 0
    core.start("SIGN", ED25519, **PRIME)
    core.write("NONCE_HIGH", 9)
    wide = 3 + (3 << 256)
    assert (core.wait(), core.results()) == ("NONE", (0, 4 * wide % ED25519.order))
    assert core.status()["WRITE_IGNORED"]
    assert (core.run("SIGN", ED25519, **PRIME), core.results()) == ("NONE", (0, 0))


def test_the_wrong_table_releases_nothing(core):
    core.write("PRIME_SHAPE", pack("PRIME_SHAPE", DIGITS=16, TABLE=comb.page(CURVES["secp256k1"])))
    core.write("PRIME_LOADED", P256.id)
    core.put("NONCE", 5)
    assert (core.run("SIGN", P256, K, **PRIME), core.results()) == ("RESULT_CHECK", (0, 0))


@pytest.mark.parametrize("slot", ["PRIME_FOLD", "PRIME_R2", "PRIME_A", "PRIME_SCALE", "PRIME_GY"])
def test_a_damaged_constant_releases_nothing(core, slot):
    core.load(NO_TABLE)
    core.write(OFFSETS[slot] + 8, 0x12345678)
    core.write("PRIME_LOADED", NO_TABLE.id)
    assert (core.run("PUBKEY", NO_TABLE, K, **PRIME), core.results()) == ("RESULT_CHECK", (0, 0))


def test_a_damaged_constant_releases_nothing_on_a_montgomery_curve(core):
    core.load(X25519)
    core.write("PRIME_A", X25519.a + 1)  # the ladder's own constant stays the same
    core.write("PRIME_LOADED", X25519.id)
    assert (core.run("PUBKEY", X25519, K, **PRIME), core.results()) == ("RESULT_CHECK", (0, 0))


@pytest.mark.parametrize("ending", ["abort", "reset"])
def test_stopping_at_any_moment_leaves_nothing_and_the_core_works(core, ending):
    sign = (G[0], G[1] & 1)
    assert core.run("DECOMPRESS", P256, point=sign, **PRIME) == "NONE"
    cycles = core.read("CYCLES")
    for delay in (*range(0, 130, 2), *range(130, cycles, 499), *range(cycles - 100, cycles, 3)):
        core.start("DECOMPRESS", P256, point=sign, **PRIME)
        core.sim.run(delay)
        if ending == "reset":
            core.sim.reset()
            core.wait()
            assert core.read("PRIME_LOADED") == 0
            core.load(P256)
        else:
            core.abort()
        assert core.results() == (0, 0)
        assert (core.run("COMPRESS", P256, point=G, **PRIME), core.results()) == ("NONE", (0, G[1]))


def test_it_does_not_slow_the_other_engines(core):
    alone = RawCore("fast233")
    core.run("PUBKEY", P256, K, **PRIME)
    for each in (core, alone):
        assert each.run("PUBKEY", CURVES["B-233"], 9) == "NONE"
    assert core.read("CYCLES") == alone.read("CYCLES")
