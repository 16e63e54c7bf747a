// Generated from hw/zecc_hw/profiles.py by `make generate`. Do not edit.
module zecc_profile_z7010 #(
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
    .Name(128'h0000000000000000000000303130377a),
    .ClockKhz(ClockKhz != 0 ? ClockKhz : 142857),
    .Image(128'("z7010")),
    .SegmentBits(11),
    .LineBits(13),
    .UopBits(59),
    .CurveBits(1),
    .Entries(512'h000000000000000000000000000000000000000000000000000000000000000000000000000000000134000001030000000000d2009c00950867083408000000),
    .OrderInfo(32'h00000000),
    .FieldBits(571),
    .EngineKinds(64'h0000000000000302),
    .EngineCurves(256'h000000000000000000000000000000000000000000000000803ff800000007fe),
    .EngineOpcodes(256'h00000000000000000000000000000000000000000000000000000dfe00000a7e),
    .Hardened(1),
    .CompactDigit(32),
    .PrimeMultipliers(2),
    .PrimeKind(zecc_uop_pkg::PrimeKindDsp),
    .PrimeLimbs(33),
    .PrimeMaxBits(521)
  ) u_core (.*);

endmodule
