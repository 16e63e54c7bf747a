// An idle core has nothing left in its compact engine, whether or not the last command used it.
// Part of zecc_proof_wipe.
module zecc_proof_wipe_compact #(
  parameter int Digit    = 32,
  parameter int PairBits = 4
) (
  input logic                clk_i,
  input logic                wipe_i,
  input logic                wiped_o,
  input logic                clear_q,
  input logic [PairBits+5:0] wipe_count_q
);

  localparam int Digits = 2 ** (PairBits + 5);
  localparam int History = 1024 / Digit;
  localparam int HistoryBits = $clog2(History);

  logic live;
  logic [PairBits+4:0] watch_q;
  int age;  // of the wipe, until the engine next starts

  assign live = u_proof_wipe.live;
  assign age  = wiped_o ? Digits + 9 : clear_q ? int'(wipe_count_q) : 0;

  always_ff @(posedge clk_i) watch_q <= watch_q;

  // The zeros come too late for the first digit, which the sweep writes again at its end.
  function automatic logic swept(input int cycles, input logic [PairBits+4:0] digit);
    swept = cycles > (digit == '0 ? Digits : int'(digit));
  endfunction

  function automatic logic forgotten(input int cycles, input logic [HistoryBits-1:0] steps_ago);
    forgotten = cycles > int'(steps_ago) + 1;
  endfunction

  logic [Digit-1:0] digit, half;
  logic [2*Digit-1:0] pair;
  logic [3:0] history, newer, older, shifted;

  assign digit = u_regfile.digits[watch_q];
  assign pair  = u_regfile.pairs[watch_q[PairBits+4:1]];
  assign half  = watch_q[0] ? pair[Digit+:Digit] : pair[0+:Digit];

  for (genvar i = 0; i < 4; i++) begin : g_tap
    assign history[i] = u_reduce.g_tap[i].history[watch_q[HistoryBits-1:0]] != '0;
    assign newer[i]   = u_reduce.g_tap[i].newer_q != '0;
    assign older[i]   = u_reduce.g_tap[i].older_q != '0;
    assign shifted[i] = u_reduce.g_tap[i].shifted_q != '0;
  end

  // The lemmas on the memories hold at every address, so also at those that were last read. This
  // looks a cycle back, at what has been proved already, and so excludes no behaviour.
  logic all_swept_q, all_forgotten_q;

  always_ff @(posedge clk_i) begin
    all_swept_q     <= live && age > Digits;
    all_forgotten_q <= live && age > History && u_reduce.step;
  end

  always_comb begin
    if (live && all_swept_q) implied_reads: assume ({u_regfile.x_o, u_regfile.y_o} == '0);
    if (live && all_forgotten_q) implied_taps: assume (newer == '0);
  end

  logic factors, products;

  if (Digit > 16) begin : g_karatsuba
    logic [2:0] leaves;

    for (genvar i = 0; i < 3; i++) begin : g_leaf
      assign leaves[i] = {
        u_columns.u_low.g_split.g_part[i].u_part.g_leaf.a_q,
        u_columns.u_low.g_split.g_part[i].u_part.g_leaf.b_q,
        u_columns.u_high.g_split.g_part[i].u_part.g_leaf.a_q,
        u_columns.u_high.g_split.g_part[i].u_part.g_leaf.b_q
      } != '0;
    end

    assign factors = leaves == '0;
  end else begin : g_schoolbook
    assign factors = {
      u_columns.u_low.g_leaf.a_q, u_columns.u_low.g_leaf.b_q,
      u_columns.u_high.g_leaf.a_q, u_columns.u_high.g_leaf.b_q
    } == '0;
  end

  assign products = {u_columns.low, u_columns.high} == '0;

  // Bit n is wiped from cycle Stages[n] on.
  localparam int Stages[10] = '{
    1, 3, 4, 5, History + 2, History + 3, History + 4, Digits + 2, Digits + 3, Digits + 4
  };
  logic [9:0] clean;

  assign clean[0] = {
    u_scan.running_q, zecc_compact.last, zecc_compact.is_final, u_columns.column_q,
    u_reduce.quotient_o, u_reduce.remainder_o
  } == '0;
  assign clean[1] = {
    u_scan.last_o, u_scan.final_o, u_scan.term_o, zecc_compact.take1, zecc_compact.store_o,
    zecc_compact.store_data_o, zecc_compact.odd6, zecc_compact.unreduced6, u_verdict.flag_o,
    zecc_compact.final6
  } == '0 && zecc_compact.zero6;
  assign clean[2] = {
    u_columns.x_q, u_columns.y_low_q, u_columns.y_high_q, u_columns.loaded_q, u_verdict.error_o
  } == '0;
  assign clean[3] = u_columns.linear_q == '0;
  assign clean[4] = newer == '0;
  assign clean[5] = older == '0;
  assign clean[6] = shifted == '0;
  assign clean[7] = {u_regfile.x_o, u_regfile.y_o} == '0;
  assign clean[8] = factors;
  assign clean[9] = products;

  for (genvar n = 0; n < 10; n++) begin : g_stage
    always_comb if (live && age >= Stages[n]) lemma_stage: assert (clean[n]);
  end

  always_comb begin
    if (live) begin
      goal_compact_wiped: assert (u_proof_wipe.busy || (&clean && {digit, half, history} == '0));

      lemma_registers: assert (!swept(age, watch_q) || {digit, half} == '0);
      lemma_history:
        assert (!forgotten(age, u_reduce.newest_q + ~watch_q[HistoryBits-1:0]) || history == '0);
      lemma_used: assert (wiped_o || wipe_i || u_proof_wipe.run);
      lemma_clear: assert (!clear_q || wipe_i);
      lemma_ending: assert (!u_control.wiped_q || wiped_o);
      lemma_count: assert (wiped_o || (clear_q ? age <= Digits + 8 : wipe_count_q == '0));
      lemma_bound: assert (wiped_o || !wipe_i || int'(u_proof_wipe.elapsed) <= age + int'(clear_q));
    end
  end

  logic used_q;

  always_ff @(posedge clk_i) used_q <= live && (used_q || (u_proof_wipe.run && !wiped_o));

  always_comb if (live && used_q) cover_compact_used: cover (!u_proof_wipe.busy);

endmodule

bind zecc_compact zecc_proof_wipe_compact #(
  .Digit   (Digit),
  .PairBits(PairBits)
) u_proof_compact (.*);
