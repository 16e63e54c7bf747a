"""Mutants of the RTL, and what must catch each."""

from typing import NamedTuple

from zecc_tools.security.formal.proofs import AXI, NON_INTERFERENCE, WIPE, Proof
from zecc_tools.testkit.mutation import Mutation


class Mutant(NamedTuple):
    name: str
    proof: Proof
    profile: str
    mutation: Mutation
    # A trace from reset breaks this goal. Without one, it is the proof itself that must fail.
    goal: str = ""
    short: bool = True  # the short form runs it too


def _axi(name: str, old: str, new: str) -> Mutant:
    return Mutant(name, AXI, "serial163", Mutation("zecc_axil.sv", old, new))


def _control(name: str, old: str, new: str, goal: str, short: bool = True) -> Mutant:
    return Mutant(name, WIPE, "serial163", Mutation("zecc_control.sv", old, new), goal, short)


_KEY_ON_THE_BUS = Mutation(
    "zecc_core.sv", "regs_data | window_data", "regs_data | window_data | 32'(u_scalar.bit_q)"
)
_KEY_ENDS_AN_OPERATION = Mutation(
    "zecc_compact.sv", "(final0 && !drain)", "(final0 && (!drain || key_changed_i))"
)
_HALF_A_WIDE_WIPE = Mutation("zecc_wide.sv", "| wipe_count_q[3:0]", "| 4'(wipe_count_q[2:0])")
_STOP = "(abort_i || failed_q) && !discard_q"

MUTANTS = (
    _axi("response_is_dropped", "bvalid_o ? !bready_i : ", ""),
    _axi("write_without_data", "= awvalid_i && wvalid_i", "= awvalid_i"),
    _axi("read_is_never_answered", ": reading_q[1];", ": reading_q[1] && !write_o;"),
    Mutant(
        "register_mirrored_among_the_secrets",
        NON_INTERFERENCE,
        "serial163",
        Mutation(
            "zecc_regs.sv",
            "write_addr_i == Address",
            "(Address == 14'h44 ? write_addr_i[11:2] == 10'h44 : write_addr_i == Address)",
        ),
    ),
    Mutant("key_bit_on_the_bus", NON_INTERFERENCE, "serial163", _KEY_ON_THE_BUS, "goal_same_data"),
    Mutant(
        "result_is_always_readable",
        NON_INTERFERENCE,
        "serial163",
        Mutation("zecc_window.sv", "released_i ? memory", "1'b1 ? memory"),
        "goal_no_result_unless_released",
    ),
    Mutant(
        "range_check_of_a_command_without_key",
        NON_INTERFERENCE,
        "serial163",
        Mutation("zecc_core.sv", "checks_scalar && scalar_zero", "scalar_zero"),
        "goal_same_phase",
        short=False,
    ),
    Mutant(
        "key_ends_an_operation",
        NON_INTERFERENCE,
        "compact8",
        _KEY_ENDS_AN_OPERATION,
        "goal_same_pace",
    ),
    Mutant(
        "key_ends_a_wait",
        NON_INTERFERENCE,
        "dsa256",
        Mutation("zecc_prime.sv", ".finishing_i(finishing)", ".finishing_i(finishing | {8{key}})"),
        "goal_same_pace",
        short=False,
    ),
    _control("reset_skips_the_wipe", "5'b10011", "rst_ni ? 5'b10011 : '0", ""),
    _control("abort_is_ignored", _STOP, "failed_q && !discard_q", "goal_abort_wipes"),
    _control("error_is_ignored", _STOP, "abort_i && !discard_q", "goal_error_wipes"),
    _control(
        "done_comes_early", "wipe_ends && active_q", "wipe_o && active_q", "goal_done_after_wipe"
    ),
    _control("aborts_prolong_the_wipe", _STOP, "abort_i || failed_q", "", short=False),
    _control(
        "error_keeps_results", "prepare_o || discard_q", "prepare_o", "goal_result_wiped", False
    ),
    Mutant(
        "last_word_is_not_wiped",
        WIPE,
        "serial163",
        Mutation("zecc_window.sv", "wipe_i ? sweep_i", "wipe_i ? (sweep_i == 17 ? '0 : sweep_i)"),
        "goal_slots_wiped",
        short=False,
    ),
    Mutant(
        "randomiser_is_not_wiped",
        WIPE,
        "z7010",
        Mutation("zecc_window.sv", "wipe_i ? 4'hf", "wipe_i && i != 3 ? 4'hf"),
        "goal_slots_wiped",
    ),
    Mutant("wide_wipes_half_its_registers", WIPE, "serial163", _HALF_A_WIDE_WIPE),
    Mutant("wide_keeps_values", WIPE, "serial163", _HALF_A_WIDE_WIPE, "goal_wide_wiped", False),
    Mutant(
        "compact_wipes_half_its_registers",
        WIPE,
        "compact32",
        Mutation("zecc_compact.sv", "wipe_count_q[PairBits+5] &&", "wipe_count_q[PairBits+4] &&"),
    ),
    Mutant(
        "prime_multipliers_keep_their_factors",
        WIPE,
        "dsa256",
        Mutation("zecc_prime_units.sv", "start_q[i] <= wipe_i ||", "start_q[i] <="),
    ),
)


class Leak(NamedTuple):
    """For zecc_tools.security.formal.flow, which must name the signal in that list."""

    kind: str
    signal: str
    profile: str
    mutation: Mutation


LEAKS = (
    Leak("bus", "s_axi_rdata", "compact8", _KEY_ON_THE_BUS),
    Leak("timing", "tick", "compact8", _KEY_ENDS_AN_OPERATION),
    Leak(
        "addresses",
        "u_regfile.x_addr_i",
        "compact8",
        Mutation("zecc_compact.sv", "CompactXAddr+:4],", "CompactXAddr+:4] ^ 4'(condition),"),
    ),
    Leak(
        "unwiped",
        "copy_q",
        "compact8",
        Mutation(
            "zecc_compact_columns.sv",
            "assign digit_o = column_q[2*Digit+:Digit];",
            "logic [Digit-1:0] copy_q; assign digit_o = copy_q;"
            "always_ff @(posedge clk_i) copy_q <= column_q[2*Digit+:Digit];",
        ),
    ),
)
