// Generated from hw/zecc_hw/profiles.py by `make generate`. Do not edit.
module zecc_profile_compact8 #(
  parameter int ClockKhz = 0
) (
  input  logic        clk_i,
  input  logic        rst_ni,
  input  logic        write_i,
  input  logic [15:2] write_addr_i,
  input  logic [31:0] write_data_i,
  input  logic [ 3:0] write_strobe_i,
  input  logic [15:2] read_addr_i,
  output logic [31:0] read_data_o,
  output logic        irq_o
);

  zecc_core #(
    .Name(128'h000000000000000038746361706d6f63),
    .ClockKhz(ClockKhz != 0 ? ClockKhz : 166667),
    .Image(128'("compact8")),
    .SegmentBits(9),
    .LineBits(8),
    .UopBits(34),
    .CurveBits(1),
    .Entries(512'h000000000000000000000000000000000000000000000000000000000000000000000000000000000000000001030000000000d2009c00950267023402000000),
    .OrderInfo(32'h00000000),
    .FieldBits(571),
    .EngineKinds(64'h0000000000000002),
    .EngineCurves(256'h00000000000000000000000000000000000000000000000000000000000007fe),
    .EngineOpcodes(256'h000000000000000000000000000000000000000000000000000000000000027e),
    .CompactDigit(8)
  ) u_core (.*);

endmodule
