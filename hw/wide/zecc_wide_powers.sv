// An element of either field to the power 1, 2 or 4, and its fourth power. Combinational.
//
// Mapped on its own, so that synthesis keeps it shallow: it is on the ladder's critical loop.
(* keep_hierarchy = "yes" *)
module zecc_wide_powers #(
  parameter int           M0    = 233,
  parameter logic [127:0] Tail0 = (128'd1 << 74) | 128'd1,
  parameter int           M1    = 163,
  parameter logic [127:0] Tail1 = 128'hc9
) (
  input  logic          field_i,
  input  logic [   1:0] shift_i,
  input  logic [M0-1:0] value_i,
  output logic [M0-1:0] power_o,  // value_i^(2^shift_i)
  output logic [M0-1:0] fourth_o
);

  logic [M0-1:0] square0, fourth0, square;
  logic [M1-1:0] square1, fourth1;

  zecc_gf2m_square #(.M(M0), .Tail(Tail0)) u_square0 (.value_i, .square_o(square0));
  zecc_gf2m_square #(.M(M0), .Tail(Tail0)) u_fourth0 (.value_i(square0), .square_o(fourth0));
  zecc_gf2m_square #(.M(M1), .Tail(Tail1)) u_square1 (
    .value_i (value_i[M1-1:0]),
    .square_o(square1)
  );
  zecc_gf2m_square #(.M(M1), .Tail(Tail1)) u_fourth1 (.value_i(square1), .square_o(fourth1));

  assign square   = field_i ? M0'(square1) : square0;
  assign fourth_o = field_i ? M0'(fourth1) : fourth0;
  assign power_o  = shift_i[1] ? fourth_o : shift_i[0] ? square : value_i;

endmodule
