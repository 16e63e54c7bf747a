// The registers of hw/zecc.rdl, whose addresses and bit positions come through zecc_regs_pkg.
//
// A read takes one cycle and has no effect; other addresses read zero. A write's address, and
// lock_i, count in the cycle before write_i.
module zecc_regs (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        write_i,
  input  logic [15:2] write_addr_i,
  input  logic [31:0] write_data_i,
  input  logic [ 3:0] write_strobe_i,
  input  logic [15:2] read_addr_i,
  output logic [31:0] read_data_o,
  input  logic        lock_i,          // the registers that a command depends on ignore writes
  output logic        locked_write_o,  // one of them has done so

  // One port for each field, named after it.
  input  logic [ 15:0] limits_field_bits_i,
  input  logic [ 31:0] clock_khz_i,
  input  logic [127:0] profile_text_i,
  input  logic [ 63:0] engine_info_kind_i,
  input  logic [255:0] engine_curves_mask_i,
  input  logic [255:0] engine_opcodes_mask_i,
  input  logic         status_busy_i, status_done_i, status_write_ignored_i, status_was_reset_i,
  input  logic [  7:0] status_error_i,
  input  logic [ 31:0] cycles_count_i,
  output logic [  7:0] command_opcode_o, command_curve_o,
  output logic [  2:0] command_engine_o,
  output logic         command_start_o, control_abort_o,  // high for one cycle
  output logic         irq_enable_done_o, irq_status_done_o,
  output logic [  7:0] loaded_curve_o, prime_loaded_curve_o,
  output logic [  9:0] blinded_bits_o,
  output logic [  9:0] curve_shape_degree_o, curve_shape_top_bit_o,
  output logic [  9:0] curve_gaps0_first_o, curve_gaps0_second_o,
  output logic [  9:0] curve_gaps1_first_o, curve_gaps1_second_o,
  output logic [  9:0] prime_lengths_field_bits_o, prime_lengths_scalar_bits_o,
  output logic [  1:0] prime_shape_form_o, prime_shape_cofactor_bits_o,
  output logic [  5:0] prime_shape_digits_o, prime_order_shape_digits_o,
  output logic [  3:0] prime_shape_table_o,
  output logic [  4:0] prime_order_shape_words_o,

  // These win over a write in the same cycle, and a set wins over a clear.
  input  logic irq_status_done_set_i, irq_status_done_clear_i,
  input  logic loaded_curve_clear_i, prime_loaded_curve_clear_i
);

  localparam int Registers = zecc_regs_pkg::Registers;
  localparam logic [Registers-1:0] Lockable = zecc_regs_pkg::RegisterLockable;

  // Both addresses are decoded a cycle ahead, to one bit for each register.
  logic [Registers-1:0] write_hits, reading_q, writing_q;
  logic locked_q;

  for (genvar i = 0; i < Registers; i++) begin : g_decode
    localparam logic [15:2] Address = zecc_regs_pkg::RegisterOffsets[16*i+2+:14];
    assign write_hits[i] = zecc_regs_pkg::RegisterWritable[i] && write_addr_i == Address;
    always_ff @(posedge clk_i) reading_q[i] <= read_addr_i == Address;
  end

  always_ff @(posedge clk_i) begin
    writing_q <= lock_i ? write_hits & ~Lockable : write_hits;
    locked_q  <= lock_i && (write_hits & Lockable) != '0;
  end

  assign locked_write_o = write_i && locked_q;

  // A field's position is 32 * its register's number + its lowest bit. Yosys takes a call for a
  // constant if its arguments are, so each call passes a signal.
  function automatic logic selected(input logic [Registers-1:0] decoded, input int position);
    selected = 1'(decoded >> position / 32);
  endfunction

  // The field after this cycle's write.
  function automatic logic [31:0] next(input int position, input logic [31:0] field);
    logic [31:0] word;
    word = field << position % 32;
    for (int i = 0; i < 4; i++) begin
      if (write_i && selected(writing_q, position) && write_strobe_i[i]) begin
        word[8*i+:8] = write_data_i[8*i+:8];
      end
    end
    next = word >> position % 32;
  endfunction

  // Whether this cycle writes a one to a field of one bit.
  function automatic logic writes_one(input logic [Registers-1:0] writing, input int position);
    writes_one = write_i && selected(writing, position) &&
                 1'(write_strobe_i >> position % 32 / 8) && 1'(write_data_i >> position % 32);
  endfunction

  always_ff @(posedge clk_i) begin
    command_opcode_o <= 8'(next(zecc_regs_pkg::CommandOpcode, 32'(command_opcode_o)));
    command_curve_o  <= 8'(next(zecc_regs_pkg::CommandCurve, 32'(command_curve_o)));
    command_engine_o <= 3'(next(zecc_regs_pkg::CommandEngine, 32'(command_engine_o)));
    command_start_o  <= writes_one(writing_q, zecc_regs_pkg::CommandStart);
    control_abort_o  <= writes_one(writing_q, zecc_regs_pkg::ControlAbort);
    blinded_bits_o   <= 10'(next(zecc_regs_pkg::BlindedBits, 32'(blinded_bits_o)));

    irq_enable_done_o <= 1'(next(zecc_regs_pkg::IrqEnableDone, 32'(irq_enable_done_o)));
    if (writes_one(writing_q, zecc_regs_pkg::IrqStatusDone)) irq_status_done_o <= 1'b0;
    if (irq_status_done_clear_i) irq_status_done_o <= 1'b0;
    if (irq_status_done_set_i) irq_status_done_o <= 1'b1;

    // The compact engine's curve.
    loaded_curve_o        <= 8'(next(zecc_regs_pkg::LoadedCurve, 32'(loaded_curve_o)));
    curve_shape_degree_o  <= 10'(next(zecc_regs_pkg::CurveShapeDegree, 32'(curve_shape_degree_o)));
    curve_shape_top_bit_o <= 10'(next(zecc_regs_pkg::CurveShapeTopBit, 32'(curve_shape_top_bit_o)));
    curve_gaps0_first_o   <= 10'(next(zecc_regs_pkg::CurveGaps0First, 32'(curve_gaps0_first_o)));
    curve_gaps0_second_o  <= 10'(next(zecc_regs_pkg::CurveGaps0Second, 32'(curve_gaps0_second_o)));
    curve_gaps1_first_o   <= 10'(next(zecc_regs_pkg::CurveGaps1First, 32'(curve_gaps1_first_o)));
    curve_gaps1_second_o  <= 10'(next(zecc_regs_pkg::CurveGaps1Second, 32'(curve_gaps1_second_o)));
    if (loaded_curve_clear_i) loaded_curve_o <= '0;

    // The prime engine's curve.
    prime_loaded_curve_o <= 8'(next(zecc_regs_pkg::PrimeLoadedCurve, 32'(prime_loaded_curve_o)));
    prime_lengths_field_bits_o <=
      10'(next(zecc_regs_pkg::PrimeLengthsFieldBits, 32'(prime_lengths_field_bits_o)));
    prime_lengths_scalar_bits_o <=
      10'(next(zecc_regs_pkg::PrimeLengthsScalarBits, 32'(prime_lengths_scalar_bits_o)));
    prime_shape_form_o <= 2'(next(zecc_regs_pkg::PrimeShapeForm, 32'(prime_shape_form_o)));
    prime_shape_cofactor_bits_o <=
      2'(next(zecc_regs_pkg::PrimeShapeCofactorBits, 32'(prime_shape_cofactor_bits_o)));
    prime_shape_digits_o <= 6'(next(zecc_regs_pkg::PrimeShapeDigits, 32'(prime_shape_digits_o)));
    prime_shape_table_o <= 4'(next(zecc_regs_pkg::PrimeShapeTable, 32'(prime_shape_table_o)));
    prime_order_shape_words_o <=
      5'(next(zecc_regs_pkg::PrimeOrderShapeWords, 32'(prime_order_shape_words_o)));
    prime_order_shape_digits_o <=
      6'(next(zecc_regs_pkg::PrimeOrderShapeDigits, 32'(prime_order_shape_digits_o)));
    if (prime_loaded_curve_clear_i) prime_loaded_curve_o <= '0;

    if (!rst_ni) begin
      {command_opcode_o, command_curve_o, command_engine_o, command_start_o} <= '0;
      {control_abort_o, irq_enable_done_o, irq_status_done_o, blinded_bits_o} <= '0;
      {loaded_curve_o, curve_shape_degree_o, curve_shape_top_bit_o} <= '0;
      {curve_gaps0_first_o, curve_gaps0_second_o, curve_gaps1_first_o, curve_gaps1_second_o} <= '0;
      {prime_loaded_curve_o, prime_lengths_field_bits_o, prime_lengths_scalar_bits_o} <= '0;
      {prime_shape_form_o, prime_shape_cofactor_bits_o, prime_shape_digits_o} <= '0;
      {prime_shape_table_o, prime_order_shape_words_o, prime_order_shape_digits_o} <= '0;
    end
  end

  // A field in its place in the word if its register is being read, and otherwise zero.
  function automatic logic [31:0] shown(
    input logic [Registers-1:0] reading, input int position, input logic [31:0] field
  );
    shown = {32{selected(reading, position)}} & (field << position % 32);
  endfunction

  always_comb begin
    read_data_o =
      shown(reading_q, zecc_regs_pkg::IdMagic, zecc_regs_pkg::IdMagicValue) |
      shown(reading_q, zecc_regs_pkg::VersionMinor, zecc_regs_pkg::VersionMinorValue) |
      shown(reading_q, zecc_regs_pkg::VersionMajor, zecc_regs_pkg::VersionMajorValue) |
      shown(reading_q, zecc_regs_pkg::LimitsFieldBits, 32'(limits_field_bits_i)) |
      shown(reading_q, zecc_regs_pkg::ClockKhz, clock_khz_i) |
      shown(reading_q, zecc_regs_pkg::CommandOpcode, 32'(command_opcode_o)) |
      shown(reading_q, zecc_regs_pkg::CommandCurve, 32'(command_curve_o)) |
      shown(reading_q, zecc_regs_pkg::CommandEngine, 32'(command_engine_o)) |
      shown(reading_q, zecc_regs_pkg::StatusBusy, 32'(status_busy_i)) |
      shown(reading_q, zecc_regs_pkg::StatusDone, 32'(status_done_i)) |
      shown(reading_q, zecc_regs_pkg::StatusWriteIgnored, 32'(status_write_ignored_i)) |
      shown(reading_q, zecc_regs_pkg::StatusWasReset, 32'(status_was_reset_i)) |
      shown(reading_q, zecc_regs_pkg::StatusError, 32'(status_error_i)) |
      shown(reading_q, zecc_regs_pkg::CyclesCount, cycles_count_i) |
      shown(reading_q, zecc_regs_pkg::IrqEnableDone, 32'(irq_enable_done_o)) |
      shown(reading_q, zecc_regs_pkg::IrqStatusDone, 32'(irq_status_done_o)) |
      shown(reading_q, zecc_regs_pkg::LoadedCurve, 32'(loaded_curve_o)) |
      shown(reading_q, zecc_regs_pkg::PrimeLoadedCurve, 32'(prime_loaded_curve_o));
    for (int at = 0; at < 128; at += 32) begin
      read_data_o |= shown(reading_q, zecc_regs_pkg::ProfileText + at, profile_text_i[at+:32]);
    end
    for (int at = 0; at < 256; at += 32) begin
      read_data_o |=
        shown(reading_q, zecc_regs_pkg::EngineInfoKind + at, 32'(engine_info_kind_i[at/4+:8])) |
        shown(reading_q, zecc_regs_pkg::EngineCurvesMask + at, engine_curves_mask_i[at+:32]) |
        shown(reading_q, zecc_regs_pkg::EngineOpcodesMask + at, engine_opcodes_mask_i[at+:32]);
    end
  end

endmodule
