// A profile's engines, behind one set of ports. Only the selected one gets microinstructions, and
// an idle engine's outputs are zero, so they merge by OR.
module zecc_engines #(
  parameter int UopBits = zecc_uop_pkg::WideBits,

  parameter int                   HasWide        = 1,
  parameter int                   WideMultiplier = zecc_uop_pkg::MultiplierParallel,
  parameter int                   WideMaxShift   = 2,
  parameter int                   WideM0         = 233,
  parameter logic [        127:0] WideTail0      = '0,
  parameter logic [   WideM0-1:0] WideTrace0     = '0,
  parameter int                   WideM1         = 163,
  parameter logic [        127:0] WideTail1      = '0,
  parameter logic [   WideM0-1:0] WideTrace1     = '0,
  parameter logic [16*WideM0-1:0] WideConstants  = '0,

  parameter int CompactDigit = 0,  // zero if there is no compact engine

  parameter int PrimeMultipliers = 0,  // likewise
  parameter int PrimeKind        = zecc_uop_pkg::PrimeKindDsp,
  parameter int PrimeLimbs       = zecc_uop_pkg::WideLimbs
) (
  input  logic                 clk_i,
  input  logic                 rst_ni,
  input  logic                 busy_i,
  input  logic                 compact_i,  // the command is for the compact engine
  input  logic                 prime_i,    // or for the prime one
  input  logic [3*UopBits-1:0] uops_i,     // for the wide, the compact and the prime engine
  input  logic                 new_uop_i,
  output logic                 tick_o,     // the microinstruction has had one of its cycles
  output logic                 will_hold_o,
  output logic [          3:0] error_o,
  input  logic                 wipe_i,
  output logic                 wiped_o,

  input logic [     9:0] degree_i,
  input logic [4*10-1:0] gaps_i,

  // The prime engine's curve; see zecc_prime.
  input logic            narrow_i,
  input logic [     9:0] top_bit_i,
  input logic [     5:0] digits_i,
  input logic            trim_i,
  input logic [     9:0] scalar_top_bit_i,
  input logic [     4:0] order_words_i,
  input logic [     5:0] order_digits_i,
  input logic [     3:0] table_i,

  input  logic        key_changed_i,
  output logic        next_key_bit_o,
  output logic        own_scalar_o,
  output logic [10:0] load_addr_o,
  input  logic [31:0] load_data_i,
  input  logic [31:0] prime_data_i,  // the same, with the secret slots
  output logic        store_o,
  output logic [ 6:0] store_addr_o,
  output logic [31:0] store_data_o
);

  localparam int Engines =
      (HasWide != 0 ? 1 : 0) + (CompactDigit != 0 ? 1 : 0) + (PrimeMultipliers != 0 ? 1 : 0);
  localparam bit Alone = Engines == 1;

  // Index 0 is the wide engine, 1 the compact one, and 2 the prime one.
  logic [3*32-1:0] store_data;
  logic [2*10-1:0] load_addr;
  logic [3*7-1:0] store_addr;
  logic [3*4-1:0] error;
  logic [10:0] prime_load_addr;
  logic [2:0] wiped, next_key_bit, store;
  logic compact_done, prime_hold, all_needed;

  assign all_needed = !rst_ni || wipe_i;

  if (HasWide != 0) begin : g_wide
    logic clk;
    zecc_engine_clock #(.Alone(Alone)) u_clock (
      .clk_i,
      .needed_i(all_needed || (busy_i && !compact_i && !prime_i)),
      .clk_o   (clk)
    );

    zecc_wide #(
      .Multiplier(WideMultiplier),
      .MaxShift  (WideMaxShift),
      .M0        (WideM0),
      .Tail0     (WideTail0),
      .Trace0    (WideTrace0),
      .M1        (WideM1),
      .Tail1     (WideTail1),
      .Trace1    (WideTrace1),
      .Constants (WideConstants)
    ) u_wide (
      .clk_i         (clk),
      .rst_ni,
      .uop_i         (uops_i[0+:zecc_uop_pkg::WideBits]),
      .error_o       (error[3:0]),
      .wipe_i,
      .wiped_o       (wiped[0]),
      .key_changed_i,
      .next_key_bit_o(next_key_bit[0]),
      .load_addr_o   (load_addr[9:0]),
      .load_data_i,
      .store_o       (store[0]),
      .store_addr_o  (store_addr[6:0]),
      .store_data_o  (store_data[31:0])
    );
  end else begin : g_no_wide
    assign {error[3:0], next_key_bit[0], load_addr[9:0]} = '0;
    assign {store[0], store_addr[6:0], store_data[31:0]} = '0;
    assign wiped[0] = 1'b1;
  end

  if (CompactDigit != 0) begin : g_compact
    logic clk;
    zecc_engine_clock #(.Alone(Alone)) u_clock (
      .clk_i,
      .needed_i(all_needed || (busy_i && compact_i)),
      .clk_o   (clk)
    );

    zecc_compact #(.Digit(CompactDigit)) u_compact (
      .clk_i         (clk),
      .rst_ni,
      .uop_i         (uops_i[UopBits+:zecc_uop_pkg::CompactBits]),
      .start_i       (new_uop_i && compact_i && !wipe_i),
      .done_o        (compact_done),
      .error_o       (error[7:4]),
      .wipe_i,
      .wiped_o       (wiped[1]),
      .degree_i,
      .gaps_i,
      .key_changed_i,
      .next_key_bit_o(next_key_bit[1]),
      .load_addr_o   (load_addr[19:10]),
      .load_data_i,
      .store_o       (store[1]),
      .store_addr_o  (store_addr[13:7]),
      .store_data_o  (store_data[63:32])
    );
  end else begin : g_no_compact
    assign {error[7:4], next_key_bit[1], load_addr[19:10], compact_done} = '0;
    assign {store[1], store_addr[13:7], store_data[63:32]} = '0;
    assign wiped[1] = 1'b1;
  end

  if (PrimeMultipliers != 0) begin : g_prime
    logic clk;
    zecc_engine_clock #(.Alone(Alone)) u_clock (
      .clk_i,
      .needed_i(all_needed || (busy_i && prime_i)),
      .clk_o   (clk)
    );

    zecc_prime #(.Kind(PrimeKind), .Multipliers(PrimeMultipliers), .Limbs(PrimeLimbs)) u_prime (
      .clk_i         (clk),
      .rst_ni,
      .uop_i         (uops_i[2*UopBits+:zecc_uop_pkg::PrimeBits]),
      .hold_o        (prime_hold),
      .will_hold_o,
      .error_o       (error[11:8]),
      .wipe_i,
      .wiped_o       (wiped[2]),
      .narrow_i,
      .top_bit_i,
      .digits_i,
      .trim_i,
      .scalar_top_bit_i,
      .order_words_i,
      .order_digits_i,
      .table_i,
      .key_changed_i,
      .next_key_bit_o(next_key_bit[2]),
      .own_scalar_o,
      .load_addr_o   (prime_load_addr),
      .load_data_i   (prime_data_i),
      .store_o       (store[2]),
      .store_addr_o  (store_addr[20:14]),
      .store_data_o  (store_data[95:64])
    );
  end else begin : g_no_prime
    assign {error[11:8], next_key_bit[2], prime_load_addr, prime_hold, will_hold_o} = '0;
    assign {store[2], store_addr[20:14], store_data[95:64], own_scalar_o} = '0;
    assign wiped[2] = 1'b1;
  end

  assign tick_o         = compact_i ? compact_done : !prime_hold;
  assign error_o        = error[3:0] | error[7:4] | error[11:8];
  assign wiped_o        = &wiped;
  assign next_key_bit_o = |next_key_bit;
  assign load_addr_o    = prime_i ? prime_load_addr
                                  : {1'b0, compact_i ? load_addr[19:10] : load_addr[9:0]};
  assign store_o        = |store;
  assign store_addr_o   = prime_i ? store_addr[20:14]
                                  : compact_i ? store_addr[13:7] : store_addr[6:0];
  assign store_data_o   = store_data[31:0] | store_data[63:32] | store_data[95:64];

  // Which of these a profile needs depends on its engines.
  logic unused_inputs;
  assign unused_inputs = ^{
    uops_i, new_uop_i, degree_i, gaps_i, narrow_i, top_bit_i, digits_i, trim_i,
    scalar_top_bit_i, order_words_i, order_digits_i, table_i, load_data_i, prime_data_i,
    key_changed_i
  };

endmodule
