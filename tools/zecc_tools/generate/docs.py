"""The register map as a manual page."""

from collections.abc import Iterator

from systemrdl.node import FieldNode

from zecc_hw import comb, regmap
from zecc_hw.curves import CURVES, CUSTOM_ID, PrimeCurve
from zecc_hw.formulas.parameters import ROUNDS
from zecc_tools.generate import notice

_INTRODUCTION = """\
# Registers

The core fills a 64 KB window of 32-bit words. It answers every access with OKAY, also while it
is busy. Unmapped addresses read zero and ignore writes, no read has a side effect, and byte
strobes are honoured. Write zero to bits that are not listed.

## Running a command

1. Wait until `STATUS.BUSY` is clear. After reset, it is set while the core wipes itself.
2. Write the operands that the opcode needs.
3. Write `COMMAND` with `START` set.
4. Wait for `STATUS.DONE`, by polling or by the interrupt, and look at `STATUS.ERROR`.
5. Read the results, then write `CONTROL.ABORT` so that the next user cannot read them too.

The `irq` pin is high while `IRQ_STATUS.DONE` and `IRQ_ENABLE.DONE` are both set.
"""

_OPERANDS = """\
## Operands

An operand is an integer with its least significant word first; in a binary field, bit i is the
coefficient of t^i. A slot has {words} words, of which a field of m bits uses ceil(m/32).
Inputs read as zero.
"""

_HARDENED = """
## A hardened multiplication

`HARDENED_MUL` is the one command of [hardened mode](security.md#hardened-mode). The core cannot
tell a blinded scalar from any other, so it checks no range and clamps nothing. Beside the point,
write these for each command:

| Operand | Value |
|---|---|
| `SCALAR`, `SCALAR_HIGH` | K = k + rN, where r is random and N is a multiple of the point's order |
| `BLINDED.BITS` | the length of K, whose top bit is one; it and the curve alone decide the cycles |
| `SCALAR_CHECK` | K xor 2K as a polynomial over GF(2), modulo t^32 + `0x{tail:X}` |
| `MASK` | the projective randomiser: random, not zero, below 2^(m-1); the field's words count |

The length must be {least} or more above that of the curve's own ladder: `TOP_BIT` + 1, or
`SCALAR_BITS`. On an Edwards curve, `POINT_X` and `POINT_Y` are both coordinates, `SECOND_X` is
(1 + y)/(1 - y), and `SECOND_Y` is b/(a - b).

Use the result only if its checksum, `RESULT_SUM`, is as below. Otherwise a fault has struck after
the core's own checks, or has changed a loaded constant: load the curve again. On binary and
Weierstrass curves, also refuse the point itself unless k is 1, and its negative unless k is n - 1:
the core's checks hold for those two whatever the ladder did. On any curve, refuse a result that is
all zeros.

| Curve | `RESULT_SUM` |
|---|---|
| binary | x xor y xor `POINT_X` xor 1 |
| Weierstrass, Edwards | x + y + `POINT_X` + 1, as integers |
| Montgomery | x + `POINT_X` + `PRIME_A`, as integers, with `POINT_X` cut to the field's length |
"""

_LOADING = """
## Loading a prime curve

The prime engine holds one curve at a time, apart from the compact engine's. If
`PRIME_LOADED.CURVE` is not the one you need, write every `PRIME_` slot and register, then its id to
`PRIME_LOADED`. `hw/zecc_hw/loading.py` shows which each form needs. Ids name nothing to the
core: any but zero will do. libzecc uses 31 for every curve that a user defines, and loads it
for each command.

The modulus may be any odd prime of up to 521 bits, or of `LIMITS.FIELD_BITS` if that is less.
`DECOMPRESS` needs p = 3 mod 4, and on other curves reports most points as off the curve. The core
does not check that the parameters are sound; `zecc_curve_define` does.

## Loading a binary curve

The compact engine holds one curve at a time, and keeps it between commands. If `LOADED.CURVE`
is not the one you need, write every `CURVE_` slot and register, then write its id, or any id of
your own but zero, to `LOADED`. `hw/zecc_hw/loading.py` computes the values.

The modulus may be any trinomial or pentanomial of odd degree from 129 to 571, as long as each gap
is at least four digits. For a trinomial, make the last two gaps equal: they cancel. The cofactor
must be 2, or 4 with a = 0.

A word of `CURVE_ROUNDS` is a count minus two, in 11-bit two's complement. `ladder` equals
`TOP_BIT`, `half_trace` is (m-1)/2, `bit_i` is bit i of m-1, and `bits_above_i` is m-1 shifted
right by i+1. A name with `if_cofactor_4` counts zero on other curves.
"""


def _access(field: FieldNode) -> str:
    if field.get_property("singlepulse"):
        return "write 1"
    if field.get_property("woclr"):
        return "read; write 1 to clear"
    if field.get_property("swwel"):
        return "read; write when idle" if field.is_sw_readable else "write when idle"
    if field.is_sw_writable:
        return "read, write"
    return "read" if field.is_hw_writable else f"always 0x{regmap.reset_value(field):X}"


def _table(*headings: str) -> Iterator[str]:
    yield "| " + " | ".join(headings) + " |"
    yield "|" + "---|" * len(headings)


def registers() -> Iterator[str]:
    yield f"<!-- {notice('hw/zecc.rdl')} -->"
    yield from _INTRODUCTION.split("\n")
    yield from ("## Fields", "", *_table("Offset", "Field", "Bits", "Access", "Meaning"))
    for reg in regmap.registers():
        offset, name = f"0x{reg.offset:03X}", reg.name
        if reg.count > 1:
            offset, name = f"{offset} + {reg.stride}i", f"{name}[{reg.count}]"
        for field in reg.fields:
            bits = f"{field.msb}:{field.lsb}" if field.width > 1 else field.lsb
            meaning = regmap.one_line(field.get_property("desc"))
            if enum := field.get_property("encode"):
                meaning += f" See [{enum.type_name}](#{enum.type_name})."
            label = f"`{name}.{field.inst_name}`"
            yield f"| {offset} | {label} | {bits} | {_access(field)} | {meaning} |"
    yield ""
    yield from _OPERANDS.format(words=regmap.slot_words()).split("\n")
    yield from _table("Offset", "Slot", "Access", "Meaning")
    for slot in regmap.slots():
        access = "read" if slot.readable else "write when idle"
        yield f"| 0x{slot.offset:04X} | `{slot.name}` | {access} | {slot.description} |"
    hardened = _HARDENED.format(tail=regmap.SCALAR_CHECK_TAIL, least=regmap.MIN_BLINDING_BITS)
    yield from hardened.splitlines()
    yield from _LOADING.split("\n")
    yield from _table("Word", "Rounds")
    yield from (f"| {i} | `{name}` |" for i, name in enumerate(ROUNDS))
    for enum_name, members in regmap.enums().items():
        yield from ("", f"## {enum_name}", "", *_table("Value", "Name", "Meaning"))
        yield from (f"| {m.value} | `{m.name}` | {m.description} |" for m in members)
    yield from ("", "## Curve ids", "", *_table("Id", "Curve", "Words", "Table"))
    for curve in CURVES.values():
        page = comb.page(curve) if isinstance(curve, PrimeCurve) else 0
        names = " or ".join(dict.fromkeys((curve.name, curve.secg_name)))
        yield f"| {curve.id} | {names} | {curve.field_words} | {page or ''} |"
    yield f"| {CUSTOM_ID} | a prime curve of the user's own | | |"
