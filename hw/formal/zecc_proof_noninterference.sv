// Two cores with different secrets look the same on the bus, and keep in step cycle for cycle.
//
// Both start as an FPGA does, from zero, and get the same accesses and resets, except that a write
// to the page of secrets may carry different data. Every read of a key, of an engine's register or
// of a result gives each core a value of its own. They play the same microcode, which is arbitrary.
//
// Two channels are declared. The cores get the same verdicts at the moments when those may count,
// and any verdicts at other times. And a result may differ once it has been released.
module zecc_proof_noninterference #(
  parameter logic [127:0] Profile = zecc_regs_pkg::DefaultProfile
) (
  input logic        clk_i,
  input logic        rst_ni,
  input logic [15:0] awaddr_i,
  input logic        awvalid_i,
  input logic [31:0] wdata_i,
  input logic [31:0] other_wdata_i,
  input logic [ 3:0] wstrb_i,
  input logic        wvalid_i,
  input logic        bready_i,
  input logic [15:0] araddr_i,
  input logic        arvalid_i,
  input logic        rready_i,
  input logic [ 2:0] prot_i,

  input logic [2*7-1:0] verdicts_i,  // the engines' error; scalar zero; below n; wrong key bits
  input logic           hurry_i,     // cuts the engines' wipe short, for short counterexamples

  // The script drives each core's signals of these names from here.
  output logic [2*4-1:0] engine_error_o,
  output logic [    1:0] scalar_zero_o,
  output logic [    1:0] scalar_below_order_o,
  output logic [    1:0] wrong_bits_o,
  output logic [    1:0] engine_wiped_o
);

`define ZECC_CORE(i) g_copy[i].u_top.u_profile.g_chosen.u_chosen.u_core
`define ZECC_SAME(signal) (`ZECC_CORE(0).signal == `ZECC_CORE(1).signal)

  function automatic logic in_page(input logic [15:0] addr, input logic [15:0] slot);
    in_page = (addr ^ slot) < 16'h1000;
  endfunction

  logic [2*32-1:0] rdata;
  logic [2*2-1:0] bresp, rresp;
  logic [1:0] awready, wready, bvalid, arready, rvalid, irq;

  logic [15:0] awaddr;
  logic awvalid, may_differ;

  zecc_proof_hold u_hold (
    .clk_i,
    .rst_ni,
    .addr_i (awaddr_i),
    .valid_i(awvalid_i),
    .ready_i(awready[0]),
    .addr_o (awaddr),
    .valid_o(awvalid)
  );

  assign may_differ = !awvalid || in_page(awaddr, zecc_regs_pkg::Scalar);

  for (genvar i = 0; i < 2; i++) begin : g_copy
    zecc_top #(.Profile(Profile)) u_top (
      .s_axi_aclk   (clk_i),
      .s_axi_aresetn(rst_ni),
      .s_axi_awaddr (awaddr),
      .s_axi_awprot (prot_i),
      .s_axi_awvalid(awvalid),
      .s_axi_awready(awready[i]),
      .s_axi_wdata  (i == 1 && may_differ ? other_wdata_i : wdata_i),
      .s_axi_wstrb  (wstrb_i),
      .s_axi_wvalid (wvalid_i),
      .s_axi_wready (wready[i]),
      .s_axi_bresp  (bresp[2*i+:2]),
      .s_axi_bvalid (bvalid[i]),
      .s_axi_bready (bready_i),
      .s_axi_araddr (araddr_i),
      .s_axi_arprot (prot_i),
      .s_axi_arvalid(arvalid_i),
      .s_axi_arready(arready[i]),
      .s_axi_rdata  (rdata[32*i+:32]),
      .s_axi_rresp  (rresp[2*i+:2]),
      .s_axi_rvalid (rvalid[i]),
      .s_axi_rready (rready_i),
      .irq          (irq[i])
    );

    assign engine_wiped_o[i] = `ZECC_CORE(i).engine_wiped || hurry_i;
  end

  // The first channel. The scalar's range counts in the last cycle of PREPARE, if the command takes
  // a key; the engines' tests while it runs; and the checksum of the key bits as it ends.
  logic range_counts, tests_count, checksum_counts;

  assign range_counts = `ZECC_CORE(0).prepare && `ZECC_CORE(0).u_control.swept_q &&
                        `ZECC_CORE(0).checks_scalar;
  assign tests_count = `ZECC_CORE(0).run;
  assign checksum_counts = `ZECC_CORE(0).run && `ZECC_CORE(0).finished;

  assign engine_error_o = {tests_count ? verdicts_i[6:3] : verdicts_i[13:10], verdicts_i[6:3]};
  assign scalar_zero_o = {range_counts ? verdicts_i[2] : verdicts_i[9], verdicts_i[2]};
  assign scalar_below_order_o = {range_counts ? verdicts_i[1] : verdicts_i[8], verdicts_i[1]};
  assign wrong_bits_o = {checksum_counts ? verdicts_i[0] : verdicts_i[7], verdicts_i[0]};

  // The second. zecc_proof_wipe shows that only a command without error or abort releases.
  logic live, reads_result_q, just_asked_q, released_q, key_differs_q;

  always_ff @(posedge clk_i) begin
    live         <= 1'b1;
    just_asked_q <= arvalid_i && arready[0];
    if (arvalid_i && arready[0]) reads_result_q <= in_page(araddr_i, zecc_regs_pkg::ResultX);
    if (just_asked_q) released_q <= `ZECC_CORE(0).released;
    if (`ZECC_CORE(0).scalar_strobe != '0 && !`ZECC_SAME(operand_data)) key_differs_q <= 1'b1;
  end

  logic never_waits;
  assign never_waits = !`ZECC_CORE(0).HasPrime && `ZECC_CORE(0).CompactDigit == 0;

  always_comb begin
    if (!live) first_cycle_resets: assume (!rst_ni);

    goal_same_handshakes: assert (
      !(^awready || ^wready || ^bvalid || ^arready || ^rvalid || ^irq) &&
      bresp[1:0] == bresp[3:2] && rresp[1:0] == rresp[3:2]);
    goal_same_data: assert (rdata[31:0] == rdata[63:32] || (reads_result_q && released_q));
    goal_no_result_unless_released: assert (!reads_result_q || released_q || rdata == '0);

    goal_same_phase: assert (`ZECC_SAME(prepare) && `ZECC_SAME(run) && `ZECC_SAME(wipe) &&
                             `ZECC_SAME(done) && `ZECC_SAME(cycles));
    goal_same_pace: assert (`ZECC_SAME(tick) && `ZECC_SAME(will_hold) && `ZECC_SAME(engine_wiped));
    goal_same_microcode: assert (`ZECC_SAME(uops) && `ZECC_SAME(new_uop) && `ZECC_SAME(finished));
    goal_same_accesses: assert (`ZECC_SAME(load_addr) && `ZECC_SAME(next_key_bit) &&
                                `ZECC_SAME(store) && `ZECC_SAME(store_addr));

    // This is what lets one set of programs answer both cores.
    goal_same_fetches: assert (
      `ZECC_SAME(engine) && `ZECC_SAME(curve) && `ZECC_SAME(opcode) &&
      `ZECC_SAME(u_microcode.variant_i) &&
      `ZECC_SAME(u_microcode.segment_enable) && `ZECC_SAME(u_microcode.segment_addr) &&
      `ZECC_SAME(u_microcode.line_enable) && `ZECC_SAME(u_microcode.line_addr));

    lemma_address: assert (!u_hold.waiting_q || `ZECC_CORE(0).write_addr_i == u_hold.addr_q[15:2]);
    lemma_pending: assert (!g_copy[0].u_top.u_axil.pending_q || (u_hold.waiting_q && !awready[0]));
    lemma_read: assert (arready[0] || reads_result_q ==
                        in_page({`ZECC_CORE(0).read_addr_i, 2'b00}, zecc_regs_pkg::ResultX));
    lemma_answer: assert (rvalid[0] ? g_copy[0].u_top.u_axil.reading_q == '0
                                    : rdata == '0 && g_copy[0].u_top.u_axil.reading_q != '1);

    if (key_differs_q) begin
      cover_results_differ: cover (rvalid[0] && rdata[31:0] != rdata[63:32]);
      cover_result_withheld: cover (rvalid[0] && reads_result_q && `ZECC_CORE(0).error != '0);
      cover_key_bits_differ: cover (`ZECC_CORE(0).run && `ZECC_CORE(0).uops != '0 &&
                                     !`ZECC_SAME(key_changed));
      cover_engine_sets_pace: cover (`ZECC_CORE(0).run && (!`ZECC_CORE(0).tick || never_waits));
      cover_unused_verdicts_differ: cover (`ZECC_CORE(0).done && ^scalar_zero_o);
    end
  end

`undef ZECC_SAME
`undef ZECC_CORE

endmodule
