// The shell and the engines, wired together. zecc_profile sets the parameters.
module zecc_core #(
  parameter logic [127:0] Name     = '0,  // as PROFILE reports it
  parameter int           ClockKhz = 0,

  // Which programs, and the size of their memories.
  parameter int Image       = 0,
  parameter int SegmentBits = 8,
  parameter int LineBits    = 10,

  parameter logic [4*256-1:0] Orders = '0,

  // What LIMITS and ENGINE report, 8 entries each.
  parameter int              FieldBits     = 0,
  parameter logic [ 8*8-1:0] EngineKinds   = '0,
  parameter logic [8*32-1:0] EngineCurves  = '0,
  parameter logic [8*32-1:0] EngineOpcodes = '0,

  // The wide binary engine.
  parameter int                   WideM0        = 233,
  parameter logic [        127:0] WideTail0     = '0,
  parameter logic [   WideM0-1:0] WideTrace0    = '0,
  parameter int                   WideM1        = 163,
  parameter logic [        127:0] WideTail1     = '0,
  parameter logic [   WideM0-1:0] WideTrace1    = '0,
  parameter logic [16*WideM0-1:0] WideConstants = '0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        write_i,
  input  logic [15:2] write_addr_i,
  input  logic [31:0] write_data_i,
  input  logic [ 3:0] write_strobe_i,
  input  logic [15:2] read_addr_i,
  output logic [31:0] read_data_o,
  output logic        irq_o
);

  localparam int UopBits = zecc_uop_pkg::UopBits;
  localparam int RoundBits = zecc_uop_pkg::RoundBits;
  localparam int RepeatBits = zecc_uop_pkg::RepeatBits;

  // Registers.
  logic [31:0] regs_data, window_data, cycles;
  logic [7:0] opcode, curve;
  logic [3:0] error;
  logic [2:0] engine;
  logic start, abort, busy, done, released, ending, write_ignored, was_reset;
  logic irq_enable, irq_pending, ignored_command, ignored_operand;

  zecc_regs u_regs (
    .clk_i,
    .rst_ni,
    .write_i,
    .write_addr_i,
    .write_data_i,
    .write_strobe_i,
    .read_addr_i,
    .read_data_o            (regs_data),
    .lock_i                 (busy),
    .locked_write_o         (ignored_command),
    .limits_field_bits_i    (16'(FieldBits)),
    .clock_khz_i            (32'(ClockKhz)),
    .profile_text_i         (Name),
    .engine_info_kind_i     (EngineKinds),
    .engine_curves_mask_i   (EngineCurves),
    .engine_opcodes_mask_i  (EngineOpcodes),
    .command_opcode_o       (opcode),
    .command_curve_o        (curve),
    .command_engine_o       (engine),
    .command_start_o        (start),
    .control_abort_o        (abort),
    .status_busy_i          (busy),
    .status_done_i          (done),
    .status_write_ignored_i (write_ignored),
    .status_was_reset_i     (was_reset),
    .status_error_i         (8'(error)),
    .cycles_count_i         (cycles),
    .irq_enable_done_o      (irq_enable),
    .irq_status_done_o      (irq_pending),
    .irq_status_done_set_i  (ending),
    .irq_status_done_clear_i(start || abort)
  );

  assign read_data_o = regs_data | window_data;

  always_ff @(posedge clk_i) irq_o <= rst_ni && irq_enable && irq_pending;

  // Control.
  logic prepare, run, wipe, clear_results, finished, engine_wiped;
  logic has_curve, has_opcode, uses_scalar, scalar_zero, scalar_below_order;
  logic [3:0] refusal, engine_error;
  logic [4:0] sweep;

  assign refusal = !has_curve ? 4'(zecc_regs_pkg::ErrorCurve) :
                   !has_opcode ? 4'(zecc_regs_pkg::ErrorOpcode) :
                   uses_scalar && scalar_zero ? 4'(zecc_regs_pkg::ErrorScalarZero) :
                   uses_scalar && !scalar_below_order ? 4'(zecc_regs_pkg::ErrorScalarRange) : '0;

  zecc_control u_control (
    .clk_i,
    .rst_ni,
    .start_i        (start),
    .abort_i        (abort),
    .ignored_write_i(ignored_command || ignored_operand),
    .refusal_i      (refusal),
    .engine_error_i (engine_error),
    .finished_i     (finished),
    .engine_wiped_i (engine_wiped),
    .prepare_o      (prepare),
    .run_o          (run),
    .wipe_o         (wipe),
    .clear_results_o(clear_results),
    .sweep_o        (sweep),
    .busy_o         (busy),
    .done_o         (done),
    .released_o     (released),
    .ending_o       (ending),
    .write_ignored_o(write_ignored),
    .was_reset_o    (was_reset),
    .error_o        (error),
    .cycles_o       (cycles)
  );

  // Operands.
  logic [31:0] load_data, store_data, scalar_data;
  logic [9:0] top_bit;
  logic [5:0] load_addr, store_addr;
  logic [4:0] scalar_word;
  logic [3:0] scalar_strobe, order_slot;
  logic store, key_bit, next_key_bit;

  zecc_window #(.Orders(Orders)) u_window (
    .clk_i,
    .busy_i         (busy),
    .released_i     (released),
    .wipe_i         (wipe),
    .clear_results_i(clear_results),
    .sweep_i        (sweep),
    .write_i,
    .write_addr_i,
    .write_data_i,
    .write_strobe_i,
    .read_addr_i,
    .read_data_o    (window_data),
    .ignored_write_o(ignored_operand),
    .scalar_strobe_o(scalar_strobe),
    .scalar_word_o  (scalar_word),
    .scalar_data_o  (scalar_data),
    .load_addr_i    (prepare ? {order_slot, sweep} : {3'd0, load_addr}),
    .load_data_o    (load_data),
    .store_i        (store),
    .store_addr_i   (store_addr),
    .store_data_i   (store_data)
  );

  zecc_scalar u_scalar (
    .clk_i,
    .write_strobe_i(scalar_strobe),
    .write_word_i  (scalar_word),
    .write_data_i  (scalar_data),
    .check_i       (prepare),
    .sweep_i       (sweep),
    .order_word_i  (load_data),
    .zero_o        (scalar_zero),
    .below_order_o (scalar_below_order),
    .run_i         (run),
    .top_bit_i     (top_bit),
    .next_bit_i    (next_key_bit),
    .bit_o         (key_bit)
  );

  // Microcode.
  logic [SegmentBits-1:0] entry, segment_addr;
  logic [LineBits-1:0] segment_first, segment_turn, line_addr;
  logic [RoundBits:0] segment_rounds;
  logic [RepeatBits:0] line_cycles;
  logic [UopBits-1:0] line_uop, uop;
  logic segment_enable, segment_single, segment_ends, line_enable;

  zecc_programs #(.Image(Image), .SegmentBits(SegmentBits), .LineBits(LineBits)) u_programs (
    .clk_i,
    .engine_i        (engine),
    .curve_i         (curve),
    .opcode_i        (opcode),
    .has_curve_o     (has_curve),
    .has_opcode_o    (has_opcode),
    .uses_scalar_o   (uses_scalar),
    .entry_o         (entry),
    .top_bit_o       (top_bit),
    .order_slot_o    (order_slot),
    .segment_enable_i(segment_enable),
    .segment_addr_i  (segment_addr),
    .segment_o       ({segment_ends, segment_rounds, segment_single, segment_turn, segment_first}),
    .line_enable_i   (line_enable),
    .line_addr_i     (line_addr),
    .line_o          ({line_cycles, line_uop})
  );

  zecc_sequencer #(
    .SegmentBits(SegmentBits),
    .LineBits   (LineBits),
    .RoundBits  (RoundBits),
    .RepeatBits (RepeatBits),
    .UopBits    (UopBits)
  ) u_sequencer (
    .clk_i,
    .run_i           (run),
    .entry_i         (entry),
    .uop_o           (uop),
    .finished_o      (finished),
    .segment_enable_o(segment_enable),
    .segment_addr_o  (segment_addr),
    .segment_first_i (segment_first),
    .segment_turn_i  (segment_turn),
    .segment_single_i(segment_single),
    .segment_rounds_i(segment_rounds),
    .segment_ends_i  (segment_ends),
    .line_enable_o   (line_enable),
    .line_addr_o     (line_addr),
    .line_uop_i      (line_uop),
    .line_cycles_i   (line_cycles)
  );

  // Engines.
  zecc_wide #(
    .M0       (WideM0),
    .Tail0    (WideTail0),
    .Trace0   (WideTrace0),
    .M1       (WideM1),
    .Tail1    (WideTail1),
    .Trace1   (WideTrace1),
    .Constants(WideConstants)
  ) u_wide (
    .clk_i,
    .rst_ni,
    .uop_i         (uop),
    .error_o       (engine_error),
    .wipe_i        (wipe),
    .wiped_o       (engine_wiped),
    .key_bit_i     (key_bit),
    .next_key_bit_o(next_key_bit),
    .load_addr_o   (load_addr),
    .load_data_i   (load_data),
    .store_o       (store),
    .store_addr_o  (store_addr),
    .store_data_o  (store_data)
  );

endmodule
