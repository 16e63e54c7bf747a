// Generated from hw/zecc.rdl by `make generate`. Do not edit.
/* verilator lint_off UNUSEDPARAM */
package zecc_regs_pkg;
  localparam logic [127:0] DefaultProfile = "z7020";
  localparam int SlotWords = 18;
  localparam logic [15:0] Scalar = 16'h1000;
  localparam logic [15:0] PointX = 16'h2000;
  localparam logic [15:0] PointY = 16'h2080;
  localparam logic [15:0] ResultX = 16'h3000;
  localparam logic [15:0] ResultY = 16'h3080;
  localparam int EngineKindNone = 0;
  localparam int EngineKindWideBinary = 1;
  localparam int OpcodeMul = 1;
  localparam int OpcodeEcdh = 2;
  localparam int OpcodePubkey = 3;
  localparam int OpcodeValidate = 4;
  localparam int OpcodeDecompress = 5;
  localparam int OpcodeCompress = 6;
  localparam int ErrorNone = 0;
  localparam int ErrorOpcode = 1;
  localparam int ErrorCurve = 2;
  localparam int ErrorScalarZero = 3;
  localparam int ErrorScalarRange = 4;
  localparam int ErrorCoordinateRange = 5;
  localparam int ErrorPointInfinity = 6;
  localparam int ErrorNotOnCurve = 7;
  localparam int ErrorNotInSubgroup = 8;
  localparam int ErrorResultCheck = 9;
  localparam int ErrorAborted = 10;
endpackage
/* verilator lint_on UNUSEDPARAM */
