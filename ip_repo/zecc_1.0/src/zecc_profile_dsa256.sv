// Generated from hw/zecc_hw/profiles.py by `make generate`. Do not edit.
module zecc_profile_dsa256 #(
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
    .Name(128'h00000000000000000000363532617364),
    .ClockKhz(ClockKhz != 0 ? ClockKhz : 142857),
    .Image(128'("dsa256")),
    .SegmentBits(10),
    .LineBits(11),
    .UopBits(59),
    .CurveBits(1),
    .Entries(512'h00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000),
    .OrderInfo(32'h00000000),
    .FieldBits(256),
    .EngineKinds(64'h0000000000000003),
    .EngineCurves(256'h000000000000000000000000000000000000000000000000000000008014c800),
    .EngineOpcodes(256'h00000000000000000000000000000000000000000000000000000000000005fe),
    .PrimeMultipliers(4),
    .PrimeKind(zecc_uop_pkg::PrimeKindLogic),
    .PrimeLimbs(17),
    .PrimeMaxBits(256)
  ) u_core (.*);

endmodule
