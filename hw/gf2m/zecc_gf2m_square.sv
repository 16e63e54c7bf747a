// Squares an element of GF(2^M) in polynomial basis. Combinational.
module zecc_gf2m_square #(
  parameter int           M    = 233,
  parameter logic [127:0] Tail = (128'd1 << 74) | 128'd1
) (
  input  logic [M-1:0] value_i,
  output logic [M-1:0] square_o
);

  function automatic logic [2*M-2:0] spread(input logic [M-1:0] value);
    spread = '0;
    for (int i = 0; i < M; i++) spread[2*i] = value[i];
  endfunction

  zecc_gf2m_reduce #(.M(M), .Tail(Tail)) u_reduce (.value_i(spread(value_i)), .value_o(square_o));

endmodule
