"""The microcode, and the format of its words, in SystemVerilog."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from zecc_hw import gfp, regmap
from zecc_hw.compiler import isa
from zecc_hw.compiler.link import BLINDING, Image, Loaded, Program, Segment, link
from zecc_hw.compiler.prime import isa as prime_isa
from zecc_hw.formulas.prime import machine as prime_machine
from zecc_hw.formulas.prime.field import BLOCKS_PER_256_BITS
from zecc_hw.profiles import PROFILES, Multiplier, PrimeKind, Profile
from zecc_tools.generate import camel, indent, literal, notice


class Layout(NamedTuple):
    """Which image a profile has, and the widths of that image's memories."""

    number: int
    image: Image
    segment_bits: int
    line_bits: int
    uop_bits: int


def layout(profile: Profile) -> Layout:
    """Profiles with the same microcode and memory share one image."""

    def key(p: Profile) -> tuple[int, int]:
        return id(link(p)), p.microcode_words

    image = link(profile)
    formats = (
        (profile.wide, isa.WIDE),
        (profile.compact, isa.COMPACT),
        (profile.prime, prime_isa.PRIME),
    )
    return Layout(
        list(dict.fromkeys(map(key, PROFILES.values()))).index(key(profile)),
        image,
        sum(map(len, _entries(image.programs))).bit_length(),
        (profile.microcode_words - 1).bit_length(),
        max(form.bits for engine, form in formats if engine),
    )


def package() -> Iterator[str]:
    yield f"// {notice('hw/zecc_hw/compiler')}"
    yield "/* verilator lint_off UNUSEDPARAM */"
    yield "package zecc_uop_pkg;"
    numbers = {
        "RepeatBits": isa.REPEAT_BITS,
        "RoundBits": isa.ROUND_BITS,
        **{f"Multiplier{camel(kind.name)}": kind.value for kind in Multiplier},
        **{f"PrimeKind{camel(kind.name)}": kind.value for kind in PrimeKind},
        "BlindingPlace": BLINDING.place,
        "PrimeRegisters": prime_isa.REGISTERS,
        "PrimeLoader": prime_isa.LOADER,
        "DigitBits": gfp.DIGIT_BITS,
        "LimbBits": gfp.LIMB_BITS,
        "ColumnBits": gfp.COLUMN_BITS,
        "NarrowLimbs": gfp.NARROW_LIMBS,
        "WideLimbs": gfp.WIDE_LIMBS,
        "NarrowModulusBits": gfp.NARROW_BITS,
        "WideModulusBits": gfp.WIDE_BITS,
        "BlocksPer256Bits": BLOCKS_PER_256_BITS,
    }
    yield from (f"  localparam int {name} = {value};" for name, value in numbers.items())
    enums: dict[str, tuple[type[IntEnum], ...]] = {
        "": (isa.Condition, isa.Feedback, isa.Test, isa.Operation),
        "Prime": (
            prime_isa.Source,
            prime_isa.Destination,
            prime_machine.Condition,
            prime_machine.Sign,
            prime_machine.Test,
        ),
    }
    for prefix, enum in ((key, each) for key in enums for each in enums[key]):
        width = max(enum).bit_length()
        for member in enum:
            name = prefix + enum.__name__ + camel(member.name)
            yield f"  localparam logic [{width - 1}:0] {name} = {width}'d{member.value};"
    # Icarus 11 and Yosys agree on no way to share a packed struct, so fields go by position.
    for form in (isa.WIDE, isa.COMPACT, prime_isa.PRIME):
        yield ""
        yield f"  // The {form.name} engine's word: its width, and the lowest bit of each field."
        yield f"  localparam int {camel(form.name)}Bits = {form.bits};"
        position = 0
        for name, width, meaning in form.fields:
            comment = f"  // {meaning}" if meaning else ""
            yield f"  localparam int {camel(form.name, name)} = {position};{comment}"
            position += width
    yield "endpackage"
    yield "/* verilator lint_on UNUSEDPARAM */"


def _rom(name: str, width: int, address_bits: int, words: list[tuple[int, str]]) -> Iterator[str]:
    yield f'(* rom_style = "block" *) logic [{width - 1}:0] {name}s[{1 << address_bits}];'
    yield "initial begin"
    for address, (word, comment) in enumerate(words):
        yield f"  {name}s[{address}] = {literal(width, word)};" + (comment and f"  // {comment}")
    yield f"  for (int i = {len(words)}; i < {1 << address_bits}; i++) {name}s[i] = '0;"
    yield "end"


def _entries(programs: list[Program]) -> dict[tuple[Segment, ...], int]:
    """Where each list of segments starts. Programs that are the same share one."""
    distinct = dict.fromkeys(tuple(program.segments) for program in programs)
    return dict(zip(distinct, accumulate(map(len, distinct), initial=0), strict=False))


def _directory(plan: Layout) -> Iterator[str]:
    """From a command to its first segment, and to its curve's order."""
    programs, entries = plan.image.programs, _entries(plan.image.programs)
    binary = [
        (p, f"{{1'b{p.checks_scalar:d}, {plan.segment_bits}'d{entries[tuple(p.segments)]}}}")
        for p in programs
        if not p.variant
    ]
    curves = list(dict.fromkeys(program.curve for program in programs if program.curve))
    opcodes = {p.opcode: regmap.code("opcode", p.opcode) for p in programs}
    compact = next((f"engine_i == 3'd{p.engine}" for p, _ in binary if not p.curve), "1'b0")
    prime = next((f"engine_i == 3'd{p.engine}" for p in programs if p.variant), "1'b0")
    built_in = " || ".join(f"curve_i == 8'd{curve.id}" for curve in curves) or "1'b0"
    binary_opcodes = dict.fromkeys(f"opcode_i == 8'd{opcodes[p.opcode]}" for p, _ in binary)
    opcode_bits = max(opcodes.values()).bit_length()
    curve_bits = max((curve.id.bit_length() for curve in curves), default=3)
    opcode, found = f"opcode_i[{opcode_bits - 1}:0]", "{checks_scalar_o, entry_o}"

    def key(curve: str, opcode: str) -> str:
        """Yosys makes a ROM of a dense case, and moves it in front of the opcode's register, which
        costs a sixth of the clock. Where the curve is always zero, it goes last to spread them."""
        return f"{{{opcode}, {curve}}}" if binary and not curves else f"{{{curve}, {opcode}}}"

    # The two checks cover the high bits, so the tables take the low ones. Curve 0 is any curve.
    low_curve = f"curve_i[{curve_bits - 1}:0]"
    yield f"logic [{curve_bits - 1}:0] curve;"
    yield f"assign curve = compact_o ? '0 : {low_curve};" if curves else "assign curve = '0;"
    yield "always @(posedge clk_i) begin"
    yield f"  compact_o <= {compact};"
    yield f"  prime_o <= {prime};"
    yield f"  has_curve_o <= (({compact} || {prime}) && curve_i != '0) ||"
    yield f"                 (engine_i == '0 && ({built_in}));"
    known = " || ".join(binary_opcodes) or "1'b0"
    yield f"  has_opcode_o <= {known};"
    yield f"  case ({key('curve', opcode)})"
    for program, value in binary:
        curve_id = program.curve.id if program.curve else 0
        label = key(f"{curve_bits}'d{curve_id}", f"{opcode_bits}'d{opcodes[program.opcode]}")
        yield f"    {label}: {found} <= {value};"
    yield f"    default: {found} <= '0;"
    yield "  endcase"
    yield f"  case ({low_curve})"
    for slot, curve in enumerate(curves, regmap.FIRST_ORDER_SLOT):
        value = f"{{6'd{slot}, 10'd{curve.order_bits - 1}}}"
        yield f"    {curve_bits}'d{curve.id}: {{order_slot_o, top_bit_o}} <= {value};"
    yield "    default: {order_slot_o, top_bit_o} <= '0;"
    yield "  endcase"
    loaded = regmap.input_slot("CURVE_ORDER")
    yield f"  if ({compact if curves else 1}) order_slot_o <= 6'd{loaded};"
    yield f"  if ({prime}) order_slot_o <= 6'd{regmap.input_slot('PRIME_ORDER')};"
    if any(program.variant for program in programs):
        yield f"  if (prime_o) {{has_opcode_o, {found}}} <= program_o;"
        yield "  if (prime_o && opcode_i[7:4] != '0) has_opcode_o <= 1'b0;"
    yield "end"


def _prime_directory(plan: Layout) -> Iterator[str]:
    """For each variant and opcode: whether there is a program, and what `_directory` gives."""
    programs, entries, words = plan.image.programs, _entries(plan.image.programs), [(0, "")] * 256
    for program in programs:
        if program.variant:
            form, narrow, table = program.variant
            address = form << 6 | narrow << 5 | table << 4 | regmap.code("opcode", program.opcode)
            word = (2 | program.checks_scalar) << plan.segment_bits
            words[address] = word | entries[tuple(program.segments)], ""
    if any(word for word, _ in words):
        yield f"logic [{plan.segment_bits + 1}:0] program_o;"
        yield from _rom("program", plan.segment_bits + 2, 8, words)
        yield "always @(posedge clk_i) program_o <= programs[{variant_i, opcode_i[3:0]}];"
    else:
        yield "logic unused_variant;"
        yield "assign unused_variant = ^variant_i;"


def _segment_word(segment: Segment, ends: bool, line_bits: int) -> int:
    rounds = segment.rounds
    count = rounds.place if isinstance(rounds, Loaded) else isa.count(rounds, isa.ROUND_BITS)
    word = (ends << 1 | isinstance(rounds, Loaded)) << isa.ROUND_BITS + 1 | count
    word = word << 1 | (segment.first == segment.last)
    word = word << line_bits | max(segment.first, segment.last - 1)
    return word << line_bits | segment.first


def _curves_of(program: Program) -> str:
    if program.variant:
        return (
            f"{'narrow' if program.variant.narrow else 'wide'} {camel(program.variant.form.name)}"
        )
    return program.curve.name if program.curve else "any binary curve"


def _image(plan: Layout) -> Iterator[str]:
    segments = []
    starts: dict[int, str] = {}
    for program in {tuple(p.segments): p for p in plan.image.programs}.values():
        curve = _curves_of(program)
        for number, segment in enumerate(program.segments, 1):
            word = _segment_word(segment, number == len(program.segments), plan.line_bits)
            segments.append((word, f"{curve} {program.opcode}: {segment.name}"))
            starts.setdefault(segment.first, f"{curve}: {segment.name}")
    lines = [
        (isa.count(line.cycles, isa.REPEAT_BITS) << plan.uop_bits | line.uop, starts.get(at, ""))
        for at, line in enumerate(plan.image.lines)
    ]
    yield from _prime_directory(plan)
    yield from _directory(plan)
    yield from _rom("segment", 4 + isa.ROUND_BITS + 2 * plan.line_bits, plan.segment_bits, segments)
    yield from _rom("line", 1 + isa.REPEAT_BITS + plan.uop_bits, plan.line_bits, lines)
    for name in ("segment", "line"):
        yield f"always @(posedge clk_i) if ({name}_enable_i) {name}_o <= {name}s[{name}_addr_i];"


_HEADER = f"""\
//
// The compiled commands. Every output is a register. Those that say which program to run follow
// the command by two cycles, and the others by one.
module zecc_programs #(
  parameter int Image       = 0,
  parameter int SegmentBits = 8,
  parameter int LineBits    = 10,
  parameter int UopBits     = {isa.WIDE.bits}
) (
  input  logic clk_i,
  input  logic [2:0] engine_i,
  input  logic [7:0] curve_i,
  input  logic [7:0] opcode_i,
  input  logic [3:0] variant_i,
  output logic compact_o,
  output logic prime_o,
  output logic has_curve_o,
  output logic has_opcode_o,
  output logic checks_scalar_o,
  output logic [SegmentBits-1:0] entry_o,
  output logic [5:0] order_slot_o,
  output logic [9:0] top_bit_o,
  input  logic segment_enable_i,
  input  logic [SegmentBits-1:0] segment_addr_i,
  // ends, loaded, rounds, single, turn, first
  output logic [{isa.ROUND_BITS + 3}+2*LineBits:0] segment_o,
  input  logic line_enable_i,
  input  logic [LineBits-1:0] line_addr_i,
  // cycles, microinstruction
  output logic [{isa.REPEAT_BITS}+UopBits:0] line_o
);
"""


def module() -> Iterator[str]:
    yield f"// {notice('hw/zecc_hw/formulas')}"
    yield from _HEADER.split("\n")
    plans = {plan.number: plan for plan in map(layout, PROFILES.values())}
    for number, plan in plans.items():
        yield f"  if (Image == {number}) begin : g_image{number}"
        yield from indent(_image(plan), 2)
        yield "  end"
    yield ""
    yield "endmodule"
