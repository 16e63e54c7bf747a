"""The compact engine at the register level: loading curves, and fields beyond NIST's."""

from dataclasses import replace

import pytest

from support import points
from support.rawcore import RawCore
from support.registers import OFFSETS
from support.sums import check_sums, sums
from zecc_hw.curves import BINARY_CURVES
from zecc_hw.formulas.parameters import ROUNDS
from zecc_tools.testkit import openssl

B163, K163, K233 = (BINARY_CURVES[name] for name in ("B-163", "K-163", "K-233"))
K = 0x2F1E0D3C4B5A69788796A5B4C3D2E1F0


@pytest.fixture(
    params=[*(pytest.param(f"compact{n}", marks=pytest.mark.slow) for n in (8, 16)), "compact32"]
)
def core(request):
    return RawCore(request.param)


def multiple(curve):
    return openssl.multiple(curve, K)


def test_a_command_needs_its_curve_loaded(core):
    assert core.run("PUBKEY", B163, K) == "CURVE_NOT_LOADED"
    core.load(K163)
    assert core.run("PUBKEY", B163, K) == "CURVE_NOT_LOADED"
    for _ in range(2):
        assert (core.run("PUBKEY", K163, K), core.results()) == ("NONE", multiple(K163))
        core.abort()


def test_any_change_or_a_reset_unloads_the_curve(core):
    for name, offset in OFFSETS.items():
        if name.startswith("CURVE_"):
            core.write("LOADED", B163.id)
            assert core.read("LOADED") == B163.id
            core.write(offset, 5)
            assert (core.read("LOADED"), core.read(offset)) == (0, 0)
    core.load(B163)
    core.sim.reset()
    assert core.read("LOADED") == 0


def test_the_curve_cannot_change_under_a_command(core):
    core.load(B163)
    core.start("PUBKEY", B163, K)
    core.load(K233)
    assert (core.wait(), core.results()) == ("NONE", multiple(B163))
    assert (core.status()["WRITE_IGNORED"], core.read("LOADED")) == (1, B163.id)


@pytest.mark.parametrize("name", ["sect193r1", "c2pnb163v1"])
def test_a_field_that_the_library_does_not_know(core, name):
    curve = replace(openssl.foreign_curve(name), id=200)
    core.load(curve)
    assert core.run("MUL", curve, K, (curve.gx, curve.gy)) == "NONE"
    assert core.results() == multiple(curve)


def test_nonsense_for_a_curve_ends_in_an_error(core):
    core.load(B163)
    for shape in (0, 1, 64, 1023):
        core.write("CURVE_SHAPE", shape)
        core.write("LOADED", B163.id)
        assert core.run("VALIDATE", B163, point=(B163.gx, B163.gy)) != "NONE"
    core.load(B163)
    assert (core.run("PUBKEY", B163, K), core.results()) == ("NONE", multiple(B163))


def test_each_failure_has_its_code(core):
    core.load(K233)
    cases = list(points.bad_points(K233).values())
    cases += [((K233.gx | 1 << 255, K233.gy), "COORDINATE_RANGE")]
    for point, error in cases:
        assert (core.run("MUL", K233, K, point), core.results()) == (error, (0, 0))
    assert core.run("PUBKEY", K233, K233.order) == "SCALAR_RANGE"
    # What a wider curve left in the slot does not count.
    assert core.run("VALIDATE", K233, point=(K233.gx | 1 << 256, K233.gy)) == "NONE"


@pytest.mark.parametrize("curve", BINARY_CURVES.values(), ids=BINARY_CURVES)
def test_sums(core, curve):
    core.load(curve)
    check_sums(core, curve)


def test_a_wrong_sum_is_withheld(core):
    core.load(B163)
    core.write(OFFSETS["CURVE_ROUNDS"] + 4 * list(ROUNDS).index("bits_above_0"), 0)
    core.write("LOADED", B163.id)
    first, second, _ = sums(B163)["different points"]
    core.put("SECOND_X", second[0])
    core.put("SECOND_Y", second[1])
    assert (core.run("ADD", B163, point=first), core.results()) == ("RESULT_CHECK", (0, 0))


def test_abort_at_any_moment(core):
    core.load(B163)
    for delay in (*range(60), *range(60, 3000, 97)):
        core.start("MUL", B163, K, (B163.gx, B163.gy))
        core.sim.run(delay)
        assert (core.abort(), core.results()) == ("ABORTED", (0, 0))
        assert core.run("VALIDATE", B163) == "NONE"
    assert (core.run("MUL", B163, K), core.results()) == ("NONE", multiple(B163))


def test_both_engines_of_one_core_agree():
    core = RawCore("z7020")
    core.load(B163)
    for engine, curve in ((1, B163), (0, K163), (1, B163), (0, B163)):
        assert (core.run("PUBKEY", curve, K, engine=engine), core.results()) == (
            "NONE",
            multiple(curve),
        )
    assert check_sums(core, B163, engine=0) < check_sums(core, B163, engine=1)
    assert core.run("PUBKEY", K163, K, engine=1) == "CURVE_NOT_LOADED"
    assert core.run("PUBKEY", B163, K, engine=2) == "CURVE_NOT_LOADED"
    assert core.run("PUBKEY", B163, K, engine=3) == "CURVE"


def test_a_wrong_ladder_result_is_withheld(core):
    core.load(B163)
    core.write("CURVE_SQRT_B", 1)
    core.write("LOADED", B163.id)
    assert (core.run("PUBKEY", B163, K), core.results()) == ("RESULT_CHECK", (0, 0))
