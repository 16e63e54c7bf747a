// Constrained-random stimulus for a search from reset, so that it runs whole commands.
//
// It only narrows what the design's inputs do. So a trace that reaches a cover statement, or breaks
// a goal, is also a trace of the design that is proved.
module zecc_proof_stimulus #(
  parameter logic [127:0] Profile   = zecc_regs_pkg::DefaultProfile,
  parameter bit           TwoCopies = 1'b0  // zecc_proof_noninterference in place of zecc_top
) (
  input  logic            clk_i,
  input  logic [2*32-1:0] data_i,
  input  logic [     3:0] handshakes_i,
  input  logic [     3:0] write_choice_i,
  input  logic [     3:0] read_choice_i,
  input  logic [     4:0] word_i,
  input  logic [     7:0] reset_choice_i,
  input  logic [     5:0] error_choice_i,
  input  logic [ 2*7-1:0] verdicts_i,
  output logic [     3:0] engine_error_o   // the script drives zecc_top's signal from here
);

  localparam logic [15:0] Command = 16'h0100, Control = 16'h0104, PrimeLengths = 16'h5800;

  logic live = 1'b0;
  logic [31:0] data;
  logic [15:0] awaddr, araddr;
  logic rst_n, running;

  always_ff @(posedge clk_i) live <= 1'b1;

  // A wipe is never disturbed by a reset, since the longest takes 2,000 cycles.
  assign rst_n          = live && !(running && reset_choice_i == '0);
  assign engine_error_o = error_choice_i == '0 ? verdicts_i[6:3] : '0;

  assign araddr = read_choice_i[3] ? zecc_regs_pkg::ResultX | 16'({read_choice_i[1:0], 7'd0})
                                   : Command | 16'({read_choice_i[2:0], 2'd0});

  // Curve 0 is the one that is loaded after a reset, and a length below 256 fits every profile.
  assign data = data_i[31:0] & 32'hffff00ff;

  always_comb begin
    case (write_choice_i)
      4'd0:       awaddr = running ? Control : PrimeLengths;
      4'd1:       awaddr = PrimeLengths;
      4'd2, 4'd3: awaddr = Command;
      default:    awaddr = zecc_regs_pkg::Scalar | 16'({write_choice_i[2:0], word_i, 2'd0});
    endcase
  end

  /* verilator lint_off PINMISSING */
  if (TwoCopies) begin : g_design
    zecc_proof_noninterference #(.Profile(Profile)) u_design (
      .clk_i,
      .rst_ni       (rst_n),
      .awaddr_i     (awaddr),
      .awvalid_i    (handshakes_i[0]),
      .wdata_i      (data),
      .other_wdata_i(data_i[32] ? data_i[63:32] : data),
      .wstrb_i      (4'hf),
      .wvalid_i     (1'b1),
      .bready_i     (handshakes_i[1]),
      .araddr_i     (araddr),
      .arvalid_i    (handshakes_i[2]),
      .rready_i     (handshakes_i[3]),
      .prot_i       (3'd0),
      .verdicts_i   ({verdicts_i[13:7], engine_error_o, verdicts_i[2:0]}),
      .hurry_i      (1'b1)
    );

    assign running = u_design.g_copy[0].u_top.u_profile.g_chosen.u_chosen.u_core.run;
  end else begin : g_design
    logic [15:0] held_addr;
    logic awvalid, awready;

    zecc_proof_hold u_hold (
      .clk_i,
      .rst_ni (rst_n),
      .addr_i (awaddr),
      .valid_i(handshakes_i[0]),
      .ready_i(awready),
      .addr_o (held_addr),
      .valid_o(awvalid)
    );

    zecc_top #(.Profile(Profile)) u_design (
      .s_axi_aclk   (clk_i),
      .s_axi_aresetn(rst_n),
      .s_axi_awaddr (held_addr),
      .s_axi_awprot (3'd0),
      .s_axi_awvalid(awvalid),
      .s_axi_awready(awready),
      .s_axi_wdata  (data),
      .s_axi_wstrb  (4'hf),
      .s_axi_wvalid (1'b1),
      .s_axi_bready (handshakes_i[1]),
      .s_axi_araddr (araddr),
      .s_axi_arprot (3'd0),
      .s_axi_arvalid(handshakes_i[2]),
      .s_axi_rready (handshakes_i[3])
    );

    logic unused_by_one_copy;
    assign unused_by_one_copy = ^{data_i[63:32], verdicts_i[13:7], verdicts_i[2:0]};
    assign running = u_design.u_profile.g_chosen.u_chosen.u_core.run;
  end
  /* verilator lint_on PINMISSING */

endmodule
