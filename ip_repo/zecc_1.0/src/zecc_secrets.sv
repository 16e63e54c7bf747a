// The secret slots that an engine loads as numbers: a copy of SCALAR, NONCE, NONCE_HIGH and MASK.
//
// Nothing here leads to the bus. They are separate memories, so that one sweep wipes them all. A
// load takes one cycle; for any other slot, load_data_o passes on the window's answer.
module zecc_secrets #(
  parameter bit HasMask = 1'b0
) (
  input  logic           clk_i,
  input  logic [4*4-1:0] write_strobes_i,
  input  logic [    4:0] write_word_i,
  input  logic [   31:0] write_data_i,
  input  logic [   10:0] load_addr_i,
  input  logic           short_mask_i,  // MASK answers to its number without the top bit
  input  logic [   31:0] public_data_i,
  output logic [   31:0] load_data_o
);

  logic [4*32-1:0] words;
  logic [31:0] word_q;
  logic in_page, selected_q;

  for (genvar slot = 0; slot < 4; slot++) begin : g_slot
    (* ram_style = "distributed" *) logic [31:0] memory[32];

    always_ff @(posedge clk_i) begin
      for (int i = 0; i < 4; i++) begin
        if (write_strobes_i[4*slot+i]) memory[write_word_i][8*i+:8] <= write_data_i[8*i+:8];
      end
    end

    assign words[32*slot+:32] = memory[load_addr_i[4:0]];
  end

  assign in_page = load_addr_i[10:9] == 2'(zecc_regs_pkg::FirstSecretSlot / 16);

  always_ff @(posedge clk_i) begin
    selected_q <= in_page || (short_mask_i && load_addr_i[9:5] == 5'(zecc_regs_pkg::SlotOfMask));
    word_q <= !in_page && !(short_mask_i && load_addr_i[6:5] == 2'd3) ? '0 :
              load_addr_i[6] ? (HasMask && load_addr_i[5] ? words[96+:32] : words[64+:32]) :
              load_addr_i[5] ? words[32+:32] : words[0+:32];
  end

  assign load_data_o = selected_q ? word_q : public_data_i;

endmodule
