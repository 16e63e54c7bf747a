// The life of a command: check it, run it, wipe, report.
//
// PREPARE and WIPE each sweep once over the words of a slot. PREPARE checks the scalar and clears
// the last results. WIPE clears the scalar, and the results too unless the command succeeded.
// Every way out of a command, reset included, leads through WIPE, and DONE rises only after it.
module zecc_control (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        start_i,         // never while busy_o
  input  logic        abort_i,
  input  logic        ignored_write_i,
  input  logic [ 3:0] refusal_i,       // why the command cannot run; valid when PREPARE ends
  input  logic [ 3:0] engine_error_i,
  input  logic        finished_i,      // the microcode has ended and its errors have shown
  input  logic        engine_wiped_i,

  output logic        prepare_o,
  output logic        run_o,
  output logic        wipe_o,
  output logic        clear_results_o,
  output logic [ 4:0] sweep_o,

  output logic        busy_o,
  output logic        done_o,
  output logic        released_o,      // done, with no error
  output logic        ending_o,        // high in the cycle before done_o rises
  output logic        write_ignored_o,
  output logic        was_reset_o,
  output logic [ 3:0] error_o,
  output logic [31:0] cycles_o
);

  // The scalar's verdict comes three cycles after its last word.
  localparam logic [4:0] LastSweep = 5'(zecc_regs_pkg::SlotWords + 2);

  logic active_q;   // a command, not a bare wipe, is under way
  logic discard_q;  // this wipe takes the results too
  logic swept_q, wiped_q, failed_q, finished_q, stop, wipe_ends;
  logic [3:0] failure, failure_q, error_q;

  // Once everything is being wiped, a further abort has nothing to add, and must not delay it.
  assign stop      = (abort_i || failed_q) && !discard_q;
  assign wipe_ends = wiped_q && (!abort_i || discard_q);
  assign failure   = run_o ? engine_error_i : prepare_o && swept_q ? refusal_i : '0;

  assign ending_o        = wipe_ends && active_q;
  assign clear_results_o = prepare_o || discard_q;
  assign error_o         = done_o ? error_q : '0;

  always_ff @(posedge clk_i) begin
    failure_q  <= failure;
    failed_q   <= failure != '0;
    finished_q <= finished_i;
    wiped_q    <= rst_ni && wipe_o && swept_q && engine_wiped_i && !stop && !wiped_q;

    if (!rst_ni || stop) begin
      {busy_o, prepare_o, run_o, wipe_o, discard_q} <= 5'b10011;
    end else begin
      busy_o    <= busy_o ? !wipe_ends : start_i;
      prepare_o <= prepare_o ? !swept_q : start_i;
      run_o     <= run_o ? !finished_q : prepare_o && swept_q;
      wipe_o    <= wipe_o ? !wipe_ends : run_o && finished_q;
      // discard_q implies wipe_o. Were one of them upset, it would shut out every abort.
      discard_q <= discard_q && wipe_o && !wipe_ends;
    end

    if (!rst_ni || stop || !(prepare_o || wipe_o)) begin
      sweep_o <= '0;
      swept_q <= 1'b0;
    end else if (!swept_q) begin
      sweep_o <= sweep_o + 5'd1;
      swept_q <= sweep_o == LastSweep - 5'd1;
    end

    if (!rst_ni || (abort_i && !active_q)) begin
      active_q <= 1'b0;
      done_o   <= 1'b0;
    end else if (start_i) begin
      active_q <= 1'b1;
      done_o   <= 1'b0;
    end else if (ending_o) begin
      active_q <= 1'b0;
      done_o   <= 1'b1;
    end

    if (!rst_ni || abort_i || start_i) released_o <= 1'b0;
    else if (ending_o) released_o <= !discard_q;

    if (!rst_ni || start_i) error_q <= '0;
    else if (stop) error_q <= failed_q ? failure_q : 4'(zecc_regs_pkg::ErrorAborted);

    if (!rst_ni || start_i) cycles_o <= '0;
    else if (active_q) cycles_o <= cycles_o + 32'd1;

    if (!rst_ni || abort_i) write_ignored_o <= 1'b0;
    else if (ignored_write_i) write_ignored_o <= 1'b1;

    was_reset_o <= !rst_ni || (was_reset_o && !abort_i);
  end

endmodule
