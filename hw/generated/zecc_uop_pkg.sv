// Generated from hw/zecc_hw/compiler/isa.py by `make generate`. Do not edit.
/* verilator lint_off UNUSEDPARAM */
package zecc_uop_pkg;
  localparam int UopBits = 59;
  localparam int RepeatBits = 8;
  localparam int RoundBits = 10;
  localparam logic [0:0] ConditionKey = 1'd0;
  localparam logic [0:0] ConditionFlag = 1'd1;
  localparam logic [1:0] FeedbackNone = 2'd0;
  localparam logic [1:0] FeedbackKeep = 2'd1;
  localparam logic [1:0] FeedbackFourthPower = 2'd2;
  localparam logic [2:0] TestNone = 3'd0;
  localparam logic [2:0] TestZero = 3'd1;
  localparam logic [2:0] TestNonzero = 3'd2;
  localparam logic [2:0] TestTraceZero = 3'd3;
  localparam logic [2:0] TestOdd = 3'd4;
  // The lowest bit of each field.
  localparam int Field = 0;  // which of the engine's fields
  localparam int A0Addr = 1;  // register file read ports: two for each operand
  localparam int A1Addr = 6;
  localparam int B0Addr = 11;
  localparam int B1Addr = 16;
  localparam int A0Gate = 21;  // bit c passes the source when the condition is c
  localparam int A1Gate = 23;
  localparam int B0Gate = 25;
  localparam int B1Gate = 27;
  localparam int AForward = 29;  // gates for this cycle's result
  localparam int BForward = 31;
  localparam int BHold = 33;  // B adds its own last value
  localparam int Condition = 34;  // Condition*
  localparam int AddB = 35;  // the accumulator adds B
  localparam int Feedback = 36;  // Feedback*
  localparam int Shift = 38;  // the result is the accumulator to the power 2^shift
  localparam int Write = 40;  // the result goes to the register file
  localparam int WriteAddr = 41;
  localparam int Test = 45;  // Test*
  localparam int Error = 48;  // raised if the test fails; with zero, the outcome goes to the flag
  localparam int Load = 52;  // fetch one word of an operand into B
  localparam int Store = 53;  // release one word of the accumulator
  localparam int Slot = 54;  // x or y
  localparam int Word = 55;
  localparam int NextKeyBit = 58;
endpackage
/* verilator lint_on UNUSEDPARAM */
