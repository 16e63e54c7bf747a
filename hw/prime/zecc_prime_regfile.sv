// The prime engine's registers, in block RAM. Each of two ports gives a whole element one cycle
// after its address; an element that is written can be addressed a cycle later.
module zecc_prime_regfile #(
  parameter int Width = 792
) (
  input  logic             clk_i,
  input  logic             write_i,
  input  logic [      5:0] write_addr_i,
  input  logic [Width-1:0] write_data_i,
  input  logic             read_i,
  input  logic [      5:0] x_addr_i,
  input  logic [      5:0] y_addr_i,
  output logic [Width-1:0] x_o,
  output logic [Width-1:0] y_o
);

  // What a read gives in the cycle of a write to its address is never used.
  (* ram_style = "block", no_rw_check *) logic [Width-1:0] for_x[64];
  (* ram_style = "block", no_rw_check *) logic [Width-1:0] for_y[64];

  always_ff @(posedge clk_i) begin
    if (write_i) begin
      for_x[write_addr_i] <= write_data_i;
      for_y[write_addr_i] <= write_data_i;
    end
    if (read_i) begin
      x_o <= for_x[x_addr_i];
      y_o <= for_y[y_addr_i];
    end
  end

endmodule
