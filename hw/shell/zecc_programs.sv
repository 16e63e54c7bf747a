// Finds a command's program, and reads the microcode.
//
// Every output is a register. Those that say which program to run follow the command by two
// cycles, and the others by one. Engines are numbered in the order wide, compact, prime.
module zecc_programs #(
  parameter logic [127:0] Image       = '0,  // the profile whose ROMs these are
  parameter int           SegmentBits = 8,
  parameter int           LineBits    = 10,
  parameter int           UopBits     = zecc_uop_pkg::WideBits,
  parameter int           HasWide     = 1,
  parameter int           HasCompact  = 0,
  parameter int           HasPrime    = 0,

  // Engine 0's curves and opcodes, a bit for each. Both binary engines have the same opcodes.
  parameter logic [31:0] Curves  = '0,
  parameter logic [31:0] Opcodes = '0,

  // Tables of 16-bit words, by the low CurveBits of a wide engine's curve. Row 0 is for the compact
  // engine. The prime engine's entries are in a ROM.
  parameter int                          CurveBits = 1,
  parameter logic [(256<<CurveBits)-1:0] Entries   = '0,  // by opcode: {checks_scalar_o, entry_o}
  parameter logic [ (16<<CurveBits)-1:0] OrderInfo = '0   // {order_slot_o, top_bit_o}
) (
  input  logic                   clk_i,
  input  logic [            2:0] engine_i,
  input  logic [            7:0] curve_i,
  input  logic [            7:0] opcode_i,
  input  logic [            3:0] variant_i,
  output logic                   compact_o,
  output logic                   prime_o,
  output logic                   has_curve_o,
  output logic                   has_opcode_o,
  output logic                   checks_scalar_o,
  output logic [SegmentBits-1:0] entry_o,
  output logic [            5:0] order_slot_o,
  output logic [            9:0] top_bit_o,

  input  logic                                        segment_enable_i,
  input  logic [                     SegmentBits-1:0] segment_addr_i,
  // ends, loaded, rounds, single, turn, first
  output logic [zecc_uop_pkg::RoundBits+3+2*LineBits:0] segment_o,
  input  logic                                        line_enable_i,
  input  logic [                        LineBits-1:0] line_addr_i,
  // cycles, microinstruction
  output logic [    zecc_uop_pkg::RepeatBits+UopBits:0] line_o
);

  logic [SegmentBits+1:0] prime_entry;  // {has_opcode_o, checks_scalar_o, entry_o}

  zecc_rom #(
    .Profile    (Image),
    .SegmentBits(SegmentBits),
    .LineBits   (LineBits),
    .UopBits    (UopBits)
  ) u_rom (
    .clk_i,
    .entry_enable_i(1'b1),
    .entry_addr_i  ({variant_i, opcode_i[3:0]}),
    .entry_o       (prime_entry),
    .segment_enable_i,
    .segment_addr_i,
    .segment_o,
    .line_enable_i,
    .line_addr_i,
    .line_o
  );

  logic wide, compact, prime;
  assign wide    = HasWide != 0 && engine_i == '0;
  assign compact = HasCompact != 0 && engine_i == 3'(HasWide);
  assign prime   = HasPrime != 0 && engine_i == 3'(HasWide + HasCompact);

  // has_curve_o and has_opcode_o cover the high bits, so the tables take the low ones.
  logic [CurveBits-1:0] row;
  assign row = HasWide != 0 && !compact_o ? curve_i[CurveBits-1:0] : '0;

  logic [SegmentBits:0] binary_entry;
  zecc_lookup #(.AddressBits(CurveBits + 4), .Width(SegmentBits + 1), .Words(Entries)) u_entries (
    .address_i({row, opcode_i[3:0]}),
    .word_o   (binary_entry)
  );

  // Not a zecc_lookup, so that the bits that are the same for every curve become constants.
  logic [15:0] order_info;
  always_comb begin
    order_info = '0;
    for (int id = 0; id < 1 << CurveBits; id++) begin
      order_info |= {16{CurveBits'(curve_i) == CurveBits'(id)}} & OrderInfo[16*id+:16];
    end
  end

  always_ff @(posedge clk_i) begin
    compact_o <= compact;
    prime_o <= prime;
    has_curve_o <= ((compact || prime) && curve_i != '0) ||
                   (wide && curve_i[7:5] == '0 && Curves[curve_i[4:0]]);

    has_opcode_o <= HasWide + HasCompact != 0 && Opcodes[{1'b0, opcode_i[3:0]}];
    {checks_scalar_o, entry_o} <= binary_entry;
    if (prime_o) {has_opcode_o, checks_scalar_o, entry_o} <= prime_entry;
    if (opcode_i[7:4] != '0) has_opcode_o <= 1'b0;

    {order_slot_o, top_bit_o} <= order_info;
    if (compact || HasWide == 0) order_slot_o <= 6'(zecc_regs_pkg::SlotOfCurveOrder);
    if (prime) order_slot_o <= 6'(zecc_regs_pkg::SlotOfPrimeOrder);
  end

endmodule
