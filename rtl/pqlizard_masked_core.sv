// f = u*v + w on two dense arithmetic shares of u and w. v is public. A run has three passes:
//
//   refresh   (u0, w0) += mask and (u1, w1) -= mask, in place, with a new mask for each word
//   share 0   f0 = u0*v + w0 leaves the core
//   share 1   f1 = u1*v + w1 leaves the core
//
// Addresses come from the sequencer alone. The shares have a memory each, and meet the
// lanes in different passes. A pass opens with a gap in which zeros fill the datapath, so
// no register steps from a function of one share to a function of the other.
module pqlizard_masked_core (
    input logic clk_i,
    input logic clear_i,

    input logic [ 4:0] load_i,
    input logic [ 8:0] load_addr_i,
    input logic [31:0] load_data_i,

    input logic       start_i,
    input logic [1:0] op_i,
    input logic [9:0] index_mask_i,
    input logic [9:0] last_index_i,

    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_i,
    output logic        entropy_ready_o,

    output logic        result_valid_o,
    output logic [19:0] result_o
);

  logic decrypt, rounds;
  logic [19:0] load_pair;

  assign decrypt = op_i == pqlizard_pkg::OpDecrypt;
  assign rounds = op_i == pqlizard_pkg::OpEncrypt1 || op_i == pqlizard_pkg::OpEncrypt2;
  assign load_pair = {load_data_i[25:16], load_data_i[9:0]};

  // Stage 0: the passes. A gap's eight cycles read the lanes out and refill the window.

  logic refreshing_q, next_pass_q;
  logic [1:0] computing_q;  // one bit for each share
  logic gap, term, finish, refresh, emit, unused_last_block;
  logic [9:0] step;
  logic [10:0] base;

  pqlizard_sequencer #(
      .StepBits(10),
      .Gap(8)
  ) u_sequencer (
      .clk_i,
      .clear_i,
      .start_i(start_i || next_pass_q),
      .advance_i(!entropy_ready_o || entropy_valid_i),
      .lane_mask_i(3'd7),
      .last_index_i(refreshing_q ? 10'd7 : last_index_i),
      .last_step_i(index_mask_i),
      .gap_o(gap),
      .term_o(term),
      .step_o(step),
      .base_o(base),
      .last_block_o(unused_last_block),
      .finish_o(finish)
  );

  always_ff @(posedge clk_i) begin
    if (clear_i) {computing_q, refreshing_q} <= '0;
    else if (start_i || finish) {computing_q, refreshing_q} <= {computing_q[0], refreshing_q, start_i};
    next_pass_q <= !clear_i && finish && !computing_q[1];
  end

  assign entropy_ready_o = !clear_i && refreshing_q && term;
  assign refresh = entropy_ready_o && entropy_valid_i;
  assign emit = gap && !refreshing_q && base != '0;

  // Stages 0 to 2: a coefficient of one share. The refresh visits u and w by turns; a gap
  // fetches w for the block that has ended.

  logic fetch;
  logic [9:0] share_addr;
  logic [19:0] mask_q, coefficients;

  assign fetch = term || (emit && op_i != pqlizard_pkg::OpEncrypt1);
  assign share_addr = term ? {refreshing_q && step[0], step[9:1]} : {1'b1, base[9:3] - 7'd1, step[2:1]};

  always_ff @(posedge clk_i) mask_q <= refresh ? entropy_i[19:0] : '0;

  for (genvar share = 0; share < 2; share++) begin : g_share
    pqlizard_masked_share #(
        .Subtract(share == 1)
    ) u_share (
        .clk_i,
        .clear_i,
        .load_secret_i(load_i[pqlizard_pkg::LoadSecret+share]),
        .load_addend_i(load_i[pqlizard_pkg::LoadAddend+share]),
        .load_addr_i,
        .load_data_i(load_pair),
        .refresh_i(refresh),
        .read_i(computing_q[share] && fetch),
        .addr_i(share_addr),
        .upper_i(step[0]),
        .mask_i(mask_q),
        .coefficient_o(coefficients[10*share+:10])
    );
  end

  // Stages 0 to 2: v[base - step]. The lanes subtract, as decryption does, so it is negated
  // for the other operations, and again where the index has passed X^n.

  logic [10:0] index;
  logic [19:0] operands, unused_operands;
  logic [9:0] operand, operand_q;
  logic upper_q, negate_q;

  assign index = base - {!term, step};
  assign operand = upper_q ? operands[19:10] : operands[9:0];

  pqlizard_ram #(
      .Width(20)
  ) u_operand (
      .clk_i,
      .a_write_i(load_i[pqlizard_pkg::LoadOperand]),
      .a_read_i (1'b0),
      .a_addr_i (load_addr_i),
      .a_wdata_i(load_pair),
      .a_rdata_o(unused_operands),
      .b_read_i (1'b1),
      .b_addr_i (index[9:1] & index_mask_i[9:1]),
      .b_rdata_o(operands)
  );

  always_ff @(posedge clk_i) begin
    upper_q   <= index[0];
    negate_q  <= index[10] == decrypt;
    operand_q <= negate_q ? -operand : operand;
  end

  // Stages 2 to 5: the lanes. Bit s of each flag belongs to stage s.

  logic [2:1] term_q;
  logic [6:1] emit_q;
  logic [2:1] constant_q;
  logic [6:1] lane0_q;
  logic [3:1] lane1_q, lane2_q;
  logic restart_q;
  logic [9:0] coefficient, total, addend3_q, addend4_q, addend5_q;

  // At most one of the two is not zero.
  assign coefficient = coefficients[19:10] | coefficients[9:0];

  always_ff @(posedge clk_i) begin
    term_q <= {term_q[1], term};
    emit_q <= {emit_q[5:1], emit};
    constant_q <= {constant_q[1], rounds && computing_q[0]};
    lane0_q <= {lane0_q[5:1], step[0]};
    lane1_q <= {lane1_q[2:1], step[1]};
    lane2_q <= {lane2_q[2:1], step[2]};
    restart_q <= clear_i || (!term_q[2] && lane2_q[2] && lane1_q[2] && lane0_q[2]);

    addend3_q <= emit_q[2] ? coefficient + (constant_q[2] ? pqlizard_pkg::Rounding : '0) : '0;
    {addend5_q, addend4_q} <= {addend4_q, addend3_q};
  end

  pqlizard_masked_lanes u_lanes (
      .clk_i,
      .operand_i(operand_q),
      .share_i(term_q[2] ? coefficient : '0),
      .restart_i(restart_q),
      .lane_i({lane2_q[3], lane1_q[3], lane0_q[3]}),
      .total_o(total)
  );

  // Stages 5 and 6: add w, and pair the coefficients.

  logic [9:0] sum, high_q, low_q;

  assign sum = total + addend5_q;

  always_ff @(posedge clk_i) begin
    high_q <= emit_q[5] ? {decrypt ? 2'b0 : sum[9:8], sum[7:0]} : '0;
    low_q  <= high_q;
  end

  assign result_valid_o = emit_q[6] && lane0_q[6];
  assign result_o = {high_q, low_q};

  logic unused_bits;
  assign unused_bits = ^{load_data_i, entropy_i};

endmodule
