// The multipliers and the loader's value, behind one read port.
//
// unit_i names one in a cycle, and its value is on value_o, as limbs, in the next. Multipliers take
// X and Y two cycles after start_i, and their modulus from X two cycles after set_modulus_i.
module zecc_prime_units #(
  parameter int Kind        = zecc_uop_pkg::PrimeKindDsp,
  parameter int Multipliers = 6,
  parameter int Limbs       = zecc_uop_pkg::WideLimbs,
  parameter int Width       = Limbs * zecc_uop_pkg::LimbBits
) (
  input  logic                                     clk_i,
  input  logic                                     wipe_i,
  input  logic                                     narrow_i,
  input  logic [                              5:0] digits_i,
  input  logic [                  Multipliers-1:0] start_i,
  input  logic                                     set_modulus_i,
  input  logic [                        Width-1:0] x_i,
  input  logic [                        Width-1:0] y_i,
  output logic [                  Multipliers-1:0] finishing_o,
  input  logic [Limbs*zecc_uop_pkg::DigitBits-1:0] loaded_i,
  input  logic [                              2:0] unit_i,
  output logic [                        Width-1:0] value_o
);

  localparam bit Dsp = Kind == zecc_uop_pkg::PrimeKindDsp;
  localparam int ColumnBits = Dsp ? zecc_uop_pkg::ColumnBits : zecc_uop_pkg::LimbBits;
  localparam int DigitBits = zecc_uop_pkg::DigitBits;
  localparam int LimbBits = zecc_uop_pkg::LimbBits;
  localparam int Half = zecc_uop_pkg::NarrowLimbs;

  if (Multipliers < 1 || Multipliers > 6) begin : g_check_count
    zecc_error_too_many_or_no_multipliers u_stop ();
  end
  if (Dsp && (Multipliers % 2 != 0 || Limbs != zecc_uop_pkg::WideLimbs)) begin : g_check_pairs
    zecc_error_dsp_multipliers_come_in_wide_pairs u_stop ();
  end

  // A wipe starts every multiplier on zeros.
  logic [Multipliers-1:0] starting_q, start_q;
  logic setting_q, set_q, wipe_q;

  always_ff @(posedge clk_i) begin
    wipe_q     <= wipe_i;
    setting_q  <= set_modulus_i;
    set_q      <= wipe_i || setting_q;
    starting_q <= start_i;
    for (int i = 0; i < Multipliers; i++) begin
      start_q[i] <= wipe_i || (Dsp && !narrow_i ? starting_q[i-i%2] : starting_q[i]);
    end
  end

  for (genvar i = 0; i < Multipliers; i++) begin : g_unit
    logic [Limbs*ColumnBits-1:0] columns;
  end

  if (Dsp) begin : g_dsp
    logic [Half*LimbBits-1:0] second;
    assign second = narrow_i ? x_i[0+:Half*LimbBits] : (Half * LimbBits)'(x_i >> Half * LimbBits);

    for (genvar i = 0; i < Multipliers / 2; i++) begin : g_pair
      zecc_prime_mul_dsp u_pair (
        .clk_i,
        .wipe_i     (wipe_q),
        .narrow_i,
        .digits_i,
        .start_i    (start_q[2*i+:2]),
        .set_fold_i (set_q),
        .a_low_i    (x_i[0+:Half*LimbBits]),
        .a_second_i (second),
        .b_i        (y_i),
        .finishing_o(finishing_o[2*i+:2]),
        .first_o    (g_unit[2*i].columns),
        .second_o   (g_unit[2*i+1].columns)
      );
    end
  end else begin : g_logic
    logic [Width-1:0] half_q;
    always_ff @(posedge clk_i) if (set_q) half_q <= x_i;

    for (genvar i = 0; i < Multipliers; i++) begin : g_multiplier
      zecc_prime_mul_logic #(.Limbs(Limbs)) u_multiplier (
        .clk_i,
        .wipe_i     (wipe_q),
        .digits_i,
        .start_i    (start_q[i]),
        .a_i        (x_i),
        .b_i        (y_i),
        .half_i     (half_q),
        .finishing_o(finishing_o[i]),
        .product_o  (g_unit[i].columns)
      );
    end
  end

  logic [Limbs*ColumnBits-1:0] columns_q;
  logic narrow;

  zecc_copy u_narrow (.clk_i, .value_i(narrow_i), .value_o(narrow));

  // A number that no multiplier has stands for one that shares its low bits: that costs no gate.
  localparam int U1 = 1 % Multipliers;
  localparam int U2 = Multipliers > 2 ? 2 : 0;
  localparam int U3 = Multipliers > 3 ? 3 : U1;
  localparam int U4 = Multipliers > 4 ? 4 : 0;
  localparam int U5 = Multipliers > 5 ? 5 : U4;

  for (genvar j = 0; j < Limbs; j++) begin : g_column
    localparam int At = ColumnBits * j;

    always_ff @(posedge clk_i) begin
      if (j >= Half && narrow_i) begin
        columns_q[At+:ColumnBits] <= '0;
      end else if (unit_i[2] && (Multipliers <= 4 || unit_i[1])) begin
        columns_q[At+:ColumnBits] <= ColumnBits'(loaded_i[DigitBits*j+:DigitBits]);
      end else if (unit_i[2]) begin
        columns_q[At+:ColumnBits] <=
            unit_i[0] ? g_unit[U5].columns[At+:ColumnBits] : g_unit[U4].columns[At+:ColumnBits];
      end else if (unit_i[1]) begin
        columns_q[At+:ColumnBits] <=
            unit_i[0] ? g_unit[U3].columns[At+:ColumnBits] : g_unit[U2].columns[At+:ColumnBits];
      end else begin
        columns_q[At+:ColumnBits] <=
            unit_i[0] ? g_unit[U1].columns[At+:ColumnBits] : g_unit[0].columns[At+:ColumnBits];
      end
    end
  end

  zecc_prime_collect #(.Limbs(Limbs), .ColumnBits(ColumnBits)) u_collect (
    .narrow_i (narrow),
    .columns_i(columns_q),
    .limbs_o  (value_o)
  );

endmodule
