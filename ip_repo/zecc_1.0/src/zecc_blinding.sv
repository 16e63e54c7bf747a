// What follows from the length of a blinded scalar: where the walk over its bits starts, and how
// many steps it adds to the curve's own ladder. Every output is a register, right from four cycles
// after the inputs.
module zecc_blinding (
  input  logic       clk_i,
  input  logic [7:0] opcode_i,
  input  logic [9:0] bits_i,
  input  logic [9:0] curve_top_bit_i,
  input  logic       peeled_i,   // the microcode runs one of the added steps by itself
  output logic       hardened_o,
  output logic       too_short_o,
  output logic [9:0] top_bit_o,  // the curve's, unless the command is hardened
  output logic [zecc_uop_pkg::RoundBits:0] rounds_o  // minus two
);

  localparam int Bits = zecc_uop_pkg::RoundBits + 1;

  logic [9:0] curve_top_bit_q;
  logic signed [Bits:0] added_q;

  always_ff @(posedge clk_i) begin
    hardened_o      <= opcode_i == 8'(zecc_regs_pkg::OpcodeHardenedMul);
    curve_top_bit_q <= curve_top_bit_i;
    top_bit_o       <= hardened_o ? bits_i - 10'd1 : curve_top_bit_q;
    added_q         <= (Bits + 1)'(bits_i) + ~((Bits + 1)'(curve_top_bit_q));
    too_short_o     <= hardened_o && added_q < (Bits + 1)'(zecc_regs_pkg::MinBlindingBits);
    rounds_o        <= added_q[Bits-1:0] - Bits'({1'b1, peeled_i});
  end

endmodule
