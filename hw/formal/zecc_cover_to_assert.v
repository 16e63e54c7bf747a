// A Yosys techmap rule. A cover statement becomes the assertion that it is never reached, so that
// ABC can search for it: its traces may be thousands of cycles long.
(* techmap_celltype = "$check" *)
module zecc_cover_to_assert (A, EN, TRG, ARGS);
  parameter FLAVOR = "", FORMAT = "", PRIORITY = 0, ARGS_WIDTH = 0;
  parameter TRG_ENABLE = 0, TRG_WIDTH = 0, TRG_POLARITY = 0;

  input A, EN;
  input [TRG_WIDTH-1:0] TRG;
  input [ARGS_WIDTH-1:0] ARGS;

  wire _TECHMAP_FAIL_ = FLAVOR != "cover";

  \$assert _TECHMAP_REPLACE_ (.A(!A), .EN(EN));
endmodule
