// Generated from hw/zecc_hw/compiler/isa.py by `make generate`. Do not edit.
/* verilator lint_off UNUSEDPARAM */
package zecc_uop_pkg;
  localparam int RepeatBits = 8;
  localparam int RoundBits = 10;
  localparam int MultiplierParallel = 0;
  localparam int MultiplierSerial = 1;
  localparam int MultiplierHybrid = 2;
  localparam int MultiplierMontgomery = 3;
  localparam logic [0:0] ConditionKey = 1'd0;
  localparam logic [0:0] ConditionFlag = 1'd1;
  localparam logic [1:0] FeedbackNone = 2'd0;
  localparam logic [1:0] FeedbackKeep = 2'd1;
  localparam logic [1:0] FeedbackPower = 2'd2;
  localparam logic [2:0] TestNone = 3'd0;
  localparam logic [2:0] TestZero = 3'd1;
  localparam logic [2:0] TestNonzero = 3'd2;
  localparam logic [2:0] TestTraceZero = 3'd3;
  localparam logic [2:0] TestOdd = 3'd4;
  localparam logic [1:0] OperationSum = 2'd0;
  localparam logic [1:0] OperationSquare = 2'd1;
  localparam logic [1:0] OperationProduct = 2'd2;
  localparam logic [1:0] OperationLoad = 2'd3;

  // The wide engine's word: its width, and the lowest bit of each field.
  localparam int WideBits = 59;
  localparam int WideField = 0;  // which of the engine's fields
  localparam int WideA0Addr = 1;  // register file read ports: two for each operand
  localparam int WideA1Addr = 6;
  localparam int WideB0Addr = 11;
  localparam int WideB1Addr = 16;
  localparam int WideA0Gate = 21;  // bit c passes the source when the condition is c
  localparam int WideA1Gate = 23;
  localparam int WideB0Gate = 25;
  localparam int WideB1Gate = 27;
  localparam int WideAForward = 29;  // gates for this cycle's result
  localparam int WideBForward = 31;
  localparam int WideBHold = 33;  // B adds its own last value
  localparam int WideCondition = 34;  // Condition*
  localparam int WideAddB = 35;  // the accumulator adds B
  localparam int WideFeedback = 36;  // Feedback*
  localparam int WideShift = 38;  // the result is the accumulator to the power 2^shift
  localparam int WideWrite = 40;  // the result goes to the register file
  localparam int WideWriteAddr = 41;
  localparam int WideTest = 45;  // Test*, of what the accumulator held in the cycle before
  localparam int WideError = 48;  // raised if the test fails; with zero, the outcome goes to the flag
  localparam int WideLoad = 52;  // fetch one word of an operand into B
  localparam int WideStore = 53;  // release one word of the accumulator
  localparam int WideSlot = 54;  // x or y
  localparam int WideWord = 55;
  localparam int WideNextKeyBit = 58;

  // The compact engine's word: its width, and the lowest bit of each field.
  localparam int CompactBits = 34;
  localparam int CompactOperation = 0;  // Operation*
  localparam int CompactXAddr = 2;
  localparam int CompactYAddr = 6;
  localparam int CompactXGate = 10;  // bit c passes the port when the condition is c
  localparam int CompactYGate = 12;
  localparam int CompactCondition = 14;  // Condition*
  localparam int CompactWriteAddr = 15;
  localparam int CompactTest = 19;  // Test*; the engine takes bit 0 for the trace
  localparam int CompactError = 22;  // raised if the test fails; with zero, the outcome goes to the flag
  localparam int CompactStore = 26;  // release the result
  localparam int CompactSlot = 27;  // to load from or store to
  localparam int CompactNextKeyBit = 32;
  localparam int CompactDrain = 33;  // the word stays until the last digit is written
endpackage
/* verilator lint_on UNUSEDPARAM */
