"""No secret steers a branch or an address in the library, and both checks see one that does."""

import re
from itertools import product

import pytest

from zecc_hw import ROOT
from zecc_tools.process import ToolError
from zecc_tools.security import is_full, publish, table
from zecc_tools.security.constant_time import arm, cases, curve_names
from zecc_tools.security.constant_time.memcheck import BUILDS, Memcheck
from zecc_tools.testkit.mutation import Mutation

pytestmark = pytest.mark.system

CALLS = {"import", "export", "keygen", "pubkey", "ecdh", "mul", "sign", "batch"}
MODES = ("plain", "hardened")

# These mutants give the right answers, but leak.
# The blinding takes one more step for each odd word of r.
BRANCH = Mutation(
    "blinding.c",
    "        uint32_t carry = 0;\n",
    "        uint32_t carry = 0;\n        if (factor & 1)\n            carry = zecc_opaque(0);\n",
)
# The range check looks each byte of the scalar up in a table.
INDEX = Mutation(
    "private_key.c",
    "        any |= scalar[i];\n",
    "        static volatile uint8_t zeros[256];\n        any |= scalar[i] | zeros[scalar[i]];\n",
)
# The blinded scalar, its r and the projective randomiser stay on the stack.
NO_WIPE = Mutation("hardened.c", "    zecc_wipe_blinded(&m.blinded);\n", "")


@pytest.fixture(scope="module")
def memcheck(tmp_path_factory):
    return Memcheck(tmp_path_factory.mktemp("memcheck"), curve_names())


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return arm.measure(tmp_path_factory.mktemp("arm"), curve_names())


def covers(calls, names):
    """Whether each curve and each call is there, in both modes."""
    found = {(mode, word) for curve, mode, name in calls for word in (curve, name)}
    return found == set(product(MODES, (*curve_names(), *names)))


@pytest.mark.parametrize("build", BUILDS)
def test_valgrind_finds_nothing(memcheck, build):
    verdict = memcheck.check(build)
    row = f"Valgrind, {build}", len(verdict.calls), verdict.errors
    publish(f"constant-time-{build.replace(' ', '')}", table(("Check", "Calls", "Found"), [row]))
    assert verdict.errors == 0, verdict.log
    assert covers([c.split() for c in verdict.calls], {*CALLS, "sign-digest", "sign-with-nonce"})


@pytest.mark.parametrize(
    ("mutation", "report"),
    [
        (BRANCH, r"Conditional jump .*\n.*blinding\.c"),
        (INDEX, r"Use of uninitialised value .*\n.*private_key\.c"),
    ],
    ids=["branch", "index"],
)
@pytest.mark.parametrize("build", BUILDS if is_full() else BUILDS[:1])
def test_valgrind_finds_a_leak(memcheck, build, mutation, report):
    verdict = memcheck.check(build, [mutation])
    assert verdict.errors and re.search(report, verdict.log)


def test_declassifying_a_key_does_not_pass(memcheck):
    line = "        any |= scalar[i];\n"
    careless = line + '    ZECC_DECLASSIFY(scalar, curve->order_bytes, "");\n'
    with pytest.raises(ToolError, match="a secret has lost its mark"):
        memcheck.check(BUILDS[0], [Mutation("private_key.c", line, careless)])


def test_arm_runs_alike_for_every_key(runs):
    assert covers(runs, CALLS)
    assert all([run.key for run in each] == list(cases.KEY_NAMES) for each in runs.values())
    checks = arm.unequal_counts, arm.unequal_addresses, arm.unwiped
    rows = [(f"ARM, {check.__name__}", len(runs), check(runs) or 0) for check in checks]
    publish("constant-time-arm", table(("Check", "Calls", "Found"), rows))
    assert not any(found for *_, found in rows), rows

    stated = re.search(r"at most (\d+) KB of stack", (ROOT / "docs/baremetal.md").read_text())
    assert 4096 < max(len(each[0].stack) for each in runs.values()) <= 1024 * int(stated[1])


def test_arm_counts_show_a_branch(tmp_path):
    unequal = arm.unequal_counts(arm.measure(tmp_path, ["B-163"], mutations=[BRANCH]))
    assert ("B-163", "hardened", "ecdh") in unequal
    assert {call.mode for call in unequal} == {"hardened"}


def test_arm_addresses_show_an_index_that_counts_cannot(tmp_path):
    runs = arm.measure(tmp_path, ["B-163"], mutations=[INDEX])
    assert ("B-163", "plain", "import") in arm.unequal_addresses(runs)
    assert arm.unequal_counts(runs) == []


def test_the_stack_shows_a_missing_wipe(tmp_path):
    nonce_stays = Mutation("signature.c", "    zecc_wipe(work, sizeof *work);\n", "")
    runs = arm.measure(tmp_path, ["B-163", "Ed25519"], ["random"], [NO_WIPE, nonce_stays])
    expected = {
        ("B-163", "hardened", "ecdh"),
        ("B-163", "plain", "sign"),
        ("Ed25519", "plain", "sign"),
    }
    assert expected <= set(arm.unwiped(runs))
