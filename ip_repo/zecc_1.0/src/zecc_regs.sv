// Generated from hw/zecc.rdl by `make generate`. Do not edit.
//
// The registers. A read takes one cycle and has no effect; other addresses read zero.
// A write's address, and lock_i, count in the cycle before write_i.
module zecc_regs (
  input  logic clk_i,
  input  logic rst_ni,
  input  logic write_i,
  input  logic [15:2] write_addr_i,
  input  logic [31:0] write_data_i,
  input  logic [3:0] write_strobe_i,
  input  logic [15:2] read_addr_i,
  output logic [31:0] read_data_o,
  input  logic lock_i,
  output logic locked_write_o,
  input  logic [15:0] limits_field_bits_i,
  input  logic [31:0] clock_khz_i,
  input  logic [127:0] profile_text_i,
  input  logic [63:0] engine_info_kind_i,
  input  logic [255:0] engine_curves_mask_i,
  input  logic [255:0] engine_opcodes_mask_i,
  output logic [7:0] command_opcode_o,
  output logic [7:0] command_curve_o,
  output logic [2:0] command_engine_o,
  output logic [0:0] command_start_o,
  output logic [0:0] control_abort_o,
  input  logic [0:0] status_busy_i,
  input  logic [0:0] status_done_i,
  input  logic [0:0] status_write_ignored_i,
  input  logic [0:0] status_was_reset_i,
  input  logic [7:0] status_error_i,
  input  logic [31:0] cycles_count_i,
  output logic [0:0] irq_enable_done_o,
  output logic [0:0] irq_status_done_o,
  input  logic irq_status_done_clear_i,
  input  logic irq_status_done_set_i,
  output logic [7:0] loaded_curve_o,
  input  logic loaded_curve_clear_i,
  output logic [7:0] prime_loaded_curve_o,
  input  logic prime_loaded_curve_clear_i,
  output logic [9:0] blinded_bits_o,
  output logic [9:0] curve_shape_degree_o,
  output logic [9:0] curve_shape_top_bit_o,
  output logic [9:0] curve_gaps0_first_o,
  output logic [9:0] curve_gaps0_second_o,
  output logic [9:0] curve_gaps1_first_o,
  output logic [9:0] curve_gaps1_second_o,
  output logic [9:0] prime_lengths_field_bits_o,
  output logic [9:0] prime_lengths_scalar_bits_o,
  output logic [1:0] prime_shape_form_o,
  output logic [1:0] prime_shape_cofactor_bits_o,
  output logic [5:0] prime_shape_digits_o,
  output logic [3:0] prime_shape_table_o,
  output logic [4:0] prime_order_shape_words_o,
  output logic [5:0] prime_order_shape_digits_o
);

  logic to_command_q;
  logic to_control_q;
  logic to_irq_enable_q;
  logic to_irq_status_q;
  logic to_loaded_q;
  logic to_prime_loaded_q;
  logic to_blinded_q;
  logic to_curve_shape_q;
  logic to_curve_gaps0_q;
  logic to_curve_gaps1_q;
  logic to_prime_lengths_q;
  logic to_prime_shape_q;
  logic to_prime_order_shape_q;
  logic locked_q;
  always_ff @(posedge clk_i) begin
    to_command_q <= write_addr_i == 14'h0040 && !lock_i;
    to_control_q <= write_addr_i == 14'h0041;
    to_irq_enable_q <= write_addr_i == 14'h0044;
    to_irq_status_q <= write_addr_i == 14'h0045;
    to_loaded_q <= write_addr_i == 14'h0046 && !lock_i;
    to_prime_loaded_q <= write_addr_i == 14'h0047 && !lock_i;
    to_blinded_q <= write_addr_i == 14'h0048 && !lock_i;
    to_curve_shape_q <= write_addr_i == 14'h1100 && !lock_i;
    to_curve_gaps0_q <= write_addr_i == 14'h1101 && !lock_i;
    to_curve_gaps1_q <= write_addr_i == 14'h1102 && !lock_i;
    to_prime_lengths_q <= write_addr_i == 14'h1600 && !lock_i;
    to_prime_shape_q <= write_addr_i == 14'h1601 && !lock_i;
    to_prime_order_shape_q <= write_addr_i == 14'h1602 && !lock_i;
    locked_q <= lock_i && (write_addr_i == 14'h0048 || write_addr_i == 14'h0040 || write_addr_i == 14'h1101 || write_addr_i == 14'h1102 || write_addr_i == 14'h1100 || write_addr_i == 14'h0046 || write_addr_i == 14'h1600 || write_addr_i == 14'h0047 || write_addr_i == 14'h1602 || write_addr_i == 14'h1601);
  end

  assign locked_write_o = write_i && locked_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      command_opcode_o <= 8'h00;
      command_curve_o <= 8'h00;
      command_engine_o <= 3'h0;
      command_start_o <= 1'h0;
      control_abort_o <= 1'h0;
      irq_enable_done_o <= 1'h0;
      irq_status_done_o <= 1'h0;
      loaded_curve_o <= 8'h00;
      prime_loaded_curve_o <= 8'h00;
      blinded_bits_o <= 10'h000;
      curve_shape_degree_o <= 10'h000;
      curve_shape_top_bit_o <= 10'h000;
      curve_gaps0_first_o <= 10'h000;
      curve_gaps0_second_o <= 10'h000;
      curve_gaps1_first_o <= 10'h000;
      curve_gaps1_second_o <= 10'h000;
      prime_lengths_field_bits_o <= 10'h000;
      prime_lengths_scalar_bits_o <= 10'h000;
      prime_shape_form_o <= 2'h0;
      prime_shape_cofactor_bits_o <= 2'h0;
      prime_shape_digits_o <= 6'h00;
      prime_shape_table_o <= 4'h0;
      prime_order_shape_words_o <= 5'h00;
      prime_order_shape_digits_o <= 6'h00;
    end else begin
      if (write_i && to_command_q && write_strobe_i[0]) command_opcode_o[7:0] <= write_data_i[7:0];
      if (write_i && to_command_q && write_strobe_i[1]) command_curve_o[7:0] <= write_data_i[15:8];
      if (write_i && to_command_q && write_strobe_i[2]) command_engine_o[2:0] <= write_data_i[18:16];
      command_start_o[0:0] <= write_i && to_command_q && write_strobe_i[3] && write_data_i[31:31];
      control_abort_o[0:0] <= write_i && to_control_q && write_strobe_i[0] && write_data_i[0:0];
      if (write_i && to_irq_enable_q && write_strobe_i[0]) irq_enable_done_o[0:0] <= write_data_i[0:0];
      if (write_i && to_irq_status_q && write_strobe_i[0]) irq_status_done_o[0:0] <= irq_status_done_o[0:0] & ~write_data_i[0:0];
      if (irq_status_done_clear_i) irq_status_done_o <= '0;
      if (irq_status_done_set_i) irq_status_done_o <= '1;
      if (write_i && to_loaded_q && write_strobe_i[0]) loaded_curve_o[7:0] <= write_data_i[7:0];
      if (loaded_curve_clear_i) loaded_curve_o <= '0;
      if (write_i && to_prime_loaded_q && write_strobe_i[0]) prime_loaded_curve_o[7:0] <= write_data_i[7:0];
      if (prime_loaded_curve_clear_i) prime_loaded_curve_o <= '0;
      if (write_i && to_blinded_q && write_strobe_i[0]) blinded_bits_o[7:0] <= write_data_i[7:0];
      if (write_i && to_blinded_q && write_strobe_i[1]) blinded_bits_o[9:8] <= write_data_i[9:8];
      if (write_i && to_curve_shape_q && write_strobe_i[0]) curve_shape_degree_o[7:0] <= write_data_i[7:0];
      if (write_i && to_curve_shape_q && write_strobe_i[1]) curve_shape_degree_o[9:8] <= write_data_i[9:8];
      if (write_i && to_curve_shape_q && write_strobe_i[2]) curve_shape_top_bit_o[7:0] <= write_data_i[23:16];
      if (write_i && to_curve_shape_q && write_strobe_i[3]) curve_shape_top_bit_o[9:8] <= write_data_i[25:24];
      if (write_i && to_curve_gaps0_q && write_strobe_i[0]) curve_gaps0_first_o[7:0] <= write_data_i[7:0];
      if (write_i && to_curve_gaps0_q && write_strobe_i[1]) curve_gaps0_first_o[9:8] <= write_data_i[9:8];
      if (write_i && to_curve_gaps0_q && write_strobe_i[2]) curve_gaps0_second_o[7:0] <= write_data_i[23:16];
      if (write_i && to_curve_gaps0_q && write_strobe_i[3]) curve_gaps0_second_o[9:8] <= write_data_i[25:24];
      if (write_i && to_curve_gaps1_q && write_strobe_i[0]) curve_gaps1_first_o[7:0] <= write_data_i[7:0];
      if (write_i && to_curve_gaps1_q && write_strobe_i[1]) curve_gaps1_first_o[9:8] <= write_data_i[9:8];
      if (write_i && to_curve_gaps1_q && write_strobe_i[2]) curve_gaps1_second_o[7:0] <= write_data_i[23:16];
      if (write_i && to_curve_gaps1_q && write_strobe_i[3]) curve_gaps1_second_o[9:8] <= write_data_i[25:24];
      if (write_i && to_prime_lengths_q && write_strobe_i[0]) prime_lengths_field_bits_o[7:0] <= write_data_i[7:0];
      if (write_i && to_prime_lengths_q && write_strobe_i[1]) prime_lengths_field_bits_o[9:8] <= write_data_i[9:8];
      if (write_i && to_prime_lengths_q && write_strobe_i[2]) prime_lengths_scalar_bits_o[7:0] <= write_data_i[23:16];
      if (write_i && to_prime_lengths_q && write_strobe_i[3]) prime_lengths_scalar_bits_o[9:8] <= write_data_i[25:24];
      if (write_i && to_prime_shape_q && write_strobe_i[0]) prime_shape_form_o[1:0] <= write_data_i[1:0];
      if (write_i && to_prime_shape_q && write_strobe_i[1]) prime_shape_cofactor_bits_o[1:0] <= write_data_i[9:8];
      if (write_i && to_prime_shape_q && write_strobe_i[2]) prime_shape_digits_o[5:0] <= write_data_i[21:16];
      if (write_i && to_prime_shape_q && write_strobe_i[3]) prime_shape_table_o[3:0] <= write_data_i[27:24];
      if (write_i && to_prime_order_shape_q && write_strobe_i[0]) prime_order_shape_words_o[4:0] <= write_data_i[4:0];
      if (write_i && to_prime_order_shape_q && write_strobe_i[2]) prime_order_shape_digits_o[5:0] <= write_data_i[21:16];
    end
  end

  logic [46:0] selected_q;
  always_ff @(posedge clk_i) begin
    selected_q[0] <= read_addr_i == 14'h0000;
    selected_q[1] <= read_addr_i == 14'h0001;
    selected_q[2] <= read_addr_i == 14'h0002;
    selected_q[3] <= read_addr_i == 14'h0003;
    selected_q[4] <= read_addr_i == 14'h0004;
    selected_q[5] <= read_addr_i == 14'h0005;
    selected_q[6] <= read_addr_i == 14'h0006;
    selected_q[7] <= read_addr_i == 14'h0007;
    selected_q[8] <= read_addr_i == 14'h0020;
    selected_q[9] <= read_addr_i == 14'h0024;
    selected_q[10] <= read_addr_i == 14'h0028;
    selected_q[11] <= read_addr_i == 14'h002c;
    selected_q[12] <= read_addr_i == 14'h0030;
    selected_q[13] <= read_addr_i == 14'h0034;
    selected_q[14] <= read_addr_i == 14'h0038;
    selected_q[15] <= read_addr_i == 14'h003c;
    selected_q[16] <= read_addr_i == 14'h0021;
    selected_q[17] <= read_addr_i == 14'h0025;
    selected_q[18] <= read_addr_i == 14'h0029;
    selected_q[19] <= read_addr_i == 14'h002d;
    selected_q[20] <= read_addr_i == 14'h0031;
    selected_q[21] <= read_addr_i == 14'h0035;
    selected_q[22] <= read_addr_i == 14'h0039;
    selected_q[23] <= read_addr_i == 14'h003d;
    selected_q[24] <= read_addr_i == 14'h0022;
    selected_q[25] <= read_addr_i == 14'h0026;
    selected_q[26] <= read_addr_i == 14'h002a;
    selected_q[27] <= read_addr_i == 14'h002e;
    selected_q[28] <= read_addr_i == 14'h0032;
    selected_q[29] <= read_addr_i == 14'h0036;
    selected_q[30] <= read_addr_i == 14'h003a;
    selected_q[31] <= read_addr_i == 14'h003e;
    selected_q[32] <= read_addr_i == 14'h0040;
    selected_q[33] <= read_addr_i == 14'h0041;
    selected_q[34] <= read_addr_i == 14'h0042;
    selected_q[35] <= read_addr_i == 14'h0043;
    selected_q[36] <= read_addr_i == 14'h0044;
    selected_q[37] <= read_addr_i == 14'h0045;
    selected_q[38] <= read_addr_i == 14'h0046;
    selected_q[39] <= read_addr_i == 14'h0047;
    selected_q[40] <= read_addr_i == 14'h0048;
    selected_q[41] <= read_addr_i == 14'h1100;
    selected_q[42] <= read_addr_i == 14'h1101;
    selected_q[43] <= read_addr_i == 14'h1102;
    selected_q[44] <= read_addr_i == 14'h1600;
    selected_q[45] <= read_addr_i == 14'h1601;
    selected_q[46] <= read_addr_i == 14'h1602;
  end

  assign read_data_o = 32'd0
    | ({32{selected_q[0]}} & (32'(32'h5a454343)))
    | ({32{selected_q[1]}} & (32'(16'h0002) | 32'(16'h0001) << 16))
    | ({32{selected_q[2]}} & (32'(limits_field_bits_i[0+:16])))
    | ({32{selected_q[3]}} & (32'(clock_khz_i[0+:32])))
    | ({32{selected_q[4]}} & (32'(profile_text_i[0+:32])))
    | ({32{selected_q[5]}} & (32'(profile_text_i[32+:32])))
    | ({32{selected_q[6]}} & (32'(profile_text_i[64+:32])))
    | ({32{selected_q[7]}} & (32'(profile_text_i[96+:32])))
    | ({32{selected_q[8]}} & (32'(engine_info_kind_i[0+:8])))
    | ({32{selected_q[9]}} & (32'(engine_info_kind_i[8+:8])))
    | ({32{selected_q[10]}} & (32'(engine_info_kind_i[16+:8])))
    | ({32{selected_q[11]}} & (32'(engine_info_kind_i[24+:8])))
    | ({32{selected_q[12]}} & (32'(engine_info_kind_i[32+:8])))
    | ({32{selected_q[13]}} & (32'(engine_info_kind_i[40+:8])))
    | ({32{selected_q[14]}} & (32'(engine_info_kind_i[48+:8])))
    | ({32{selected_q[15]}} & (32'(engine_info_kind_i[56+:8])))
    | ({32{selected_q[16]}} & (32'(engine_curves_mask_i[0+:32])))
    | ({32{selected_q[17]}} & (32'(engine_curves_mask_i[32+:32])))
    | ({32{selected_q[18]}} & (32'(engine_curves_mask_i[64+:32])))
    | ({32{selected_q[19]}} & (32'(engine_curves_mask_i[96+:32])))
    | ({32{selected_q[20]}} & (32'(engine_curves_mask_i[128+:32])))
    | ({32{selected_q[21]}} & (32'(engine_curves_mask_i[160+:32])))
    | ({32{selected_q[22]}} & (32'(engine_curves_mask_i[192+:32])))
    | ({32{selected_q[23]}} & (32'(engine_curves_mask_i[224+:32])))
    | ({32{selected_q[24]}} & (32'(engine_opcodes_mask_i[0+:32])))
    | ({32{selected_q[25]}} & (32'(engine_opcodes_mask_i[32+:32])))
    | ({32{selected_q[26]}} & (32'(engine_opcodes_mask_i[64+:32])))
    | ({32{selected_q[27]}} & (32'(engine_opcodes_mask_i[96+:32])))
    | ({32{selected_q[28]}} & (32'(engine_opcodes_mask_i[128+:32])))
    | ({32{selected_q[29]}} & (32'(engine_opcodes_mask_i[160+:32])))
    | ({32{selected_q[30]}} & (32'(engine_opcodes_mask_i[192+:32])))
    | ({32{selected_q[31]}} & (32'(engine_opcodes_mask_i[224+:32])))
    | ({32{selected_q[32]}} & (32'(command_opcode_o) | 32'(command_curve_o) << 8 | 32'(command_engine_o) << 16 | 32'(1'h0) << 31))
    | ({32{selected_q[33]}} & (32'(1'h0)))
    | ({32{selected_q[34]}} & (32'(status_busy_i[0+:1]) | 32'(status_done_i[0+:1]) << 1 | 32'(status_write_ignored_i[0+:1]) << 2 | 32'(status_was_reset_i[0+:1]) << 3 | 32'(status_error_i[0+:8]) << 8))
    | ({32{selected_q[35]}} & (32'(cycles_count_i[0+:32])))
    | ({32{selected_q[36]}} & (32'(irq_enable_done_o)))
    | ({32{selected_q[37]}} & (32'(irq_status_done_o)))
    | ({32{selected_q[38]}} & (32'(loaded_curve_o)))
    | ({32{selected_q[39]}} & (32'(prime_loaded_curve_o)))
    | ({32{selected_q[40]}} & (32'(1'h0)))
    | ({32{selected_q[41]}} & (32'(1'h0) | 32'(1'h0) << 16))
    | ({32{selected_q[42]}} & (32'(1'h0) | 32'(1'h0) << 16))
    | ({32{selected_q[43]}} & (32'(1'h0) | 32'(1'h0) << 16))
    | ({32{selected_q[44]}} & (32'(1'h0) | 32'(1'h0) << 16))
    | ({32{selected_q[45]}} & (32'(1'h0) | 32'(1'h0) << 8 | 32'(1'h0) << 16 | 32'(1'h0) << 24))
    | ({32{selected_q[46]}} & (32'(1'h0) | 32'(1'h0) << 16))
    ;

  logic unused_bits;
  assign unused_bits = ^{write_data_i, write_strobe_i};

endmodule
