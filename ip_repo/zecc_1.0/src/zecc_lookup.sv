// One word of a constant table, whose words are 16 bits apart. Combinational.
//
// Mapped on its own, each bit is a LUT or two. Otherwise Yosys moves the table in front of the
// register that addresses it, or spreads it over six levels, and either costs the clock.
(* keep_hierarchy = "yes" *)
module zecc_lookup #(
  parameter int                           AddressBits = 1,
  parameter int                           Width       = 16,
  parameter logic [(16<<AddressBits)-1:0] Words       = '0
) (
  input  logic [AddressBits-1:0] address_i,
  output logic [      Width-1:0] word_o
);

  assign word_o = Words[{address_i, 4'd0}+:Width];

endmodule
