// An idle core has nothing left in its prime engine, whether or not the last command used it.
// Part of zecc_proof_wipe.
module zecc_proof_wipe_prime #(
  parameter int Kind        = zecc_uop_pkg::PrimeKindDsp,
  parameter int Multipliers = 6,
  parameter int Limbs       = zecc_uop_pkg::WideLimbs
) (
  input logic                               clk_i,
  input logic                               wipe_i,
  input logic [zecc_uop_pkg::PrimeBits-1:0] word,
  input logic                               dirty_q,
  input logic                               wiping_q,
  input logic                               sweeping_q,
  input logic [                        5:0] sweep_q
);

  localparam int Half = zecc_uop_pkg::NarrowLimbs;
  localparam logic [5:0] Registers = 6'(zecc_uop_pkg::PrimeRegisters);

  logic live, quiet;
  logic [5:0] watch_q, progress;
  logic [2:0] age_q;  // cycles for which the engine has been wiping, or left alone since

  assign live     = u_proof_wipe.live;
  assign quiet    = word == '0 && (wiping_q || !dirty_q);
  assign progress = dirty_q || wiping_q ? sweep_q : '1;

  always_ff @(posedge clk_i) begin
    watch_q <= watch_q;
    age_q   <= live && quiet ? age_q + 3'(age_q != '1) : '0;
  end

  // Two rules for the microcode; zecc_tools.security.formal.microcode holds each real program to them.
  always_comb begin
    if (live && !dirty_q && word != '0) begin
      first_word_marks_the_engine: assume (
        word[zecc_uop_pkg::PrimeActive] ||
        (word[zecc_uop_pkg::PrimeStart] &&
         word[zecc_uop_pkg::PrimeTarget+:3] == 3'(zecc_uop_pkg::PrimeLoader)));
    end
    if (live) writes_name_a_register: assume (word[zecc_uop_pkg::PrimeWriteAddr+:6] < Registers);
  end

  logic [Multipliers-1:0] running, operands, digits;
  logic [Limbs-1:0] subtracting;
  logic modulus;

  for (genvar j = 0; j < Limbs; j++) begin : g_limb
    assign subtracting[j] = u_alu.g_limb[j].u_limb.subtract_q;
  end

  for (genvar i = 0; i < Multipliers; i++) begin : g_multiplier
    if (Kind == zecc_uop_pkg::PrimeKindDsp) begin : g_row
      logic [Half-1:0] columns, folds;

`define ZECC_HALF u_units.g_dsp.g_pair[i/2].u_pair.g_half[i%2]
      for (genvar j = 0; j < Half; j++) begin : g_cell
        assign columns[j] = {
          `ZECC_HALF.u_row.g_column[j].a_q, `ZECC_HALF.u_row.g_column[j].column_q
        } != '0;

        if (j < Half - 2 * (i % 2)) begin : g_fold
          assign folds[j] = `ZECC_HALF.u_row.g_column[j].g_tap.fold_q != '0;
        end else begin : g_no_fold
          assign folds[j] = 1'b0;
        end
      end

      assign running[i] = u_units.g_dsp.g_pair[i/2].u_pair.run_q[i%2];
      assign operands[i] = {
        columns, folds, `ZECC_HALF.low_q, `ZECC_HALF.u_digits.rest_q, `ZECC_HALF.u_digits.limb_q,
        `ZECC_HALF.u_digits.carry_q
      } != '0;
      assign digits[i] = {`ZECC_HALF.u_row.digit_q, `ZECC_HALF.u_row.quotient_q} != '0;
`undef ZECC_HALF
    end else begin : g_bits
`define ZECC_MUL u_units.g_logic.g_multiplier[i].u_multiplier
      assign running[i] = `ZECC_MUL.run_q;
      assign operands[i] = {
        `ZECC_MUL.a_q, `ZECC_MUL.product_o, `ZECC_MUL.u_digits.rest_q, `ZECC_MUL.u_digits.limb_q,
        `ZECC_MUL.u_digits.carry_q
      } != '0;
      assign digits[i] = {`ZECC_MUL.bits_q, `ZECC_MUL.sign_bit_q} != '0;
`undef ZECC_MUL
    end
  end

  if (Kind == zecc_uop_pkg::PrimeKindDsp) begin : g_in_rows
    assign modulus = 1'b0;
  end else begin : g_shared
    assign modulus = u_units.g_logic.half_q != '0;
  end

  // Bit n is wiped once the engine has been quiet for n cycles.
  logic [4:1] clean;

  assign clean[1] = {
    u_issue.hold_o, u_issue.busy_q, u_loader.running_q, u_loader.addr_o, u_storer.busy_q,
    u_storer.which_q, u_walker.in_use_o, u_walker.comb_q, u_walker.timer_q, u_walker.digit_q,
    u_walker.last_bit_q, u_walker.key_o, u_walker.point_o, u_conditions.flag_q,
    u_conditions.next_odd_q, u_conditions.odd_q, u_conditions.swap_o, u_conditions.zeta_q,
    u_conditions.error_o
  } == '0 && {
    u_alu.clear_x_q, u_alu.clear_y_q, u_alu.clear_excess_q, u_alu.clear_middle_excess_q,
    u_alu.clear_middle_y_q
  } == {5{sweeping_q}};
  assign clean[2] = {
    u_alu.x_o, u_alu.y_o, u_alu.subtract_q, u_loader.value_o, u_storer.store_o, u_storer.data_o,
    u_walker.word_q, running, zecc_prime.store_q, u_loader.write_q, u_units.starting_q
  } == '0;
  assign clean[3] = {
    operands, modulus, subtracting, u_walker.bit_q, zecc_prime.test_q, zecc_prime.error_q
  } == '0 && &u_conditions.zero_q && u_units.start_q == {Multipliers{u_units.wipe_q}};
  assign clean[4] = {digits, u_units.columns_q} == '0;

  for (genvar n = 1; n <= 4; n++) begin : g_stage
    always_comb if (live && age_q >= 3'(n)) lemma_stage: assert (clean[n]);
  end

  logic registers, first_register, read, scalar;

  assign registers = watch_q < Registers && {
    u_regfile.u_for_x.memory[9'(watch_q)], u_regfile.u_for_y.memory[9'(watch_q)]
  } != '0;
  assign first_register = {u_regfile.u_for_x.memory[0], u_regfile.u_for_y.memory[0]} != '0;
  assign read = {u_regfile.x_o, u_regfile.y_o} != '0;
  assign scalar = u_walker.memory[watch_q[4:0]] != '0;

  always_comb begin
    if (live) begin
      goal_prime_wiped: assert (u_proof_wipe.busy || (&clean && !(registers || read || scalar)));

      lemma_registers: assert (7'(progress) < 7'(watch_q) + 7'd2 || !registers);
      lemma_first: assert (progress < 6'd2 || !first_register);
      lemma_read: assert (progress < 6'd3 || !read);
      // The zeros come too late for word 0, which the sweep writes again.
      lemma_scalar: assert (progress <= {watch_q[4:0] == '0, watch_q[4:0]} || !scalar);
      lemma_used: assert (!dirty_q || wipe_i || u_proof_wipe.run);
      lemma_wiping: assert (!wiping_q || wipe_i);
      lemma_ending: assert (!u_control.wiped_q || !dirty_q);
      lemma_rested: assert (dirty_q || age_q == '1);
      lemma_zeros: assert (sweep_q == '0 || {u_alu.x_o, u_alu.y_o, u_storer.data_o} == '0);
      lemma_no_word: assert (word == '0 || (!sweeping_q && (u_proof_wipe.run ||
                             (wipe_i && u_proof_wipe.elapsed < 12'd2))));
      lemma_sweep: assert (!dirty_q || sweep_q == '0 ||
                           (wiping_q && sweeping_q && sweep_q < Registers &&
                            (age_q == '1 || 6'(age_q) >= sweep_q)));
      if (dirty_q && wipe_i) begin
        lemma_bound: assert (u_proof_wipe.elapsed <= 12'(sweep_q) + 12'd2 + 12'(wiping_q) +
                                                     12'(wiping_q && sweeping_q));
      end
    end
  end

  logic used_q;

  always_ff @(posedge clk_i) begin
    used_q <= live && (used_q || (u_proof_wipe.run && dirty_q && u_regfile.write_i));
  end

  always_comb if (live && used_q) cover_prime_used: cover (!u_proof_wipe.busy);

endmodule

bind zecc_prime zecc_proof_wipe_prime #(
  .Kind       (Kind),
  .Multipliers(Multipliers),
  .Limbs      (Limbs)
) u_proof_prime (.*);
