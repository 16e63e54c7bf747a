// The shell and the engines, wired together. Each profile's generated module sets the parameters.
module zecc_core #(
  parameter logic [127:0] Name     = '0,  // as PROFILE reports it
  parameter int           ClockKhz = 0,

  // See zecc_programs.
  parameter logic [               127:0] Image       = '0,
  parameter int                          SegmentBits = 8,
  parameter int                          LineBits    = 10,
  parameter int                          UopBits     = zecc_uop_pkg::WideBits,
  parameter int                          CurveBits   = 1,
  parameter logic [(256<<CurveBits)-1:0] Entries     = '0,
  parameter logic [ (16<<CurveBits)-1:0] OrderInfo   = '0,

  parameter logic [4*256-1:0] Orders = '0,

  // What LIMITS and ENGINE report, 8 entries each.
  parameter int              FieldBits     = 0,
  parameter logic [ 8*8-1:0] EngineKinds   = '0,
  parameter logic [8*32-1:0] EngineCurves  = '0,
  parameter logic [8*32-1:0] EngineOpcodes = '0,

  parameter bit Hardened = 1'b0,  // it has HARDENED_MUL

  // See zecc_engines.
  parameter int                   HasWide        = 0,
  parameter int                   WideMultiplier = 0,
  parameter int                   WideMaxShift   = 2,
  parameter int                   WideM0         = 233,
  parameter logic [        127:0] WideTail0      = '0,
  parameter logic [   WideM0-1:0] WideTrace0     = '0,
  parameter int                   WideM1         = 163,
  parameter logic [        127:0] WideTail1      = '0,
  parameter logic [   WideM0-1:0] WideTrace1     = '0,
  parameter logic [16*WideM0-1:0] WideConstants  = '0,
  parameter int                   CompactDigit   = 0,

  parameter int PrimeMultipliers = 0,
  parameter int PrimeKind        = zecc_uop_pkg::PrimeKindDsp,
  parameter int PrimeLimbs       = zecc_uop_pkg::WideLimbs,
  parameter int PrimeMaxBits     = zecc_uop_pkg::WideModulusBits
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

  localparam bit HasPrime = PrimeMultipliers != 0;

  if (Hardened && !HasPrime) begin : g_check
    zecc_error_hardened_mode_needs_the_prime_engine u_stop ();
  end

  // Registers.
  logic [31:0] regs_data, window_data, cycles;
  logic [39:0] gaps;
  logic [9:0] degree, loaded_top_bit, prime_field_bits, prime_scalar_bits, blinded_bits;
  logic [7:0] opcode, curve, loaded_curve, loaded_prime_curve;
  logic [5:0] digits, order_digits;
  logic [4:0] order_words;
  logic [3:0] error, table_page;
  logic [2:0] engine;
  logic [1:0] form, cofactor_bits;
  logic start, abort, busy, done, released, ending, write_ignored, was_reset;
  logic irq_enable, irq_pending, ignored_command, ignored_operand;
  logic curve_changed, prime_changed;

  zecc_regs u_regs (
    .clk_i,
    .rst_ni,
    .write_i,
    .write_addr_i,
    .write_data_i,
    .write_strobe_i,
    .read_addr_i,
    .read_data_o            (regs_data),
    .lock_i                 (busy),  // writes are far enough apart for it to lag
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
    .irq_status_done_clear_i(start || abort),
    .loaded_curve_o         (loaded_curve),
    .loaded_curve_clear_i   (curve_changed),
    .curve_shape_degree_o   (degree),
    .curve_shape_top_bit_o  (loaded_top_bit),
    .curve_gaps0_first_o    (gaps[9:0]),
    .curve_gaps0_second_o   (gaps[19:10]),
    .curve_gaps1_first_o    (gaps[29:20]),
    .curve_gaps1_second_o   (gaps[39:30]),

    .prime_loaded_curve_o       (loaded_prime_curve),
    .prime_loaded_curve_clear_i (!HasPrime || prime_changed),
    .prime_lengths_field_bits_o (prime_field_bits),
    .prime_lengths_scalar_bits_o(prime_scalar_bits),
    .prime_shape_form_o         (form),
    .prime_shape_cofactor_bits_o(cofactor_bits),
    .prime_shape_digits_o       (digits),
    .prime_shape_table_o        (table_page),
    .prime_order_shape_words_o  (order_words),
    .prime_order_shape_digits_o (order_digits),
    .blinded_bits_o             (blinded_bits)
  );

  assign read_data_o = regs_data | window_data;

  always_ff @(posedge clk_i) irq_o <= rst_ni && irq_enable && irq_pending;

  logic [43:0] prime_rounds;
  logic [9:0] field_top_bit, scalar_top_bit;
  logic prime_fits, narrow, montgomery;

  assign montgomery = form == 2'(zecc_regs_pkg::FormMontgomery);

  zecc_prime_shape #(.MaxBits(PrimeMaxBits)) u_shape (
    .clk_i,
    .field_bits_i    (prime_field_bits),
    .scalar_bits_i   (prime_scalar_bits),
    .fits_o          (prime_fits),
    .narrow_o        (narrow),
    .field_top_bit_o (field_top_bit),
    .scalar_top_bit_o(scalar_top_bit),
    .rounds_o        (prime_rounds)
  );

  // Control.
  logic prepare, run, wipe, clear_results, finished, engine_wiped;
  logic compact, prime, not_loaded_q, too_wide_q, has_curve, has_opcode;
  logic checks_scalar, scalar_zero, scalar_below_order, hardened, too_short, wrong_bits;
  logic [3:0] refusal, engine_error, failure;
  logic [4:0] sweep;

  always_ff @(posedge clk_i) begin
    not_loaded_q <= (compact && curve != loaded_curve) || (prime && curve != loaded_prime_curve);
    too_wide_q   <= prime && !prime_fits;
  end

  assign refusal = !has_curve ? 4'(zecc_regs_pkg::ErrorCurve) :
                   not_loaded_q ? 4'(zecc_regs_pkg::ErrorCurveNotLoaded) :
                   too_wide_q ? 4'(zecc_regs_pkg::ErrorCurve) :
                   !has_opcode ? 4'(zecc_regs_pkg::ErrorOpcode) :
                   too_short ? 4'(zecc_regs_pkg::ErrorNotBlinded) :
                   checks_scalar && scalar_zero ? 4'(zecc_regs_pkg::ErrorScalarZero) :
                   checks_scalar && !scalar_below_order ? 4'(zecc_regs_pkg::ErrorScalarRange) : '0;
  assign failure = finished && wrong_bits ? 4'(zecc_regs_pkg::ErrorResultCheck) : engine_error;

  zecc_control u_control (
    .clk_i,
    .rst_ni,
    .start_i        (start),
    .abort_i        (abort),
    .ignored_write_i(ignored_command || ignored_operand),
    .refusal_i      (refusal),
    .engine_error_i (failure),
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
  logic [31:0] load_data, secret_data, store_data, operand_data;
  logic [10:0] load_addr, blinding_rounds;
  logic [9:0] built_in_top_bit, curve_top_bit, top_bit;
  logic [6:0] store_addr;
  logic [5:0] order_slot;
  logic [4:0] operand_word;
  logic [7:0] nonce_strobes;
  logic [3:0] scalar_strobe, mask_strobe, high_strobe, check_strobe;
  logic [1:0] rounds_strobe;
  logic store, key_changed, next_key_bit, own_scalar;

  zecc_window #(.Orders(Orders), .HasPrime(HasPrime), .Hardened(Hardened)) u_window (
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
    .curve_changed_o(curve_changed),
    .prime_changed_o(prime_changed),
    .rounds_strobe_o(rounds_strobe),
    .word_o         (operand_word),
    .data_o         (operand_data),
    .load_addr_i    (prepare ? {order_slot, sweep} : load_addr),
    .load_data_o    (load_data),
    .store_i        (store),
    .store_addr_i   (store_addr),
    .store_data_i   (store_data),

    .secret_strobes_o({check_strobe, high_strobe, mask_strobe, nonce_strobes, scalar_strobe})
  );

  zecc_secrets #(.HasMask(Hardened)) u_secrets (
    .clk_i,
    .write_strobes_i({mask_strobe, nonce_strobes, scalar_strobe}),
    .write_word_i   (operand_word),
    .write_data_i   (operand_data),
    .load_addr_i    (load_addr),
    .short_mask_i   (hardened && !prime),
    .public_data_i  (load_data),
    .load_data_o    (secret_data)
  );

  assign curve_top_bit = prime ? scalar_top_bit : compact ? loaded_top_bit : built_in_top_bit;

  if (Hardened) begin : g_hardened
    zecc_blinding u_blinding (
      .clk_i,
      .opcode_i       (opcode),
      .bits_i         (blinded_bits),
      .curve_top_bit_i(curve_top_bit),
      .peeled_i       (prime),
      .hardened_o     (hardened),
      .too_short_o    (too_short),
      .top_bit_o      (top_bit),
      .rounds_o       (blinding_rounds)
    );

    zecc_scalar_check u_scalar_check (
      .clk_i,
      .write_strobe_i(check_strobe),
      .write_data_i  (operand_data),
      .hardened_i    (hardened),
      .run_i         (run),
      .next_bit_i    (next_key_bit),
      .changed_i     (key_changed),
      .bypassed_i    (prime && own_scalar),
      .mismatch_o    (wrong_bits)
    );
  end else begin : g_plain
    logic unused_if_plain;
    assign unused_if_plain = ^{blinded_bits, check_strobe, own_scalar};
    assign {hardened, too_short, wrong_bits, blinding_rounds} = '0;
    assign top_bit = curve_top_bit;
  end

  zecc_scalar u_scalar (
    .clk_i,
    .write_strobe_i(scalar_strobe),
    .high_strobe_i (high_strobe),
    .write_word_i  (operand_word),
    .write_data_i  (operand_data),
    .check_i       (prepare),
    .sweep_i       (sweep),
    .order_word_i  (load_data),
    .zero_o        (scalar_zero),
    .below_order_o (scalar_below_order),
    .run_i         (run),
    .blinded_i     (hardened),
    .top_bit_i     (top_bit),
    .clamp_i       (prime && montgomery && !hardened),
    .low_zeros_i   (cofactor_bits),
    .next_bit_i    (next_key_bit),
    .changed_o     (key_changed)
  );

  logic [3*UopBits-1:0] uops;
  logic new_uop, tick, will_hold;

  zecc_microcode #(
    .Image      (Image),
    .SegmentBits(SegmentBits),
    .LineBits   (LineBits),
    .UopBits    (UopBits),
    .HasWide    (HasWide),
    .HasCompact (CompactDigit != 0 ? 1 : 0),
    .HasPrime   (HasPrime ? 1 : 0),
    .Curves     (EngineCurves[31:0]),
    .Opcodes    (EngineOpcodes[31:0]),
    .CurveBits  (CurveBits),
    .Entries    (Entries),
    .OrderInfo  (OrderInfo),
    .Hardened   (Hardened)
  ) u_microcode (
    .clk_i,
    .engine_i       (engine),
    .curve_i        (curve),
    .opcode_i       (opcode),
    .variant_i      ({form, narrow, table_page != '0}),
    .compact_o      (compact),
    .prime_o        (prime),
    .has_curve_o    (has_curve),
    .has_opcode_o   (has_opcode),
    .checks_scalar_o(checks_scalar),
    .order_slot_o   (order_slot),
    .top_bit_o      (built_in_top_bit),
    .rounds_strobe_i(rounds_strobe),
    .rounds_word_i  (operand_word),
    .rounds_data_i  (operand_data[10:0]),
    .prime_rounds_i (prime_rounds),
    .run_i          (run),
    .tick_i         (tick),
    .will_hold_i    (will_hold),
    .uops_o         (uops),
    .new_uop_o      (new_uop),
    .finished_o     (finished),

    .blinding_rounds_i(blinding_rounds)
  );

  zecc_engines #(
    .UopBits       (UopBits),
    .HasWide       (HasWide),
    .WideMultiplier(WideMultiplier),
    .WideMaxShift  (WideMaxShift),
    .WideM0        (WideM0),
    .WideTail0     (WideTail0),
    .WideTrace0    (WideTrace0),
    .WideM1        (WideM1),
    .WideTail1     (WideTail1),
    .WideTrace1    (WideTrace1),
    .WideConstants (WideConstants),
    .CompactDigit  (CompactDigit),

    .PrimeMultipliers(PrimeMultipliers),
    .PrimeKind       (PrimeKind),
    .PrimeLimbs      (PrimeLimbs)
  ) u_engines (
    .clk_i,
    .rst_ni,
    .busy_i          (busy),
    .compact_i       (compact),
    .prime_i         (prime),
    .uops_i          (uops),
    .new_uop_i       (new_uop),
    .tick_o          (tick),
    .will_hold_o     (will_hold),
    .error_o         (engine_error),
    .wipe_i          (wipe),
    .wiped_o         (engine_wiped),
    .degree_i        (degree),
    .gaps_i          (gaps),
    .narrow_i        (narrow),
    .top_bit_i       (field_top_bit),
    .digits_i        (digits),
    .trim_i          (montgomery),
    .scalar_top_bit_i(scalar_top_bit),
    .order_words_i   (order_words),
    .order_digits_i  (order_digits),
    .table_i         (table_page),
    .key_changed_i   (key_changed),
    .next_key_bit_o  (next_key_bit),
    .own_scalar_o    (own_scalar),
    .load_addr_o     (load_addr),
    .load_data_i     (Hardened ? secret_data : load_data),
    .prime_data_i    (secret_data),
    .store_o         (store),
    .store_addr_o    (store_addr),
    .store_data_o    (store_data)
  );

endmodule
