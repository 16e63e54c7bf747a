"""The microinstruction of the wide engine. The RTL's copy is generated from this one.

Microcode is horizontal: every field acts in the one cycle that its word is current, so the
compiler, not the hardware, lines the fields up with the pipeline. The zero word does nothing.
"""

from enum import IntEnum, IntFlag

REGISTERS = 16  # writable, at the low addresses; as many constants follow
REPEAT_BITS = 8
ROUND_BITS = 10

# The shell's scalar unit needs this many cycles to fetch the next key bit.
KEY_BIT_CYCLES = 3
# From asking the operand window for a word to having it in operand B.
LOAD_CYCLES = 2
# From a value in the accumulator to the word that tests it, and to the first use of its flag.
TEST_CYCLES = 1
FLAG_CYCLES = 2
# The squarer raises to the power 2^MAX_SHIFT at most.
MAX_SHIFT = 2


class Gate(IntFlag):
    """When a source reaches its operand."""

    IF_CLEAR = 1
    IF_SET = 2
    ALWAYS = 3


class Condition(IntEnum):
    """The bit that the gates look at."""

    KEY = 0
    FLAG = 1


class Feedback(IntEnum):
    """What the accumulator adds of its own value."""

    NONE = 0
    KEEP = 1
    FOURTH_POWER = 2


class Test(IntEnum):
    """A predicate on the value that the accumulator held in the cycle before."""

    NONE = 0
    ZERO = 1
    NONZERO = 2
    TRACE_ZERO = 3
    ODD = 4


# Name, width and meaning of each field, from bit 0 up.
FIELDS = (
    ("field", 1, "which of the engine's fields"),
    ("a0_addr", 5, "register file read ports: two for each operand"),
    ("a1_addr", 5, ""),
    ("b0_addr", 5, ""),
    ("b1_addr", 5, ""),
    ("a0_gate", 2, "bit c passes the source when the condition is c"),
    ("a1_gate", 2, ""),
    ("b0_gate", 2, ""),
    ("b1_gate", 2, ""),
    ("a_forward", 2, "gates for this cycle's result"),
    ("b_forward", 2, ""),
    ("b_hold", 1, "B adds its own last value"),
    ("condition", 1, "Condition*"),
    ("add_b", 1, "the accumulator adds B"),
    ("feedback", 2, "Feedback*"),
    ("shift", 2, "the result is the accumulator to the power 2^shift"),
    ("write", 1, "the result goes to the register file"),
    ("write_addr", 4, ""),
    ("test", 3, "Test*"),
    ("error", 4, "raised if the test fails; with zero, the outcome goes to the flag"),
    ("load", 1, "fetch one word of an operand into B"),
    ("store", 1, "release one word of the accumulator"),
    ("slot", 1, "x or y"),
    ("word", 3, ""),
    ("next_key_bit", 1, ""),
)

UOP_BITS = sum(width for _, width, _ in FIELDS)

Word = dict[str, int]


def encode(word: Word) -> int:
    """Pack a word's fields; those left out are zero."""
    packed = position = 0
    for name, width, _ in FIELDS:
        value = word.get(name, 0)
        if value >> width:
            raise ValueError(f"{value} does not fit the {width}-bit field {name}")
        packed |= value << position
        position += width
    return packed
