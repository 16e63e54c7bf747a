// An idle core has nothing left in its wide engine. Part of zecc_proof_wipe.
module zecc_proof_wipe_wide #(
  parameter int Multiplier = zecc_uop_pkg::MultiplierParallel,
  parameter int M0         = 233
) (
  input logic       clk_i,
  input logic       wipe_i,
  input logic [4:0] wipe_count_q
);

  localparam int Words = (M0 + 31) / 32;

  logic live, idle;
  logic [3:0] watch_q;
  logic [31:0] public_q;

  assign live = u_proof_wipe.live;
  assign idle = !u_proof_wipe.busy;

  always_ff @(posedge clk_i) begin
    watch_q  <= watch_q;
    public_q <= u_window.load_data_o;
  end

  logic [3:0] registers;
  logic [Words-1:0] loaded;
  logic first_factors, second_factors, products;  // the multiplier's are zero

  for (genvar i = 0; i < 4; i++) begin : g_port
    assign registers[i] = u_regfile.g_port[i].memory[{1'b0, watch_q}] != '0;
  end

  for (genvar i = 0; i < Words; i++) begin : g_word
    assign loaded[i] = u_operands.g_word[i].word_q != '0;
  end

  if (Multiplier == zecc_uop_pkg::MultiplierParallel) begin : g_karatsuba
    logic [80:0] a, b;
    logic [8:0] product;

`define ZECC_PART(i) g_split.g_part[i].u_part
`define ZECC_CUT(n) u_mul.g_parallel.u_mul.u_karatsuba.`ZECC_PART(n/3).`ZECC_PART(n%3)
    for (genvar n = 0; n < 9; n++) begin : g_cut
      assign product[n] = `ZECC_CUT(n).product_o != '0;

      for (genvar m = 0; m < 9; m++) begin : g_leaf
        assign a[9*n+m] = `ZECC_CUT(n).`ZECC_PART(m/3).`ZECC_PART(m%3).g_leaf.a_q != '0;
        assign b[9*n+m] = `ZECC_CUT(n).`ZECC_PART(m/3).`ZECC_PART(m%3).g_leaf.b_q != '0;
      end
    end
`undef ZECC_CUT
`undef ZECC_PART

    assign {first_factors, second_factors, products} = {a == '0, b == '0, product == '0};
  end else if (Multiplier == zecc_uop_pkg::MultiplierHybrid) begin : g_three_serial
    logic [2:0] sums;

`define ZECC_MUL u_mul.g_serial.g_hybrid.u_mul
    for (genvar i = 0; i < 3; i++) begin : g_sum
      assign sums[i] = {`ZECC_MUL.g_unit[i].sum_q, `ZECC_MUL.g_unit[i].part_q} != '0;
    end

    assign first_factors  = {`ZECC_MUL.a_low_q, `ZECC_MUL.a_high_q} == '0 && `ZECC_MUL.rest;
    assign second_factors = {`ZECC_MUL.b_low_q, `ZECC_MUL.b_high_q} == '0;
    assign products       = sums == '0 && !`ZECC_MUL.last;
`undef ZECC_MUL
  end else begin : g_one_serial
`define ZECC_MUL u_mul.g_serial.g_plain.u_mul
    assign first_factors  = `ZECC_MUL.a_q == '0 && `ZECC_MUL.rest;
    assign second_factors = `ZECC_MUL.b_q == '0;
    assign products       = {`ZECC_MUL.sum_q, `ZECC_MUL.product_o, `ZECC_MUL.last} == '0;
`undef ZECC_MUL
  end

  // Bit n is wiped from cycle n on.
  logic [7:2] clean;

  assign clean[2] = {
    u_operands.a0_q, u_operands.a1_q, u_operands.a_forward_q, u_operands.b0_q, u_operands.b1_q,
    u_operands.b_forward_q, u_operands.b_hold_q, zecc_wide.store_o, zecc_wide.store_data_o,
    zecc_wide.load_q, zecc_wide.multiply_q, u_checks.flag_o
  } == '0;
  assign clean[3] = {loaded, u_checks.top_word_q} == '0 && first_factors;
  assign clean[4] = second_factors && products;
  assign clean[5] = u_accumulator.value_q == '0;
  assign clean[6] = {u_checks.zero_q, u_checks.trace_q, u_checks.odd_q} == 3'b100;
  assign clean[7] = !u_checks.unreduced_q && u_checks.error_o == '0;

  for (genvar n = 2; n <= 7; n++) begin : g_stage
    always_comb if (live && wipe_i && wipe_count_q >= 5'(n)) lemma_stage: assert (clean[n]);
  end

  // The zeros come in time for register 5, so the sweep goes round to 4.
  logic swept;
  assign swept = wipe_count_q > {watch_q < 4'd5, watch_q};

  always_comb begin
    if (live) begin
      goal_wide_wiped: assert (!idle || (&clean && registers == '0));
      goal_load_port_wiped: assert (!idle || u_checks.word_q == public_q);

      if (wipe_i) begin
        lemma_count: assert (wipe_count_q <= 5'd20 && wipe_count_q >= u_proof_wipe.sweep);
        lemma_registers: assert (!(swept || u_control.wiped_q) || registers == '0);
      end
    end
  end

endmodule

bind zecc_wide zecc_proof_wipe_wide #(.Multiplier(Multiplier), .M0(M0)) u_proof_wide (.*);
