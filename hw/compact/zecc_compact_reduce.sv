// Divides a stream of digits, most significant first, by a modulus that is set at run time.
//
// The bits at and above t^m are the quotient. For each lower term t^k of the modulus, they come
// back m-k bits later, which is that term's gap. Two equal gaps cancel, which is how a trinomial
// is set. Every gap must be at least four digits.
//
// Takes a digit in any cycle, and has its two parts out a cycle later. The remainder's digits
// flush the history, so one stream can follow another with no pause. clear_i must last for
// 1024/Digit + 4 cycles.
module zecc_compact_reduce #(
  parameter int Digit = 32
) (
  input  logic             clk_i,
  input  logic             rst_ni,
  input  logic             clear_i,
  input  logic [ 4*10-1:0] gaps_i,
  input  logic             valid_i,
  input  logic [Digit-1:0] digit_i,
  input  logic [Digit-1:0] high_i,       // which of its bits are at or above t^m
  output logic [Digit-1:0] quotient_o,
  output logic [Digit-1:0] remainder_o
);

  localparam int ShiftBits = $clog2(Digit);
  localparam int AddrBits = 10 - ShiftBits;

  logic [AddrBits-1:0] newest_q, ahead_q;  // ahead_q leads by the four steps of a tap's pipeline
  logic [4*Digit-1:0] taps;
  logic [Digit-1:0] sum;
  logic step;

  assign step = valid_i || clear_i;
  assign sum  = digit_i ^ taps[0+:Digit] ^ taps[Digit+:Digit] ^ taps[2*Digit+:Digit] ^
                taps[3*Digit+:Digit];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      newest_q <= '0;
      ahead_q  <= AddrBits'(4);
    end else if (step) begin
      newest_q <= newest_q + 1'b1;
      ahead_q  <= newest_q + AddrBits'(5);  // two counters, once upset, would stay apart
    end

    if (clear_i) begin
      quotient_o  <= '0;
      remainder_o <= '0;
    end else if (valid_i) begin
      quotient_o  <= sum & high_i;
      remainder_o <= sum & ~high_i;
    end
  end

  for (genvar tap = 0; tap < 4; tap++) begin : g_tap
    (* ram_style = "distributed" *) logic [Digit-1:0] history[2**AddrBits];
    logic [AddrBits-1:0] addr_q;
    logic [Digit-1:0] newer_q, shifted, shifted_q;
    logic [Digit-2:0] older_q;
    logic [9:0] gap;

    assign gap = gaps_i[10*tap+:10];

    zecc_funnel #(.Digit(Digit)) u_funnel (
      .offset_i(gap[ShiftBits-1:0]),
      .value_i ({older_q, newer_q}),
      .value_o (shifted)
    );

    always_ff @(posedge clk_i) begin
      history[newest_q] <= quotient_o;
      if (step) begin
        addr_q    <= ahead_q - gap[9:ShiftBits];
        newer_q   <= history[addr_q];
        older_q   <= newer_q[Digit-2:0];
        shifted_q <= shifted;
      end
    end

    assign taps[Digit*tap+:Digit] = shifted_q;
  end

endmodule
