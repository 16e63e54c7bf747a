"""The soak passes on the real design, and gives each of its verdicts on a mutant."""

import hashlib
from random import Random

import pytest

import zecc
from zecc_hw import regmap
from zecc_hw.curves import CURVES
from zecc_tools.security import is_full, libzecc
from zecc_tools.security.soak import calls, package, runs, verdicts
from zecc_tools.security.soak.bench import Bench, PinBench, pin_simulator
from zecc_tools.security.soak.campaign import Soak
from zecc_tools.security.soak.plans import CALLS, DISTURBANCES, Plan
from zecc_tools.testkit import groups, openssl
from zecc_tools.testkit.mutation import Mutation

pytestmark = pytest.mark.system


def test_the_soak_passes_and_reaches_everything():
    tallies = runs.campaign(runs.FULL if is_full() else runs.SHORT)
    steps = sum(tally.steps for tally in tallies.values())
    multiplied = sum(
        count
        for tally in tallies.values()
        for (_, outcome), count in tally.outcomes.items()
        if outcome == "multiplied or signed"
    )
    assert steps >= (100_000 if is_full() else 1600)
    assert 5 * multiplied >= steps

    tally, members = tallies["z7020"], regmap.enums()
    errors = {member.name for member in members["error"]} - {"NONE"}
    assert errors <= {outcome for _, outcome in tally.outcomes}
    assert CURVES.keys() <= {curve for curve, _ in tally.successes}
    actions = {member.name for member in members["opcode"]} | CALLS.keys()
    assert actions == {action for _, action in tally.successes}
    assert all(tally.events[disturbance] for disturbance in DISTURBANCES)
    for mode in ("libzecc, plain", "libzecc, hardened"):
        assert tally.outcomes[mode, "reset"] + tally.outcomes[mode, "disturbed"]


@pytest.mark.parametrize("name", ["P-256", "Ed25519", "Ed448"])
def test_the_soak_judges_signatures_of_the_empty_message(name, monkeypatch):
    """The short soak may never draw one."""
    monkeypatch.setattr(calls.Cases, "_message", lambda _: b"")
    soak = Soak("z7020", Bench("z7020"), 1)
    target = next(each for each in soak.planner.targets if each.curve.name == name)
    for call, flaw in (("sign", ""), ("verify", ""), ("verify", "forgery")):
        soak.step(Plan(target, call, flaw))
    assert soak.tally.successes == {(name, "sign"): 1, (name, "verify"): 1}


@pytest.mark.parametrize("name", ["Ed25519", "Ed448"])
def test_the_edwards_group_agrees_with_openssls_own_eddsa(name):
    curve, secret = CURVES[name], Random(1).randbytes(CURVES[name].private_bytes)
    digest = (
        hashlib.sha512(secret).digest()
        if name == "Ed25519"
        else hashlib.shake_256(secret).digest(114)
    )
    top = 1 << curve.field_bits - 1
    scalar = (int.from_bytes(digest, "little") % top | top) & -curve.cofactor
    group = groups.edwards(curve)
    sign, y = divmod(
        int.from_bytes(openssl.bare_public(curve, secret), "little"), 1 << 8 * len(secret) - 1
    )
    assert group.mul(scalar, group.generator) == group.decode(y, sign)


@pytest.mark.parametrize("name", ["X25519", "X448"])
def test_the_montgomery_groups_agree_with_openssls_own_exchange(name):
    curve, rng, sides = CURVES[name], Random(1), set()
    group, top = groups.abscissas(curve), 1 << curve.field_bits - 1
    for _ in range(8):
        scalar, u = (rng.randrange(top) | top) & -curve.cofactor, rng.randrange(curve.p)
        strings = [
            n.to_bytes(curve.field_bytes, "little") for n in (scalar, u, group.mul(scalar, u))
        ]
        assert openssl.bare_derive(curve, *strings[:2]) == strings[2]
        assert group.mul(group.points(u), u) is None
        sides.add(group.points(u))
    assert len(sides) == 2


def chosen(number):
    """Whether the bench has switched this mutation on. One build then serves for all."""
    return f'($c32("({{ extern int zecc_mutation; zecc_mutation; }})") == {number})'


RTL_MUTATIONS = {
    "a result's word is wrong once in 64": (
        verdicts.WrongAnswerError,
        "RESULT_|OpenSSL disagrees",
        Mutation(
            "zecc_window.sv",
            "'0 : store_data_i;",
            "'0 : store_data_i ^ 32'(ON && &store_data_i[9:4]);",
        ),
    ),
    "the scalar ignores byte strobes": (
        verdicts.WrongAnswerError,
        "RESULT_|SCALAR_RANGE",
        Mutation(
            "zecc_scalar.sv",
            "if (write_strobe_i[i]) memory",
            "if (ON ? |write_strobe_i : write_strobe_i[i]) memory",
        ),
    ),
    "the wipe after an abort never ends": (
        verdicts.HangError,
        "still busy",
        Mutation(
            "zecc_control.sv",
            "&& engine_wiped_i &&",
            "&& engine_wiped_i && !(ON && active_q && error_q == 4'd10) &&",
        ),
    ),
    "the subgroup is not checked": (
        verdicts.MissedRefusalError,
        "NOT_IN_SUBGROUP",
        Mutation("zecc_verdict.sv", "holds = !trace_i;", "holds = !trace_i || ON;"),
    ),
    "results can be read before the end": (
        verdicts.ExposureError,
        "while the core is busy",
        Mutation("zecc_window.sv", "released_i ? memory", "released_i || ON ? memory"),
    ),
    "an ignored write counts as a cycle": (
        verdicts.TimingError,
        "before that",
        Mutation(
            "zecc_control.sv", "cycles_o + 32'd1;", "cycles_o + 32'd1 + 32'(ON && ignored_write_i);"
        ),
    ),
}


def soak_mutant_rtl(number):
    mutations = [
        mutation._replace(new=mutation.new.replace("ON", chosen(i)))
        for i, (*_, mutation) in enumerate(RTL_MUTATIONS.values(), 1)
    ]
    bench = PinBench(pin_simulator("compact32", mutations=mutations, optimise="-Og"), 1, number)
    Soak("compact32", bench, 1).draw(150)


def test_the_mutant_rtl_is_sound_with_its_mutations_off():
    soak_mutant_rtl(0)


@pytest.mark.parametrize("name", RTL_MUTATIONS)
def test_it_finds_a_mutation_of_the_rtl(name):
    verdict, message, _ = RTL_MUTATIONS[name]
    with pytest.raises(verdict, match=message):
        soak_mutant_rtl(1 + list(RTL_MUTATIONS).index(name))


C_MUTATIONS = (
    Mutation(
        "zecc_core.c", '#include "zecc_regs.h"', '#include <stdlib.h>\n#include "zecc_regs.h"'
    ),
    Mutation(
        "zecc_core.c",
        "    TRY(load_curve(core, command));",
        '    if (getenv("LEAKS") && !malloc(8192)) abort();\n    TRY(load_curve(core, command));',
    ),
    Mutation(
        "zecc_core.c",
        "if (GET(status, STATUS_WAS_RESET))",
        'if (getenv("MISSES_RESETS") && GET(status, STATUS_WAS_RESET)) return ZECC_OK;\n'
        "    if (GET(status, STATUS_WAS_RESET))",
    ),
)


@pytest.fixture
def mutant_library():
    return Soak("z7020", Bench("z7020"), 1, libzecc.shared(C_MUTATIONS))


def test_it_finds_a_leak_in_the_library(mutant_library, monkeypatch):
    monkeypatch.setenv("LEAKS", "1")
    with pytest.raises(verdicts.LeakError, match="heap_bytes"):
        mutant_library.run_until(150)


def test_it_finds_a_driver_that_misses_a_reset(mutant_library, monkeypatch):
    plan = Plan(mutant_library.planner.targets[0], "ecdh", disturbance="reset")
    monkeypatch.setenv("MISSES_RESETS", "1")
    with pytest.raises(verdicts.WrongAnswerError, match="OpenSSL disagrees"):
        for _ in range(20):
            mutant_library.step(plan)


def test_it_finds_a_leak_in_the_python_package(monkeypatch):
    kept, public_key = [], zecc.PrivateKey.public_key
    monkeypatch.setattr(
        zecc.PrivateKey, "public_key", lambda key: kept.append(key) or public_key(key)
    )
    with pytest.raises(verdicts.LeakError):
        package.run("z7020", 4, 1)
