from dataclasses import replace
from itertools import product

import pytest

from zecc_hw import ROOT
from zecc_hw.compiler.link import Line, link
from zecc_hw.compiler.prime.isa import PRIME, REGISTERS
from zecc_hw.profiles import DEFAULT_PROFILE, PROFILES
from zecc_tools.process import run
from zecc_tools.security import is_full
from zecc_tools.security.formal import flow, microcode, proofs, sby, tools
from zecc_tools.security.formal.mutants import LEAKS, MUTANTS
from zecc_tools.testkit.mutation import Mutation

pytestmark = pytest.mark.system

# The default profile is hardened and has all three engines; the other is plain, and small.
CHECKED = list(PROFILES) if is_full() else [DEFAULT_PROFILE, "serial163"]

# The slave has no parameter, and its proof cuts the core away, so one profile stands for all.
each_proof = pytest.mark.parametrize(
    ("proof", "profile"),
    [(proofs.AXI, "serial163"), *product((proofs.NON_INTERFERENCE, proofs.WIPE), CHECKED)],
    ids=lambda value: getattr(value, "name", value),
)


@each_proof
def test_proof(proof, profile):
    verdict = sby.prove(proof, profile)
    assert verdict.proved, f"{verdict.failed} failed; see {verdict.folder}"


@each_proof
def test_covers(proof, profile):
    cycles = sby.covers(proof, profile)
    assert len(cycles) >= 4
    assert [label for label, cycle in cycles.items() if cycle is None] == []


def test_an_assumption_that_excludes_every_trace_reaches_no_cover():
    mutation = Mutation("zecc_proof_axi.sv", "assume (!s_axi_aresetn);", "assume (1'b0);")
    assert set(sby.covers(proofs.AXI, "serial163", [mutation], "vacuous").values()) == {None}


@pytest.mark.parametrize(
    "mutant", [each for each in MUTANTS if each.short or is_full()], ids=lambda each: each.name
)
def test_mutant(mutant):
    name, proof, profile, mutation, goal, _ = mutant
    if goal:
        assert sby.refute(proof, profile, [mutation], goal, name) is not None
    else:
        verdict = sby.prove(proof, profile, [mutation], name)
        assert verdict.failed
        assert not verdict.proved


@pytest.mark.parametrize(
    ("proof", "goal"),
    [(proofs.NON_INTERFERENCE, "goal_same_data"), (proofs.WIPE, "goal_slots_wiped")],
    ids=["non-interference", "wipe"],
)
def test_the_search_refutes_no_sound_design(proof, goal):
    assert sby.refute(proof, "serial163", [], goal, "sound") is None


@pytest.mark.parametrize("profile", CHECKED)
def test_flow(profile):
    found = flow.follow(profile)
    assert found.leaks == []
    assert found.registers > 300


@pytest.mark.parametrize("leak", LEAKS, ids=lambda leak: leak.kind)
def test_flow_finds_a_leak(leak):
    found = flow.follow(leak.profile, [leak.mutation], leak.kind)
    assert any(name.endswith(leak.signal) for name in getattr(found, leak.kind))


@pytest.mark.parametrize("profile", [name for name in CHECKED if PROFILES[name].prime])
def test_microcode_keeps_the_rules(profile):
    image = link(PROFILES[profile])
    assert list(microcode.violations(image)) == []

    first = next(program for program in image.programs if program.variant).segments[0].first
    for word, complaint in (
        ({"next_key_bit": 1}, "does not mark the engine"),
        ({"active": 1, "write": 1, "write_addr": REGISTERS}, "writes past the registers"),
    ):
        lines = [*image.lines[:first], Line(PRIME.encode(word), 1), *image.lines[first + 1 :]]
        assert complaint in next(microcode.violations(replace(image, lines=lines)))


@pytest.mark.parametrize(
    ("profile", "two_copies"),
    [("serial163", 1), *((name, 0) for name in CHECKED)],
)
def test_properties_are_lint_clean(profile, two_copies):
    options = ["--top-module", "zecc_proof_stimulus", f'-GProfile="{profile}"']
    options.append(f"-GTwoCopies=1'b{two_copies}")
    sources = ["-F", ROOT / "hw" / "zecc.f", *sorted(tools.PROPERTIES.glob("*.sv"))]
    run("verilator", "--lint-only", "-Wall", "--assert", *options, *sources)
