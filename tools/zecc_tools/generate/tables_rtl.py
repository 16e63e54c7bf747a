"""The prime engine's memory, with the fixed-base tables in it, in SystemVerilog."""

from collections.abc import Iterator

from zecc_hw import comb, gfp
from zecc_hw.curves import PRIME_CURVES
from zecc_tools.generate import indent, literal, notice

_ADDRESS_BITS = (comb.PAGES * comb.PAGE - 1).bit_length()

_HEADER = f"""\
//
// One read port's copy of the prime engine's registers. Above them, where no write can reach, lie
// the fixed-base tables: y in the copy for operand Y, and the other coordinates in that for X.
module zecc_prime_memory #(
  parameter int Width = {gfp.WIDE_LIMBS * gfp.LIMB_BITS},
  parameter bit ForY  = 1'b0
) (
  input  logic clk_i,
  input  logic write_i,
  input  logic [5:0] write_addr_i,
  input  logic [Width-1:0] write_data_i,
  input  logic read_i,
  input  logic [{_ADDRESS_BITS - 1}:0] read_addr_i,
  output logic [Width-1:0] read_data_o
);

  // What a read gives in the cycle of a write to its address is never used.
  (* ram_style = "block", no_rw_check *) logic [Width-1:0] memory[{1 << _ADDRESS_BITS}];

  always @(posedge clk_i) begin
    if (write_i) memory[{_ADDRESS_BITS}'(write_addr_i)] <= write_data_i;
    if (read_i) read_data_o <= memory[read_addr_i];
  end
"""


def _limbs(value: int) -> str:
    count, mask = max(1, -(-value.bit_length() // gfp.DIGIT_BITS)), (1 << gfp.DIGIT_BITS) - 1
    spread = sum((value >> gfp.DIGIT_BITS * j & mask) << gfp.LIMB_BITS * j for j in range(count))
    return literal(count * gfp.LIMB_BITS, spread)


def _contents(for_y: bool, narrow: bool) -> Iterator[str]:
    for curve in PRIME_CURVES.values():
        if comb.page(curve) and gfp.Modulus(curve.p).narrow == narrow:
            yield f"// {curve.name}"
            columns = comb.coordinates(curve)
            values = (v for column in columns[for_y::2] for v in column)
            for address, value in enumerate(values, comb.page(curve) * comb.PAGE):
                yield f"memory[{address}] = Width'({_limbs(value)});"


def module() -> Iterator[str]:
    yield f"// {notice('hw/zecc_hw/comb.py')}"
    yield from _HEADER.split("\n")
    for for_y in (False, True):
        for narrow in (True, False):
            wanted = "ForY" if for_y else "!ForY"
            wanted += "" if narrow else f" && Width > {gfp.NARROW_LIMBS * gfp.LIMB_BITS}"
            yield f"  if ({wanted}) begin : g_{'xy'[for_y]}_{'narrow' if narrow else 'wide'}"
            yield "    initial begin"
            yield from indent(_contents(for_y, narrow), 3)
            yield "    end"
            yield "  end"
    yield ""
    yield "endmodule"
