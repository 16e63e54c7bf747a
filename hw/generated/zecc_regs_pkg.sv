// Generated from hw/zecc.rdl by `make generate`. Do not edit.
/* verilator lint_off UNUSEDPARAM */
package zecc_regs_pkg;
  localparam logic [127:0] DefaultProfile = "z7020";
  localparam int SlotWords = 18;
  localparam int FirstOrderSlot = 12;
  localparam int SlotOfOne = 31;
  localparam int SlotOfRounds = 23;
  localparam logic [15:0] Scalar = 16'h1000;
  localparam logic [15:0] PointX = 16'h2000;
  localparam logic [15:0] PointY = 16'h2080;
  localparam logic [15:0] ResultX = 16'h3000;
  localparam logic [15:0] ResultY = 16'h3080;
  localparam logic [15:0] CurveOrder = 16'h4000;
  localparam logic [15:0] CurveA = 16'h4080;
  localparam logic [15:0] CurveB = 16'h4100;
  localparam logic [15:0] CurveSqrtB = 16'h4180;
  localparam logic [15:0] CurveGx = 16'h4200;
  localparam logic [15:0] CurveGy = 16'h4280;
  localparam logic [15:0] CurveTrace = 16'h4300;
  localparam logic [15:0] CurveRounds = 16'h4380;
  localparam int EngineKindNone = 0;
  localparam int EngineKindWideBinary = 1;
  localparam int EngineKindCompactBinary = 2;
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
  localparam int ErrorCurveNotLoaded = 11;
endpackage
/* verilator lint_on UNUSEDPARAM */
