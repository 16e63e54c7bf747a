// Holds the scalar, checks 1 <= k < n, and walks over its bits from the top down.
//
// Nothing here leads to the bus: the only outputs are the verdict and one bit at a time. The
// verdict covers the words that check_i has swept, three cycles after the last. next_bit_i
// may come every third cycle, and shows in the next. A zero comes before the top bit and after
// bit 0. A blinded scalar has its bits from 512 up in a second memory, so that one sweep wipes both.
module zecc_scalar (
  input  logic        clk_i,
  input  logic [ 3:0] write_strobe_i,
  input  logic [ 3:0] high_strobe_i,
  input  logic [ 4:0] write_word_i,
  input  logic [31:0] write_data_i,

  input  logic        check_i,
  input  logic [ 4:0] sweep_i,
  input  logic [31:0] order_word_i,  // word sweep_i of n, one cycle later
  output logic        zero_o,
  output logic        below_order_o,

  input  logic        run_i,
  input  logic        blinded_i,
  input  logic [ 9:0] top_bit_i,
  input  logic        clamp_i,       // the top bit reads as one,
  input  logic [ 1:0] low_zeros_i,   // and this many at the bottom as zero
  input  logic        next_bit_i,
  output logic        changed_o      // the bit last taken differs from the one before
);

  (* ram_style = "distributed" *) logic [31:0] memory[32];
  (* ram_style = "distributed" *) logic [31:0] high_memory[32];

  logic [31:0] word, word_q, order_q;
  logic [10:0] index_q;  // negative once the bits have run out
  logic [4:0] sweep_q, read_word;
  logic [1:0] checking_q;
  logic bit_q, last_bit_q, started_q, cleared_q, key_bit;

  assign read_word = checking_q[0] ? sweep_q : index_q[9:5];
  assign word      = blinded_i && index_q[9] ? high_memory[{1'b0, index_q[8:5]}] : memory[read_word];
  assign key_bit   = clamp_i ? !started_q || (bit_q && !cleared_q) : bit_q;

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      if (write_strobe_i[i]) memory[write_word_i][8*i+:8] <= write_data_i[8*i+:8];
      if (high_strobe_i[i]) high_memory[write_word_i][8*i+:8] <= write_data_i[8*i+:8];
    end

    checking_q <= {checking_q[0], check_i};
    sweep_q    <= sweep_i;
    order_q    <= order_word_i;
    word_q     <= checking_q[0] || (run_i && !index_q[10]) ? word : '0;
    bit_q      <= word_q[index_q[4:0]];
    cleared_q  <= index_q < 11'(low_zeros_i);
    started_q  <= run_i && (started_q || next_bit_i);

    if (checking_q[1]) begin
      zero_o        <= zero_o && word_q == '0;
      below_order_o <= {word_q, 1'b0} < {order_q, below_order_o};
    end else begin
      zero_o        <= 1'b1;
      below_order_o <= 1'b0;
    end

    if (!run_i) index_q <= {1'b0, top_bit_i};
    else if (next_bit_i) index_q <= index_q - 11'd1;

    if (!run_i) {last_bit_q, changed_o} <= '0;
    else if (next_bit_i) {last_bit_q, changed_o} <= {key_bit, key_bit ^ last_bit_q};
  end

endmodule
