// Fetches a curve's words of one input slot, one a cycle, and keeps them until the next start.
//
// The value can be read two cycles after finishing_o. With trim_i, it loses its bits
// past the field's length.
module zecc_prime_loader #(
  parameter int Words = 17
) (
  input  logic                clk_i,
  input  logic                wipe_i,
  input  logic [         9:0] top_bit_i,   // of the field
  input  logic                trim_i,
  input  logic                start_i,
  input  logic [         5:0] slot_i,
  output logic                finishing_o,
  output logic [        10:0] addr_o,
  input  logic [        31:0] data_i,
  output logic [32*Words-1:0] value_o
);

  logic [Words-1:0] write_q;
  logic [31:0] mask_q;
  logic running_q, last;

  assign last        = addr_o[4:0] == top_bit_i[9:5];
  assign finishing_o = running_q && last;

  always_ff @(posedge clk_i) begin
    running_q <= !wipe_i && (start_i || (running_q && !last));
    if (wipe_i) addr_o <= '0;
    else if (start_i) addr_o <= {slot_i, 5'd0};
    else if (running_q) addr_o[4:0] <= addr_o[4:0] + 5'd1;

    write_q <= Words'(running_q) << addr_o[4:0];
    mask_q  <= trim_i && last ? ~(32'hfffffffe << top_bit_i[4:0]) : '1;
    for (int i = 0; i < Words; i++) begin
      if (wipe_i) value_o[32*i+:32] <= '0;
      else if (write_q[i]) value_o[32*i+:32] <= data_i & mask_q;
    end
  end

endmodule
