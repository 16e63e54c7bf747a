"""No flip makes hardened mode release a wrong result, and without each defence, some do."""

import os
from functools import partial
from random import Random

import pytest

from zecc_hw import regmap
from zecc_hw.compiler import isa, prime
from zecc_tools.security import campaign_seed, is_full, publish
from zecc_tools.security.faults import aim, campaign
from zecc_tools.security.faults.campaign import ANYWHERE, Aim
from zecc_tools.security.faults.scenarios import Scenario
from zecc_tools.security.faults.survey import BUS, survey
from zecc_tools.security.faults.trial import Design, Flip, Follow, Outcome, Trial
from zecc_tools.testkit.mutation import Mutation

pytestmark = pytest.mark.system

SOUND = Design()
WIDE = Scenario("wide", "K-163", "ecdh", hardened=True)
COMPACT = Scenario("compact", "B-163", "ecdh", hardened=True)
P256 = Scenario("prime", "P-256", "ecdh", hardened=True)
X25519 = Scenario("prime", "X25519", "ecdh", hardened=True)
ED25519 = Scenario("prime", "Ed25519", "pubkey", hardened=True)
FORMATS = {"wide": isa.WIDE, "compact": isa.COMPACT, "prime": prime.PRIME}

NO_RESULT_CHECKSUM = Mutation("hardened.c", "differs.sum | (zecc_is_nonzero", "(zecc_is_nonzero")
NO_ECDSA_CHECK = Mutation("ecdsa_hardened.c", "status = check(dev, signature, key, digest);", ";")
NO_EDDSA_CHECK = Mutation("eddsa_hardened.c", "status = check(dev, signature, curve, work);", ";")
NO_SCALAR_CHECKSUM = Mutation("zecc_scalar_check.sv", "checksum_d != expected_q", "1'b0")
NO_RELOAD = Mutation("zecc_core.c", "forget_curves(core, status);", ";")
NO_ZEROING = Mutation("status.c", "status != ZECC_OK && output", "0")


def breaches(design, scenario, choose, seed="directed"):
    """Strikes with the flips that `choose` picks from the survey. Some must have an effect."""
    directed = Aim("directed", lambda plan, *_: choose(plan), 0, 0)
    struck = campaign.strike(Trial(design, scenario, seed), {directed: 0})
    assert any(record.result.outcome is not Outcome.NO_EFFECT for record in struck)
    return campaign.breaches(struck)


def assert_only_the_mutant_fails(sound, mutant, scenario, choose, complaint):
    assert not breaches(sound, scenario, choose)
    found = breaches(mutant, scenario, choose)
    assert any(breach.startswith(complaint) for breach in found), found


def ladder_round(plan, remaining):
    steps = (r for r in plan.rounds if r.stage.endswith("_step") and r.number > 100)
    return next(r.cycles for r in steps if r.remaining == remaining)


def words(plan, name):
    return [word for word in plan.writable if plan.design.states[word.state].name == name]


def in_the_operand_gates(plan, cycles, suffixes=("_gate", "_forward")):
    """As each microinstruction of these cycles begins."""
    (uops,) = words(plan, "u_microcode.u_sequencer.uops_o")
    place = list(FORMATS).index(plan.scenario.engine) * uops.bits // len(FORMATS)
    fields = [name for name, width, _ in FORMATS[plan.scenario.engine].fields for _ in range(width)]
    gates = [place + i for i, name in enumerate(fields) if name.endswith(suffixes)]
    starts = [cycle for cycle in cycles if plan.line_at(cycle) != plan.line_at(cycle - 1)]
    return [Flip(cycle, uops.state, 0, bit) for cycle in starts for bit in gates]


def in_the_first_result(plan, slot=0, bits=2):
    """After the core's own checks, and before the driver reads it."""
    cycle = [r.cycles for r in plan.rounds if r.stage == BUS][1][0]
    return aim.every(words(plan, f"u_window.g_result[{slot}].memory")[1:2], [cycle])[:bits]


@pytest.mark.parametrize("hardened", [False, True], ids=["plain", "hardened"])
def test_the_campaign(hardened):
    struck = campaign.run(hardened, is_full(), campaign_seed(), os.cpu_count() if is_full() else 1)
    flips = "".join(f"- {record}\n" for record in struck)
    publish(f"faults-{struck[0].trial.scenario.mode}", campaign.summary(struck), flips)
    assert not campaign.breaches(struck)

    uniform = [record for record in struck if record.aim is ANYWHERE]
    assert len(uniform) >= (10_000 if is_full() else 200)
    for engine in ("wide", "compact", "prime"):
        seen = {r.result.outcome for r in uniform if r.trial.scenario.engine == engine}
        assert {Outcome.NO_EFFECT, Outcome.DETECTED} <= seen
    assert all(r.result.later for r in struck if r.result.outcome.is_error)
    assert any(r.result.outcome is Outcome.WRONG for r in uniform) == (not hardened)


def test_flips_avoid_idle_engines_and_unused_limbs():
    plan = survey(SOUND, P256)
    drawn = aim.anywhere(plan, 3000, Random(1))
    names = {SOUND.states[flip.state].name for flip in drawn}
    assert not any(name.startswith(("u_engines.g_wide", "u_engines.g_compact")) for name in names)
    assert not any("g_limb[20].u_limb.x_o" in name for name in names)
    assert "u_control.run_o" in names
    registers = [flip for flip in drawn if "u_for_x.memory" in SOUND.states[flip.state].name]
    assert 400 <= max(flip.bit for flip in registers) < 17 * 24


def test_a_core_that_stays_busy_is_a_timeout_and_recovers():
    plan = survey(SOUND, WIDE)
    flips = aim.every(words(plan, "u_control.run_o"), ladder_round(plan, 9)[:1], Follow.ALWAYS)
    (result,) = Trial(SOUND, WIDE, "directed").inject(flips)
    assert (result.outcome, result.later) == (Outcome.TIMEOUT, (Outcome.NO_EFFECT,))


def test_without_the_result_checksum_a_changed_result_is_released():
    mutant = Design(c_mutations=(NO_RESULT_CHECKSUM,))
    assert_only_the_mutant_fails(SOUND, mutant, WIDE, in_the_first_result, "a wrong result")


def test_without_the_scalar_checksum_a_changed_key_bit_is_released():
    def in_the_scalar(plan):
        return aim.every(words(plan, "u_scalar.memory")[:1], ladder_round(plan, 99)[:1])[:4]

    mutant = Design(rtl_mutations=(NO_SCALAR_CHECKSUM,))
    assert_only_the_mutant_fails(SOUND, mutant, WIDE, in_the_scalar, "a wrong result")


@pytest.mark.parametrize("scenario", [WIDE, ED25519], ids=["ECDSA", "EdDSA"])
def test_without_its_check_a_faulty_signature_is_released(scenario):
    """The result checksum would catch this fault first, so both designs lack that."""
    slot = 1 if scenario is ED25519 else 0  # its signature holds y
    in_the_point = partial(in_the_first_result, slot=slot, bits=1)
    checked = Design(c_mutations=(NO_RESULT_CHECKSUM,))
    unchecked = Design(c_mutations=(NO_RESULT_CHECKSUM, NO_ECDSA_CHECK, NO_EDDSA_CHECK))
    signing = scenario._replace(operation="sign")
    assert_only_the_mutant_fails(checked, unchecked, signing, in_the_point, "a wrong result")


def test_without_reloading_the_curve_the_next_call_fails_too():
    def in_the_modulus(plan):
        row = 32 * regmap.input_slot("PRIME_MODULUS") + 3
        (word,) = (word for word in words(plan, "u_window.inputs") if word.row == row)
        return aim.every([word], [0], Follow.AFTER_ERROR)[:1]

    mutant = Design(c_mutations=(NO_RELOAD,))
    assert_only_the_mutant_fails(SOUND, mutant, P256, in_the_modulus, "no recovery")


def test_output_that_is_left_after_an_error_is_seen():
    mutant = Design(c_mutations=(NO_ZEROING,))
    assert_only_the_mutant_fails(SOUND, mutant, WIDE, in_the_first_result, "output left")


# Faults that leave a valid point, or that outlast a command. Random flips seldom find them.


@pytest.mark.parametrize("scenario", [P256, X25519, ED25519], ids=str)
def test_a_result_that_is_off_by_the_modulus_is_withheld(scenario):
    def in_the_last_reductions(plan):
        last = [r for r in plan.rounds if r.stage == "finish_reduction"][-3:]
        steering = aim.registers(plan, r"u_conditions\.flag_q|u_alu\.subtract_q")
        return aim.every(steering, [cycle for each in last for cycle in each.cycles])

    assert not breaches(SOUND, scenario, in_the_last_reductions)


@pytest.mark.parametrize("scenario", [P256, X25519, ED25519], ids=str)
def test_key_bits_from_the_engines_own_scalar_recoder_are_noticed(scenario):
    def in_the_recoder(plan):
        switches = aim.registers(plan, r"u_walker\.in_use_o|u_storer\.busy_q")
        return aim.every(switches, ladder_round(plan, 9)[:1])

    assert not breaches(SOUND, scenario, in_the_recoder)


def test_a_zeroed_coordinate_does_not_restart_the_ladder():
    def in_the_gates(plan):
        return in_the_operand_gates(plan, [c for n in range(1, 5) for c in ladder_round(plan, n)])

    assert not breaches(SOUND, COMPACT, in_the_gates)


@pytest.mark.parametrize(
    ("scenario", "offsets"),
    [(WIDE, range(-10, 20)), (COMPACT, range(-60, 160)), (P256, range(78, 96))],
    ids=["wide", "compact", "prime"],
)
def test_a_zeroed_coordinate_does_not_drop_the_top_bit(scenario, offsets):
    """After that bit the ladder holds (P, 2P), and (P, O) would be valid too."""

    def in_the_first_doubling(plan):
        begin = next(r.cycles.start for r in plan.rounds if r.stage == "randomise")
        cycles = range(begin + offsets.start, begin + offsets.stop)
        return in_the_operand_gates(plan, cycles, ("_gate", "_hold"))

    assert not breaches(SOUND, scenario, in_the_first_doubling)


def test_a_binary_curves_scalar_must_start_with_two_ones():
    def before_the_ladder(plan):
        start = next(r.cycles for r in plan.rounds if r.stage == "kummer_start")
        return in_the_operand_gates(plan, start, ("_gate", "_hold", "_forward"))

    entry = "/* K-163 */\n        .random_bits = 112,\n        .bits = 277,\n        .lead = "
    mutant = Design(c_mutations=(Mutation("blindings.inc", f"{entry}6", f"{entry}4"),))
    assert_only_the_mutant_fails(SOUND, mutant, WIDE, before_the_ladder, "a wrong result")


@pytest.mark.parametrize("scenario", [WIDE, COMPACT], ids=str)
def test_a_negated_point_is_noticed(scenario):
    def in_the_loads(plan):
        start = plan.rounds[0].cycles.stop
        return in_the_operand_gates(plan, range(start, start + (20 if scenario is WIDE else 60)))

    assert not breaches(SOUND, scenario._replace(operation="pubkey"), in_the_loads)


def test_a_replayed_stage_does_not_empty_the_ladders_invariant():
    def in_the_jumps(plan):
        cycles = [r.cycles[0] for r in plan.rounds if r.stage in ("finish_inversion", "divide")]
        return aim.every(
            aim.registers(plan, "line_addr_o"), [c + i for c in cycles for i in (0, 1)]
        )

    assert not breaches(SOUND, X25519, in_the_jumps, seed="h")


def test_a_changed_degree_does_not_change_the_result_and_its_sum_alike():
    def in_the_degree(plan):
        (degree,) = words(plan, "u_regs.curve_shape_degree_o")
        stores = [cycle for r in plan.rounds if r.stage.startswith("store") for cycle in r.cycles]
        return [Flip(cycle, degree.state, 0, 0) for cycle in stores[::4]]

    # With these keys, the lower degree cuts a bit off the result and none off the peer's x.
    assert not breaches(SOUND, COMPACT, in_the_degree, seed="3")


def test_products_that_are_all_zero_do_not_pass_for_a_secret():
    def in_the_modulus(plan):
        return aim.every(aim.registers(plan, r"u_units\.setting_q"), ladder_round(plan, 1))

    assert not breaches(SOUND, X25519, in_the_modulus, seed="a")


def test_the_bus_slave_does_not_stay_out_of_step():
    def in_the_handshake(plan):
        flags = [word for word in aim.registers(plan, "^u_axil") if word.bits <= 2]
        return aim.every(flags, [*range(80, 88), plan.cycles // 2], Follow.ALWAYS)

    assert not breaches(SOUND, WIDE, in_the_handshake)


def test_an_upset_wipe_does_not_block_the_abort():
    def in_the_opening_wipe(plan):
        return aim.every(aim.registers(plan, r"u_control\.(?!cycles_o)"), [9], Follow.ALWAYS)

    assert not breaches(SOUND, WIDE, in_the_opening_wipe)


def test_the_dividers_pointers_do_not_stay_apart():
    def in_the_pointers(plan):
        pointers = aim.registers(plan, r"u_reduce\.(newest|ahead)_q")
        return aim.every(pointers, ladder_round(plan, 1)[:1], Follow.ALWAYS)

    assert not breaches(SOUND, COMPACT, in_the_pointers)


def test_a_stray_write_cannot_reach_the_windows_constants():
    def in_the_address(plan):
        (slot,) = words(plan, "u_window.input_slot_q")
        distance = regmap.input_slot("CURVE_ROUNDS") ^ regmap.SLOT_OF_ONE
        bit, cycles = distance.bit_length() - 1, plan.rounds[0].cycles
        return [Flip(cycle, slot.state, 0, bit, follow=Follow.AFTER_ERROR) for cycle in cycles]

    assert not breaches(SOUND, COMPACT._replace(hardened=False, cold=True), in_the_address)
