// Makes any write-address channel a legal one: an address that is offered stays until it is taken.
module zecc_proof_hold (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic [15:0] addr_i,
  input  logic        valid_i,
  input  logic        ready_i,
  output logic [15:0] addr_o,
  output logic        valid_o
);

  logic [15:0] addr_q;
  logic waiting_q;

  assign addr_o  = waiting_q ? addr_q : addr_i;
  assign valid_o = waiting_q || valid_i;

  always_ff @(posedge clk_i) begin
    addr_q    <= addr_o;
    waiting_q <= rst_ni && valid_o && !ready_i;
  end

endmodule
