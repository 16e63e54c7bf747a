// One read port's copy of the prime engine's registers. Above them, where no write can reach, lie
// the fixed-base tables: y in the copy for operand Y, and the other coordinates in that for X.
module zecc_prime_memory #(
  parameter int Width = 792,
  parameter bit ForY  = 1'b0
) (
  input  logic             clk_i,
  input  logic             write_i,
  input  logic [      5:0] write_addr_i,
  input  logic [Width-1:0] write_data_i,
  input  logic             read_i,
  input  logic [      8:0] read_addr_i,
  output logic [Width-1:0] read_data_o
);

  // What a read gives in the cycle of a write to its address is never used.
  (* ram_style = "block", no_rw_check *) logic [Width-1:0] memory[512];

  // A narrow engine cuts the longer curves' words short. It refuses those curves.
  // Icarus 11 casts a function's result only inside braces.
  initial begin
    for (int i = zecc_comb_pkg::FirstWord; i < 512; i++) begin
      memory[i] = Width'({zecc_comb_pkg::comb_word({ForY, 9'(i)})});
    end
  end

  always @(posedge clk_i) begin
    if (write_i) memory[9'(write_addr_i)] <= write_data_i;
    if (read_i) read_data_o <= memory[read_addr_i];
  end

endmodule
