// Multiplies two elements of either of two binary fields, in polynomial basis.
//
// Takes one pair per cycle; the reduced product appears two cycles later, with logic before the
// first register and after the last. Both operands must already be reduced. field_i belongs to
// the cycle before the one in which the product appears.
module zecc_gf2m_mul_parallel #(
  parameter int           M0    = 233,
  parameter logic [127:0] Tail0 = (128'd1 << 74) | 128'd1,
  parameter int           M1    = 163,  // at most M0; M0 again if there is one field
  parameter logic [127:0] Tail1 = 128'hc9
) (
  input  logic          clk_i,
  input  logic          field_i,
  input  logic [M0-1:0] a_i,
  input  logic [M0-1:0] b_i,
  output logic [M0-1:0] product_o
);

  if (M1 > M0) begin : g_check
    zecc_error_field_0_must_be_the_wider u_stop ();
  end

  logic [2*M0-2:0] unreduced;
  logic [  M0-1:0] product0;
  logic [  M1-1:0] product1;

  zecc_clmul_karatsuba #(.Width(M0), .Levels(4), .CutLevel(2)) u_karatsuba (
    .clk_i,
    .a_i,
    .b_i,
    .product_o(unreduced)
  );

  zecc_gf2m_reduce #(.M(M0), .Tail(Tail0)) u_reduce0 (.value_i(unreduced), .value_o(product0));
  zecc_gf2m_reduce #(.M(M1), .Tail(Tail1)) u_reduce1 (
    .value_i(unreduced[2*M1-2:0]),
    .value_o(product1)
  );

  logic [M0-1:0] in_field1;

  for (genvar part = 0; 64 * part < M0; part++) begin : g_select
    localparam int Bits = M0 - 64 * part < 64 ? M0 - 64 * part : 64;

    logic copy;

    zecc_copy u_copy (.clk_i, .value_i(field_i), .value_o(copy));

    assign in_field1[64*part+:Bits] = {Bits{copy}};
  end

  assign product_o = M1 == M0 ? product0 : (in_field1 & M0'(product1)) | (~in_field1 & product0);

endmodule
