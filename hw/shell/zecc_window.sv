// The operand window: decodes its addresses, and holds the public inputs and the results.
//
// The bus can write the inputs only while the core is idle, and can never read them. It can read
// the results only once a command has succeeded. A write, a read and a load each take one cycle.
module zecc_window #(
  // Group orders of up to four built-in curves, kept in input slots that the bus cannot reach.
  parameter logic [4*256-1:0] Orders = '0
) (
  input  logic        clk_i,
  input  logic        busy_i,
  input  logic        released_i,
  input  logic        wipe_i,
  input  logic        clear_results_i,
  input  logic [ 4:0] sweep_i,

  input  logic        write_i,
  input  logic [15:2] write_addr_i,
  input  logic [31:0] write_data_i,
  input  logic [ 3:0] write_strobe_i,
  input  logic [15:2] read_addr_i,
  output logic [31:0] read_data_o,      // zero outside the result slots
  output logic        ignored_write_o,

  output logic [ 3:0] scalar_strobe_o,  // the scalar's write port: bus data, or the wipe's zeros
  output logic [ 4:0] scalar_word_o,
  output logic [31:0] scalar_data_o,

  input  logic [ 8:0] load_addr_i,      // slot and word
  output logic [31:0] load_data_o,
  input  logic        store_i,
  input  logic [ 5:0] store_addr_i,
  input  logic [31:0] store_data_i
);

  localparam logic [31:0] InSlot = (32'd1 << zecc_regs_pkg::SlotWords) - 32'd1;

  function automatic logic hits(input logic [15:2] addr, input logic [15:0] slot);
    hits = {addr[15:7], 7'd0} == slot && InSlot[addr[6:2]];
  endfunction

  logic to_scalar, to_input;
  logic [3:0] input_strobe_q, input_slot_q;
  logic [4:0] word_q;
  logic [31:0] data_q;

  assign to_scalar = write_i && hits(write_addr_i, zecc_regs_pkg::Scalar);
  assign to_input  = write_i && (hits(write_addr_i, zecc_regs_pkg::PointX) ||
                                 hits(write_addr_i, zecc_regs_pkg::PointY));

  always_ff @(posedge clk_i) begin
    scalar_strobe_o <= wipe_i ? 4'hf : to_scalar && !busy_i ? write_strobe_i : '0;
    input_strobe_q  <= to_input && !busy_i ? write_strobe_i : '0;
    input_slot_q    <= write_addr_i[10:7];
    word_q          <= wipe_i ? sweep_i : write_addr_i[6:2];
    data_q          <= busy_i ? '0 : write_data_i;
    ignored_write_o <= (to_scalar || to_input) && busy_i;
  end

  assign scalar_word_o = word_q;
  assign scalar_data_o = data_q;

  (* ram_style = "block" *) logic [31:0] inputs[512];

  initial begin
    for (int i = 0; i < 512; i++) inputs[i] = '0;
    for (int i = 0; i < 32; i++) inputs[32*(12+i/8)+i%8] = Orders[32*i+:32];
  end

  always @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      if (input_strobe_q[i]) inputs[{input_slot_q, word_q}][8*i+:8] <= data_q[8*i+:8];
    end
    load_data_o <= inputs[load_addr_i];
  end

  // Two memories, so that one sweep clears both.
  logic [4:0] result_word_q;
  logic [31:0] result_data_q;
  logic [63:0] results;

  always_ff @(posedge clk_i) begin
    result_word_q <= clear_results_i ? sweep_i : store_addr_i[4:0];
    result_data_q <= clear_results_i ? '0 : store_data_i;
  end

  for (genvar slot = 0; slot < 2; slot++) begin : g_result
    localparam logic [15:0] Base = slot == 0 ? zecc_regs_pkg::ResultX : zecc_regs_pkg::ResultY;

    (* ram_style = "distributed" *) logic [31:0] memory[32];
    logic [31:0] read_q;
    logic write_q, selected_q;

    always_ff @(posedge clk_i) begin
      write_q <= clear_results_i || (store_i && store_addr_i[5] == 1'(slot));
      if (write_q) memory[result_word_q] <= result_data_q;
      read_q     <= released_i ? memory[read_addr_i[6:2]] : '0;
      selected_q <= hits(read_addr_i, Base);
    end

    assign results[32*slot+:32] = {32{selected_q}} & read_q;
  end

  assign read_data_o = results[31:0] | results[63:32];

endmodule
