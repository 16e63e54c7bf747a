"""The microcode, and the format of its words, in SystemVerilog."""

from collections.abc import Iterator
from typing import NamedTuple

from zecc_hw import regmap
from zecc_hw.compiler import isa
from zecc_hw.compiler.link import Image, link
from zecc_hw.generate import camel, indent, literal, notice
from zecc_hw.profiles import PROFILES, Profile

# The window's input slots from here on hold the orders of the built-in curves.
FIRST_ORDER_SLOT = 12


class Layout(NamedTuple):
    """Which image a profile has, and the widths of that image's addresses."""

    number: int
    image: Image
    segment_bits: int
    line_bits: int


def layout(profile: Profile) -> Layout:
    """Profiles with the same engines and memory share one image."""
    keys = list(dict.fromkeys((p.wide, p.microcode_words) for p in PROFILES.values()))
    image = link(profile.wide, profile.microcode_words)
    segments = sum(len(program.segments) for program in image.programs)
    number = keys.index((profile.wide, profile.microcode_words))
    return Layout(number, image, segments.bit_length(), (profile.microcode_words - 1).bit_length())


def package() -> Iterator[str]:
    yield f"// {notice('hw/zecc_hw/compiler/isa.py')}"
    yield "/* verilator lint_off UNUSEDPARAM */"
    yield "package zecc_uop_pkg;"
    yield f"  localparam int UopBits = {isa.UOP_BITS};"
    yield f"  localparam int RepeatBits = {isa.REPEAT_BITS};"
    yield f"  localparam int RoundBits = {isa.ROUND_BITS};"
    for enum in (isa.Condition, isa.Feedback, isa.Test):
        width = max(enum).bit_length()
        for member in enum:
            name = enum.__name__ + camel(member.name)
            yield f"  localparam logic [{width - 1}:0] {name} = {width}'d{member.value};"
    # Icarus 11 and Yosys agree on no way to share a packed struct, so fields go by position.
    yield "  // The lowest bit of each field."
    position = 0
    for name, width, meaning in isa.FIELDS:
        yield f"  localparam int {camel(name)} = {position};" + (
            f"  // {meaning}" if meaning else ""
        )
        position += width
    yield "endpackage"
    yield "/* verilator lint_on UNUSEDPARAM */"


def _rom(name: str, width: int, address_bits: int, words: list[tuple[int, str]]) -> Iterator[str]:
    yield f'(* rom_style = "block" *) logic [{width - 1}:0] {name}s[{1 << address_bits}];'
    yield "initial begin"
    for address, (word, comment) in enumerate(words):
        yield f"  {name}s[{address}] = {literal(width, word)};" + (
            f"  // {comment}" if comment else ""
        )
    yield f"  for (int i = {len(words)}; i < {1 << address_bits}; i++) {name}s[i] = '0;"
    yield "end"
    yield f"always @(posedge clk_i) if ({name}_enable_i) {name}_o <= {name}s[{name}_addr_i];"


def _directory(plan: Layout) -> Iterator[str]:
    """From a command to its first segment, and from a curve to its order."""
    curves = list(dict.fromkeys(program.curve for program in plan.image.programs))
    opcodes = {p.opcode: regmap.code("opcode", p.opcode) for p in plan.image.programs}
    curve_bits = max(curve.id for curve in curves).bit_length()
    opcode_bits = max(opcodes.values()).bit_length()
    curve_ids = " || ".join(f"curve_i == 8'd{curve.id}" for curve in curves)
    opcode_ids = " || ".join(f"opcode_i == 8'd{opcode}" for opcode in opcodes.values())
    yield "always @(posedge clk_i) begin"
    yield f"  has_curve_o <= engine_i == 3'd0 && ({curve_ids});"
    yield f"  has_opcode_o <= {opcode_ids};"
    yield f"  case ({{curve_i[{curve_bits - 1}:0], opcode_i[{opcode_bits - 1}:0]}})"
    entry = 0
    for program in plan.image.programs:
        key = f"{{{curve_bits}'d{program.curve.id}, {opcode_bits}'d{opcodes[program.opcode]}}}"
        value = f"{{1'b{program.uses_scalar:d}, {plan.segment_bits}'d{entry}}}"
        yield f"    {key}: {{uses_scalar_o, entry_o}} <= {value};"
        entry += len(program.segments)
    yield "    default: {uses_scalar_o, entry_o} <= '0;"
    yield "  endcase"
    yield f"  case (curve_i[{curve_bits - 1}:0])"
    for slot, curve in enumerate(curves, FIRST_ORDER_SLOT):
        value = f"{{4'd{slot}, 10'd{curve.order_bits - 1}}}"
        yield f"    {curve_bits}'d{curve.id}: {{order_slot_o, top_bit_o}} <= {value};"
    yield "    default: {order_slot_o, top_bit_o} <= '0;"
    yield "  endcase"
    yield "end"


def _count(value: int, bits: int) -> int:
    """A count as the sequencer wants it: minus two, with a sign bit."""
    return (value - 2) % (2 << bits)


def _image(plan: Layout) -> Iterator[str]:
    segments = []
    starts: dict[int, str] = {}
    for program in plan.image.programs:
        for number, segment in enumerate(program.segments, 1):
            word = int(number == len(program.segments))
            word = word << isa.ROUND_BITS + 1 | _count(segment.rounds, isa.ROUND_BITS)
            word = word << 1 | (segment.first == segment.last)
            word = word << plan.line_bits | max(segment.first, segment.last - 1)
            word = word << plan.line_bits | segment.first
            segments.append((word, f"{program.curve.name} {program.opcode}: {segment.name}"))
            starts.setdefault(segment.first, f"{program.curve.name} {segment.name}")
    lines = [
        (_count(line.cycles, isa.REPEAT_BITS) << isa.UOP_BITS | line.uop, starts.get(address, ""))
        for address, line in enumerate(plan.image.lines)
    ]
    yield from _directory(plan)
    yield from _rom("segment", 3 + isa.ROUND_BITS + 2 * plan.line_bits, plan.segment_bits, segments)
    yield from _rom("line", 1 + isa.REPEAT_BITS + isa.UOP_BITS, plan.line_bits, lines)


_HEADER = f"""\
//
// The compiled commands. Every output is a register, loaded from the inputs of the cycle before.
module zecc_programs #(
  parameter int Image       = 0,
  parameter int SegmentBits = 8,
  parameter int LineBits    = 10
) (
  input  logic clk_i,
  input  logic [2:0] engine_i,
  input  logic [7:0] curve_i,
  input  logic [7:0] opcode_i,
  output logic has_curve_o,
  output logic has_opcode_o,
  output logic uses_scalar_o,
  output logic [SegmentBits-1:0] entry_o,
  output logic [9:0] top_bit_o,
  output logic [3:0] order_slot_o,
  input  logic segment_enable_i,
  input  logic [SegmentBits-1:0] segment_addr_i,
  output logic [{isa.ROUND_BITS + 2}+2*LineBits:0] segment_o,  // ends, rounds, single, turn, first
  input  logic line_enable_i,
  input  logic [LineBits-1:0] line_addr_i,
  output logic [{isa.REPEAT_BITS + isa.UOP_BITS}:0] line_o  // cycles, microinstruction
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
