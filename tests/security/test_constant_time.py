"""No secret steers a branch or an address in the library, and both checks see one that does."""

import re
from itertools import product

import pytest

from zecc_hw import ROOT
from zecc_tools.process import ToolError
from zecc_tools.security.broken import Defect
from zecc_tools.security.constant_time import arm, cases, curve_names
from zecc_tools.security.constant_time.defects import BRANCH, INDEX, NO_WIPE
from zecc_tools.security.constant_time.memcheck import BUILDS, Memcheck

pytestmark = pytest.mark.system

CALLS = {"import", "export", "keygen", "pubkey", "ecdh", "mul", "sign", "batch"}
MODES = ("plain", "hardened")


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
    assert verdict.errors == 0, verdict.log
    assert covers([c.split() for c in verdict.calls], {*CALLS, "sign-digest", "sign-with-nonce"})


@pytest.mark.parametrize(
    ("defect", "report"),
    [
        (BRANCH, r"Conditional jump .*\n.*blinding\.c"),
        (INDEX, r"Use of uninitialised value .*\n.*private_key\.c"),
    ],
    ids=["branch", "index"],
)
def test_valgrind_finds_a_leak(memcheck, defect, report):
    verdict = memcheck.check(BUILDS[0], [defect])
    assert verdict.errors and re.search(report, verdict.log)


def test_declassifying_a_key_does_not_pass(memcheck):
    line = "        any |= scalar[i];\n"
    careless = line + '    ZECC_DECLASSIFY(scalar, curve->order_bytes, "");\n'
    with pytest.raises(ToolError, match="a secret has lost its mark"):
        memcheck.check(BUILDS[0], [Defect("private_key.c", line, careless)])


def test_arm_runs_alike_for_every_key(runs):
    assert covers(runs, CALLS)
    assert all([run.key for run in each] == list(cases.KEY_NAMES) for each in runs.values())
    assert (arm.unequal_counts(runs), arm.unequal_addresses(runs)) == ([], [])
    assert arm.unwiped(runs) == []

    stated = re.search(r"at most (\d+) KB of stack", (ROOT / "docs/baremetal.md").read_text())
    assert 4096 < max(len(each[0].stack) for each in runs.values()) <= 1024 * int(stated[1])


def test_arm_counts_show_a_branch(tmp_path):
    unequal = arm.unequal_counts(arm.measure(tmp_path, ["B-163"], defects=[BRANCH]))
    assert ("B-163", "hardened", "ecdh") in unequal
    assert {call.mode for call in unequal} == {"hardened"}


def test_arm_addresses_show_an_index_that_counts_cannot(tmp_path):
    runs = arm.measure(tmp_path, ["B-163"], defects=[INDEX])
    assert ("B-163", "plain", "import") in arm.unequal_addresses(runs)
    assert arm.unequal_counts(runs) == []


def test_the_stack_shows_a_missing_wipe(tmp_path):
    nonce_stays = Defect("signature.c", "    zecc_wipe(work, sizeof *work);\n", "")
    runs = arm.measure(tmp_path, ["B-163", "Ed25519"], ["random"], [NO_WIPE, nonce_stays])
    expected = {
        ("B-163", "hardened", "ecdh"),
        ("B-163", "plain", "sign"),
        ("Ed25519", "plain", "sign"),
    }
    assert expected <= set(arm.unwiped(runs))
