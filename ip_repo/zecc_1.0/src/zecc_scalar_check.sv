// Compares a checksum of the key bits that the engine has used with the one that the driver gave.
//
// A ladder run on other bits ends on a valid point, so no check of the result can see that. A bit
// counts when the next is taken, and so as it was after its last use. Outside a hardened command
// both checksums are zero, so the comparison needs no enable that a fault could clear.
// mismatch_o is right from two cycles after the last bit was taken.
module zecc_scalar_check (
  input  logic        clk_i,
  input  logic [ 3:0] write_strobe_i,
  input  logic [31:0] write_data_i,
  input  logic        hardened_i,
  input  logic        run_i,
  input  logic        next_bit_i,
  input  logic        changed_i,
  input  logic        bypassed_i,  // the engine takes its bits from elsewhere
  output logic        mismatch_o
);

  logic [31:0] expected_q, checksum_q, checksum_d;
  logic taken_q, changed_q;

  assign checksum_d = {checksum_q[30:0], changed_q} ^
                      ({32{checksum_q[31]}} & zecc_regs_pkg::ScalarCheckTail);

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < 4; i++) begin
      if (write_strobe_i[i]) expected_q[8*i+:8] <= write_data_i[8*i+:8];
    end

    taken_q   <= next_bit_i;
    changed_q <= hardened_i && changed_i;
    if (!run_i) checksum_q <= '0;
    else if (taken_q) checksum_q <= checksum_d;
    mismatch_o <= run_i && (checksum_d != expected_q || (hardened_i && bypassed_i));
  end

endmodule
