// From a command to its stream of microinstructions: the programs, the loop counts that the
// driver has loaded, and the sequencer that plays them.
module zecc_microcode #(
  parameter bit Hardened = 1'b0,

  // See zecc_programs.
  parameter logic [               127:0] Image       = '0,
  parameter int                          SegmentBits = 8,
  parameter int                          LineBits    = 10,
  parameter int                          UopBits     = zecc_uop_pkg::WideBits,
  parameter int                          HasWide     = 1,
  parameter int                          HasCompact  = 0,
  parameter int                          HasPrime    = 0,
  parameter logic [                31:0] Curves      = '0,
  parameter logic [                31:0] Opcodes     = '0,
  parameter int                          CurveBits   = 1,
  parameter logic [(256<<CurveBits)-1:0] Entries     = '0,
  parameter logic [ (16<<CurveBits)-1:0] OrderInfo   = '0
) (
  input  logic       clk_i,
  input  logic [2:0] engine_i,
  input  logic [7:0] curve_i,
  input  logic [7:0] opcode_i,
  input  logic [3:0] variant_i,      // a prime curve's form; if it is narrow; if it has a table

  // What the programs know of that command, a cycle or two later.
  output logic       compact_o,
  output logic       prime_o,
  output logic       has_curve_o,
  output logic       has_opcode_o,
  output logic       checks_scalar_o,
  output logic [5:0] order_slot_o,
  output logic [9:0] top_bit_o,      // of a built-in curve's order

  input  logic [ 1:0] rounds_strobe_i,
  input  logic [ 4:0] rounds_word_i,
  input  logic [10:0] rounds_data_i,
  input  logic [43:0] prime_rounds_i,
  input  logic [10:0] blinding_rounds_i,

  input  logic                 run_i,
  input  logic                 tick_i,
  input  logic                 will_hold_i,
  output logic [3*UopBits-1:0] uops_o,
  output logic                 new_uop_o,
  output logic                 finished_o
);

  localparam int RoundBits = zecc_uop_pkg::RoundBits;
  localparam int RepeatBits = zecc_uop_pkg::RepeatBits;
  localparam int BlindingBit = $clog2(zecc_uop_pkg::BlindingPlace);

  logic [SegmentBits-1:0] entry, segment_addr;
  logic [LineBits-1:0] segment_first, segment_turn, line_addr;
  logic [RoundBits:0] segment_rounds, prime_rounds, rounds;
  logic [RepeatBits:0] line_cycles;
  logic [UopBits-1:0] line_uop;
  logic segment_enable, segment_single, segment_loaded, segment_ends, line_enable, compact, prime;

  zecc_programs #(
    .Image      (Image),
    .SegmentBits(SegmentBits),
    .LineBits   (LineBits),
    .UopBits    (UopBits),
    .HasWide    (HasWide),
    .HasCompact (HasCompact),
    .HasPrime   (HasPrime),
    .Curves     (Curves),
    .Opcodes    (Opcodes),
    .CurveBits  (CurveBits),
    .Entries    (Entries),
    .OrderInfo  (OrderInfo)
  ) u_programs (
    .clk_i,
    .engine_i,
    .curve_i,
    .opcode_i,
    .variant_i,
    .compact_o       (compact),
    .prime_o         (prime),
    .has_curve_o,
    .has_opcode_o,
    .checks_scalar_o,
    .entry_o         (entry),
    .order_slot_o,
    .top_bit_o,
    .segment_enable_i(segment_enable),
    .segment_addr_i  (segment_addr),
    .segment_o({
      segment_ends, segment_loaded, segment_rounds, segment_single, segment_turn, segment_first
    }),
    .line_enable_i   (line_enable),
    .line_addr_i     (line_addr),
    .line_o          ({line_cycles, line_uop})
  );

  assign compact_o = HasCompact != 0 && ((HasWide == 0 && HasPrime == 0) || compact);
  assign prime_o   = HasPrime != 0 && ((HasWide == 0 && HasCompact == 0) || prime);

  // In a segment that is marked as loaded, the count is an index into this table, or into the
  // prime engine's, or names the rounds that blinding adds.
  (* ram_style = "distributed" *) logic [RoundBits:0] loaded_rounds[32];

  always_ff @(posedge clk_i) begin
    if (rounds_strobe_i[0]) loaded_rounds[rounds_word_i][7:0] <= rounds_data_i[7:0];
    if (rounds_strobe_i[1]) loaded_rounds[rounds_word_i][10:8] <= rounds_data_i[10:8];
  end

  zecc_select4 #(.Width(RoundBits + 1)) u_prime_rounds (
    .select_i(segment_rounds[1:0]),
    .a_i     (prime_rounds_i[0+:11]),
    .b_i     (prime_rounds_i[11+:11]),
    .c_i     (prime_rounds_i[22+:11]),
    .d_i     (prime_rounds_i[33+:11]),
    .value_o (prime_rounds)
  );

  assign rounds = !segment_loaded ? segment_rounds :
                  Hardened && segment_rounds[BlindingBit] ? blinding_rounds_i :
                  prime_o ? prime_rounds :
                  HasCompact != 0 ? loaded_rounds[segment_rounds[4:0]] : segment_rounds;

  zecc_sequencer #(
    .SegmentBits(SegmentBits),
    .LineBits   (LineBits),
    .RoundBits  (RoundBits),
    .RepeatBits (RepeatBits),
    .UopBits    (UopBits),
    .Engines    (3)
  ) u_sequencer (
    .clk_i,
    .run_i,
    .entry_i         (entry),
    .select_i        ({prime_o, compact_o, !compact_o && !prime_o}),
    .tick_i,
    .will_hold_i,
    .uops_o,
    .new_uop_o,
    .finished_o,
    .segment_enable_o(segment_enable),
    .segment_addr_o  (segment_addr),
    .segment_first_i (segment_first),
    .segment_turn_i  (segment_turn),
    .segment_single_i(segment_single),
    .segment_rounds_i(rounds),
    .segment_ends_i  (segment_ends),
    .line_enable_o   (line_enable),
    .line_addr_o     (line_addr),
    .line_uop_i      (line_uop),
    .line_cycles_i   (line_cycles)
  );

endmodule
