"""What is proved, and what each proof replaces by arbitrary values."""

from typing import NamedTuple

CORE = "u_profile.g_chosen.u_chosen.u_core"
_RANDOM = "sim3 -a -R 1 -W 16"  # 1,024 seeded runs at once


class Search(NamedTuple):
    """How traces from reset are found. It may narrow the proof's model, never widen it."""

    engine: str
    cycles: int
    stimulus: str = ""  # the parameter of zecc_proof_stimulus, for constrained-random stimulus
    script: tuple[str, ...] = ()
    wipes: int = 0  # of the compact engine, whose cycles come on top


class Proof(NamedTuple):
    name: str
    top: str
    properties: tuple[str, ...]  # hw/formal/zecc_proof_NAME.sv
    script: tuple[str, ...]  # Yosys commands on the flat design; {root} is the way to the top
    engine: str  # each gives an unbounded proof or none
    method: str
    search: Search


def _cut(*signals: str) -> tuple[str, ...]:
    """Give the signals any value in any cycle. A name that matches nothing is an error."""
    wires = [f"w:{{root}}{signal}" for signal in signals]
    return (*(f"select -assert-any {wire}" for wire in wires), f"cutpoint {' '.join(wires)}")


AXI = Proof(
    "axi",
    "zecc_top",
    ("axi",),
    _cut("u_profile.read_data_o"),
    engine="abc scorr; pdr",
    method="PDR",
    search=Search("bmc3 -a -x", 12),
)

_PROGRAMS = [
    f"{CORE}.u_microcode.u_programs.{name}_o"
    for name in (
        *("compact", "prime", "has_curve", "has_opcode", "checks_scalar", "entry"),
        *("order_slot", "top_bit", "segment", "line"),
    )
]


def _copy(number: int, signal: str) -> str:
    return f"{{root}}g_copy[{number}].u_top.{signal}"


def _drive_both(signal: str, source: str, bits: int = 1) -> tuple[str, ...]:
    return tuple(
        f"connect -nomap -set {_copy(i, f'{CORE}.{signal}')} "
        f"{{root}}{source}[{bits * i + bits - 1}:{bits * i}]"
        for i in range(2)
    )


NON_INTERFERENCE = Proof(
    "non-interference",
    "zecc_proof_noninterference",
    ("hold", "noninterference"),
    (
        *_cut(*(f"g_copy?0?.u_top.{signal}" for signal in _PROGRAMS)),
        *(f"connect -nomap -set {_copy(1, signal)} {_copy(0, signal)}" for signal in _PROGRAMS),
        *_drive_both("engine_error", "engine_error_o", bits=4),
        *_drive_both("scalar_zero", "scalar_zero_o"),
        *_drive_both("scalar_below_order", "scalar_below_order_o"),
        *_drive_both("wrong_bits", "wrong_bits_o"),
        *_drive_both("u_control.engine_wiped_i", "engine_wiped_o"),
        # The loop counts are the one memory that the two cores keep.
        "cutpoint t:$memrd_v2 r:MEMID=*loaded_rounds %d",
        "opt_clean",
        "memory_collect",
        "memory_map",
        "setundef -zero -init",
    ),
    engine="abc scorr -F 3; pdr",
    method="induction on two copies",
    search=Search(_RANDOM, 1000, stimulus="TwoCopies=1"),
)

WIPE = Proof(
    "wipe",
    "zecc_top",
    ("hold", "wipe", "wipe_wide", "wipe_compact", "wipe_prime"),
    (
        *_cut(*_PROGRAMS, f"{CORE}.u_window.load_data_o", f"{CORE}.engine_error"),
        # What the prime engine computes; a wipe must work whatever that is.
        "cutpoint w:*.u_limb.?_d w:*.g_column*.total w:*.u_multiplier.g_limb*.total",
    ),
    engine="smtbmc --nopresat bitwuzla",
    method="2-step induction",
    search=Search(
        _RANDOM,
        400,
        stimulus="TwoCopies=0",
        wipes=2,
        script=(
            f"connect -nomap -set {{root}}{CORE}.engine_error engine_error_o",
            # These follow from the lemmas, so a trace without them is a trace with them.
            "chformal -assume -remove c:*.implied_*",
        ),
    ),
)
