// The operand window: decodes its addresses, and holds the public inputs and the results.
//
// The bus can write the inputs only while the core is idle, and can never read them. It can read
// the results only once a command has succeeded. A write, a read and a load each take one cycle;
// a write's address must be there one cycle before write_i.
module zecc_window #(
  // Group orders of up to four built-in curves, kept in input slots that the bus cannot reach.
  parameter logic [4*256-1:0] Orders   = '0,
  parameter bit               HasPrime = 1'b0,
  parameter bit               Hardened = 1'b0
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
  output logic        curve_changed_o,
  output logic        prime_changed_o,

  // The write port of the secrets and of the loop counts: bus data, or the wipe's zeros.
  output logic [23:0] secret_strobes_o,  // four for each secret slot, in the order of the map
  output logic [ 1:0] rounds_strobe_o,
  output logic [ 4:0] word_o,
  output logic [31:0] data_o,

  input  logic [10:0] load_addr_i,      // slot and word
  output logic [31:0] load_data_o,
  input  logic        store_i,
  input  logic [ 6:0] store_addr_i,
  input  logic [31:0] store_data_i
);

  localparam int SlotBits = HasPrime ? 6 : 5;
  localparam logic [31:0] InSlot = (32'd1 << zecc_regs_pkg::SlotWords) - 32'd1;

  function automatic logic hits(input logic [15:2] addr, input logic [15:0] slot);
    hits = {addr[15:7], 7'd0} == slot && InSlot[addr[6:2]];
  endfunction

  function automatic logic in_signature(input logic [15:2] addr);
    in_signature = hits(addr, zecc_regs_pkg::Digest) || hits(addr, zecc_regs_pkg::DigestHigh) ||
                   hits(addr, zecc_regs_pkg::SignatureR) || hits(addr, zecc_regs_pkg::SignatureS);
  endfunction

  logic to_input_q, to_curve_q, to_prime_q, in_curve_page, in_prime_page;
  logic [3:0] input_strobe_q;
  logic [5:0] to_secret_q;
  logic [SlotBits-1:0] input_slot_q;
  logic [4:0] word_q;
  logic [31:0] data_q;

  // A page's first half is slots; its second half has registers.
  assign in_curve_page = {write_addr_i[15:11], 11'd0} == zecc_regs_pkg::CurveOrder;
  assign in_prime_page = HasPrime && {write_addr_i[15:12], 12'd0} == zecc_regs_pkg::PrimeOrder;

  always_ff @(posedge clk_i) begin
    to_secret_q <= {
      Hardened && {write_addr_i, 2'b00} == zecc_regs_pkg::ScalarCheck,
      Hardened && hits(write_addr_i, zecc_regs_pkg::ScalarHigh),
      Hardened && hits(write_addr_i, zecc_regs_pkg::Mask),
      HasPrime && hits(write_addr_i, zecc_regs_pkg::NonceHigh),
      HasPrime && hits(write_addr_i, zecc_regs_pkg::Nonce),
      hits(write_addr_i, zecc_regs_pkg::Scalar)
    };
    to_curve_q  <= in_curve_page;
    to_prime_q  <= in_prime_page;
    to_input_q  <= hits(write_addr_i, zecc_regs_pkg::PointX) ||
                   hits(write_addr_i, zecc_regs_pkg::PointY) ||
                   hits(write_addr_i, zecc_regs_pkg::SecondX) ||
                   hits(write_addr_i, zecc_regs_pkg::SecondY) ||
                   (Hardened && hits(write_addr_i, zecc_regs_pkg::CurveScale)) ||
                   (HasPrime && in_signature(write_addr_i)) ||
                   (in_curve_page && !write_addr_i[10]) || (in_prime_page && !write_addr_i[11]);

    for (int i = 0; i < 6; i++) begin
      secret_strobes_o[4*i+:4] <=
          wipe_i ? 4'hf : write_i && to_secret_q[i] && !busy_i ? write_strobe_i : '0;
    end
    input_strobe_q  <= write_i && to_input_q && !busy_i ? write_strobe_i : '0;
    curve_changed_o <= write_i && to_curve_q && !busy_i;
    prime_changed_o <= write_i && to_prime_q && !busy_i;
    ignored_write_o <= write_i && (to_secret_q != '0 || to_input_q) && busy_i;
    input_slot_q    <= SlotBits'({in_prime_page, write_addr_i[14], write_addr_i[10:7]});
    word_q          <= wipe_i ? sweep_i : write_addr_i[6:2];
    data_q          <= busy_i ? '0 : write_data_i;
  end

  assign word_o          = word_q;
  assign data_o          = data_q;
  assign rounds_strobe_o = input_slot_q == SlotBits'(zecc_regs_pkg::SlotOfRounds) ?
                           input_strobe_q[1:0] : '0;

  // Nothing is written while a command reads.
  (* ram_style = "block", no_rw_check *) logic [31:0] inputs[32<<SlotBits];

  initial begin
    for (int i = 0; i < 32 << SlotBits; i++) inputs[i] = '0;
    inputs[32*zecc_regs_pkg::SlotOfOne] = 32'd1;
    for (int i = 0; i < 32; i++) begin
      inputs[32*(zecc_regs_pkg::FirstOrderSlot+i/8)+i%8] = Orders[32*i+:32];
    end
  end

  // No address leads to the constants, but an upset one could, and nothing would restore them.
  logic writable;
  assign writable = input_slot_q != SlotBits'(zecc_regs_pkg::SlotOfOne) &&
                    input_slot_q >> 2 != SlotBits'(zecc_regs_pkg::FirstOrderSlot / 4);

  always @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      if (input_strobe_q[i] && writable) inputs[{input_slot_q, word_q}][8*i+:8] <= data_q[8*i+:8];
    end
    load_data_o <= inputs[load_addr_i[SlotBits+4:0]];
  end

  logic unused_without_prime;
  assign unused_without_prime = load_addr_i[10];

  // Separate memories, so that one sweep clears them all.
  localparam int Results = Hardened ? 3 : 2;

  logic [4:0] result_word_q;
  logic [31:0] result_data_q;
  logic [32*Results-1:0] results;
  logic [1:0] store_slot;

  assign store_slot = {Hardened && store_addr_i[6], store_addr_i[5]};

  always_ff @(posedge clk_i) begin
    result_word_q <= clear_results_i ? sweep_i : store_addr_i[4:0];
    result_data_q <= clear_results_i ? '0 : store_data_i;
  end

  for (genvar slot = 0; slot < Results; slot++) begin : g_result
    localparam logic [15:0] Base = slot == 0 ? zecc_regs_pkg::ResultX :
                                   slot == 1 ? zecc_regs_pkg::ResultY : zecc_regs_pkg::ResultSum;

    (* ram_style = "distributed" *) logic [31:0] memory[32];
    logic [31:0] read_q;
    logic write_q, selected_q;

    always_ff @(posedge clk_i) begin
      write_q <= clear_results_i || (store_i && store_slot == 2'(slot));
      if (write_q) memory[result_word_q] <= result_data_q;
      read_q     <= released_i ? memory[read_addr_i[6:2]] : '0;
      selected_q <= hits(read_addr_i, Base);
    end

    assign results[32*slot+:32] = {32{selected_q}} & read_q;
  end

  assign read_data_o = results[31:0] | results[63:32] | results[32*Results-1-:32];

endmodule
