// Done, error, abort and reset each wipe the core, within a bound. Bound into the real zecc_core.
//
// Every register and memory starts with any value, and the first cycle is a reset. After that the
// reset and the master do anything, legal or not.
//
// A goal_ is a promise; a lemma_ only makes the induction go through. A memory is watched at one
// address, which the solver picks, so the proof holds for every address.
module zecc_proof_wipe #(
  parameter bit Hardened     = 1'b0,
  parameter bit HasPrime     = 1'b0,
  parameter int CompactDigit = 0
) (
  input logic clk_i,
  input logic rst_ni,
  input logic start,
  input logic abort,
  input logic busy,
  input logic prepare,
  input logic run,
  input logic wipe,
  input logic done,
  input logic released,
  input logic finished,
  input logic clear_results,
  input logic [3:0] refusal,
  input logic [3:0] failure,
  input logic [3:0] error,
  input logic [4:0] sweep
);

  // The longest wipe, in cycles. The compact engine's has one for each digit of its 16 registers.
  localparam int Longest = CompactDigit != 0 ? 16384 / CompactDigit + 12 : HasPrime ? 62 : 22;
  localparam int Results = Hardened ? 3 : 2;

  logic live = 1'b0;
  logic [4:0] watch_q;
  logic [11:0] elapsed;  // of this wipe; a reset, or the first abort or error, starts it anew
  logic [1:0] failing_q, finishing_q;
  logic watched, fails, reset_q, abort_q, wipe_q, done_q, written_q, doomed_q;

  assign watched = live && watch_q < 5'(zecc_regs_pkg::SlotWords);
  assign fails   = (run && failure != '0) || (prepare && u_control.swept_q && refusal != '0);

  always_ff @(posedge clk_i) begin
    live        <= 1'b1;
    watch_q     <= watch_q;
    reset_q     <= !rst_ni;
    abort_q     <= abort;
    wipe_q      <= wipe;
    done_q      <= done;
    failing_q   <= rst_ni ? {failing_q[0], fails} : '0;
    finishing_q <= rst_ni ? {finishing_q[0], run && finished} : '0;
    written_q   <= !busy && (written_q || (u_window.write_i && u_window.to_secret_q != '0));
    doomed_q    <= !rst_ni || abort || failing_q[0] || (doomed_q && !start);
    elapsed     <= !rst_ni || !wipe || (!doomed_q && (abort || failing_q[0])) ? '0
                                                                              : elapsed + 12'd1;
  end

  always_comb if (!live) first_cycle_resets: assume (!rst_ni);

  // Every way out of a command leads through a whole wipe.
  always_comb begin
    if (live) begin
      goal_reset_wipes: assert (!reset_q || (wipe && elapsed == '0));
      goal_abort_wipes: assert (!abort_q || wipe || (wipe_q && !busy));
      goal_error_wipes: assert (!failing_q[1] || wipe);
      goal_end_wipes: assert (!finishing_q[1] || wipe);
      goal_done_after_wipe: assert (!done || (!busy && (done_q || wipe_q)));
      goal_wipe_is_bounded: assert (!wipe || elapsed < 12'(Longest));
      goal_released_by_success: assert (!released || (done && error == '0 && !doomed_q));

      lemma_phases: assert ({1'b0, busy} == 2'(prepare) + 2'(run) + 2'(wipe));
      lemma_write: assert (3'(u_axil.pending_q) + 3'(u_axil.write_o) + 3'(start) + 3'(abort) <= 1);
      lemma_decode: assert (!u_axil.write_o || u_window.to_secret_q == '0 ||
                            u_axil.write_addr_o[6:2] < 5'(zecc_regs_pkg::SlotWords));
      lemma_failed: assert (!u_control.failed_q || busy);
      lemma_start: assert (!start || !busy);
      lemma_active: assert (u_control.active_q ? busy : !busy || u_control.discard_q);
      lemma_discard: assert (busy ? u_control.discard_q == doomed_q && (wipe || !doomed_q)
                                  : !u_control.discard_q && released == !doomed_q);
      lemma_no_uops: assert (run || (wipe && elapsed == '0) || u_engines.uops_i == '0);
      lemma_error: assert (doomed_q || u_control.error_q == '0);
      lemma_sweep: assert (sweep <= 5'd20 && u_control.swept_q == (sweep == 5'd20));
      lemma_elapsed: assert (!wipe || 12'(sweep) == (elapsed < 12'd20 ? elapsed : 12'd20));
      lemma_ending: assert (!u_control.wiped_q || (wipe && u_control.swept_q));
    end
  end

  // The secret slots are zero from the end of a wipe until the bus writes one.
  logic [7*32-1:0] slots;
  logic [31:0] expected;
  logic swept, unwritten, mismatch_clear;

  assign slots[0+:96] = {
    u_scalar.memory[watch_q], u_scalar.high_memory[watch_q], expected
  };
  for (genvar i = 0; i < 4; i++) begin : g_slot
    assign slots[96+32*i+:32] = u_secrets.g_slot[i].memory[watch_q];
  end

  if (Hardened) begin : g_checksum
    assign expected = g_hardened.u_scalar_check.expected_q;
    assign mismatch_clear = {
      g_hardened.u_scalar_check.checksum_q,
      g_hardened.u_scalar_check.changed_q,
      g_hardened.u_scalar_check.mismatch_o
    } == '0;
  end else begin : g_no_checksum
    assign expected = '0;
    assign mismatch_clear = 1'b1;
  end

  assign swept     = 6'(sweep) >= 6'(watch_q) + 6'd2;
  assign unwritten = !busy && !written_q;

  always_comb begin
    if (watched) begin
      goal_slots_wiped: assert (!unwritten || slots == '0);
      lemma_slots: assert (!(wipe && swept) || slots == '0);
    end
    if (live && !reset_q && u_window.word_q >= 5'(zecc_regs_pkg::SlotWords)) begin
      goal_slots_end: assert (u_window.secret_strobes_o == '0 || u_window.data_q == '0);
    end
  end

  // So is each register that a secret has passed through. Bit n is wiped from cycle 2n + 2 on.
  logic [2:0] clean;

  assign clean[0] = {
    u_scalar.checking_q, u_scalar.word_q, u_scalar.last_bit_q, u_scalar.changed_o
  } == '0;
  assign clean[1] = !u_scalar.bit_q && u_scalar.zero_o && !u_scalar.below_order_o && mismatch_clear;
  assign clean[2] = !u_secrets.selected_q;

  always_comb if (live) goal_shell_wiped: assert (busy || &clean);

  for (genvar n = 0; n < 3; n++) begin : g_stage
    always_comb if (live && wipe && sweep >= 5'(2 * n + 2)) lemma_stage: assert (clean[n]);
  end

  // A result word holds what this command stored if it succeeded, and otherwise zero.
  for (genvar i = 0; i < Results; i++) begin : g_result
    logic [31:0] word;
    logic stored_q;

    assign word = u_window.g_result[i].memory[watch_q];

    always_ff @(posedge clk_i) begin
      stored_q <= !clear_results && (stored_q || (u_window.store_i &&
                  u_window.store_slot == 2'(i) && u_window.store_addr_i[4:0] == watch_q));
    end

    always_comb begin
      if (watched) begin
        goal_result_wiped: assert (busy || (released && stored_q) || word == '0);
        lemma_result: assert (word == '0 || (clear_results ? !swept : stored_q));
        lemma_stored: assert (!stored_q || (clear_results ? sweep == '0 : busy || released));
      end
    end
  end

  // A word passes the bus's registers in two cycles, and the load port shows only a wiped slot.
  logic [1:0] writing_q;
  logic loaded_watch_q;

  always_ff @(posedge clk_i) begin
    writing_q      <= {writing_q[0] || !live, rst_ni && u_axil.pending_q};
    loaded_watch_q <= u_secrets.load_addr_i[4:0] == watch_q && (unwritten || (wipe && swept));
  end

  always_comb begin
    if (live) begin
      goal_store_port_wiped: assert (busy || u_window.result_data_q == '0);
      goal_write_port_wiped: assert ((writing_q[0] || u_axil.write_data_o == '0) &&
                                     (writing_q[1] || u_window.data_q == '0));
    end
    if (watched && !reset_q && loaded_watch_q) goal_read_wiped: assert (u_secrets.word_q == '0);
  end

  // Each of the four ways out, taken with a key in the core.
  logic had_key_q, aborted_q, was_reset_q;

  always_ff @(posedge clk_i) begin
    had_key_q   <= live && busy && (had_key_q || (!wipe && u_scalar.word_q != '0));
    aborted_q   <= had_key_q && (aborted_q || (abort && run));
    was_reset_q <= had_key_q && (was_reset_q || (!rst_ni && run));
  end

  always_comb begin
    if (live && had_key_q && !busy) begin
      cover_done: cover (released);
      cover_error: cover (done && error != '0 && error != 4'(zecc_regs_pkg::ErrorAborted));
      cover_abort: cover (aborted_q && error == 4'(zecc_regs_pkg::ErrorAborted));
      cover_reset: cover (was_reset_q);
    end
  end

endmodule

bind zecc_core zecc_proof_wipe #(
  .Hardened    (Hardened),
  .HasPrime    (HasPrime),
  .CompactDigit(CompactDigit)
) u_proof_wipe (.*);
