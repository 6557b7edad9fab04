// Eight coefficients a cycle from two block RAMs, for the first l coefficients of f.
//
// Each RAM holds all of v, two coefficients a word, so the four ports read any four
// consecutive words and no rotator is needed. An even position adds them to lanes 0 .. 7,
// an odd one to lanes 1 .. 8, and lane 8 becomes lane 0 of the next block. The run starts
// one block early to fill it. That leaves no port for the terms, which sit in LUT RAM.
//
// The secret steers addresses: this core has no defence against power analysis.
module pqlizard_wide_core (
    input logic clk_i,
    input logic clear_i,

    input logic [ 1:0] load_i,
    input logic [ 8:0] load_addr_i,
    input logic [31:0] load_data_i,

    input logic       start_i,
    input logic [1:0] op_i,
    input logic [9:0] index_mask_i,
    input logic [9:0] last_index_i,
    input logic [7:0] last_term_i,

    output logic        result_valid_o,
    output logic [19:0] result_o
);

  logic decrypt;
  assign decrypt = op_i == pqlizard_pkg::OpDecrypt;

  // Stage 0: choose a term. Each of a gap's four cycles hands over one pair of f.

  logic gap, term, unused_last_block, unused_finish;
  logic [7:0] step;
  logic [10:0] base;

  pqlizard_sequencer #(
      .Gap(4),
      .FirstBase(-8)
  ) u_sequencer (
      .clk_i,
      .clear_i,
      .start_i,
      .advance_i(1'b1),
      .lane_mask_i(3'd7),
      .last_index_i,
      .last_step_i(last_term_i),
      .gap_o(gap),
      .term_o(term),
      .step_o(step),
      .base_o(base),
      .last_block_o(unused_last_block),
      .finish_o(unused_finish)
  );

  logic load_terms, load_operand;
  logic [21:0] terms, unused_terms;

  assign load_terms = load_i[pqlizard_pkg::LoadSecret];
  assign load_operand = load_i[pqlizard_pkg::LoadOperand];

  // Even and odd terms have a memory each, small enough that synthesis prefers LUTs for it.
  for (genvar half = 0; half < 2; half++) begin : g_terms
    pqlizard_ram #(
        .Width(11),
        .AddrBits(7)
    ) u_terms (
        .clk_i,
        .a_write_i(load_terms),
        .a_read_i (1'b1),
        .a_addr_i (load_terms ? load_addr_i[6:0] : step[7:1]),
        .a_wdata_i(load_data_i[16*half+:11]),
        .a_rdata_o(terms[11*half+:11]),
        .b_read_i (1'b0),
        .b_addr_i (7'b0),
        .b_rdata_o(unused_terms[11*half+:11])
    );
  end

  // Bit s of each of these belongs to stage s.
  logic [6:1] emit_q;
  logic [5:1] pair0_q, pair1_q;
  logic [4:1] term_q;
  logic [5:2] odd_q;
  logic [4:2] sign_q;
  logic [7:0] block1_q, block2_q;
  logic [8:0] not_shift2_q;  // inverted, as the subtractors want it
  logic [10:0] chosen;

  // Stage 1: the position, in words. In a gap, a shift of 7 .. 4 words points port 3 at
  // the block that has ended, whose spare bits hold w.
  assign chosen = pair0_q[1] ? terms[21:11] : terms[10:0];

  always_ff @(posedge clk_i) begin
    emit_q <= {emit_q[5:1], gap && base != '0 && base[10:9] != 2'b11};  // past -8 and 0
    term_q <= {term_q[3:1], term};
    pair0_q <= {pair0_q[4:1], step[0]};
    pair1_q <= {pair1_q[4:1], step[1]};
    odd_q <= {odd_q[4:2], chosen[0]};
    sign_q <= {sign_q[3:2], chosen[10] ^ decrypt};
    block1_q <= base[10:3];
    block2_q <= block1_q;
    not_shift2_q <= term_q[1] ? ~chosen[9:1] : {~7'b1, pair1_q[1], pair0_q[1]};
  end

  // Stages 2 to 4: four addresses, and their words. A negative address has passed X^n.

  logic [35:0] addresses;
  logic [127:0] words;
  logic [3:0] negative;
  logic [79:0] window_q;
  logic [15:0] spare_q;

  for (genvar port = 0; port < 4; port++) begin : g_port
    logic [9:0] index3_q;
    logic wrapped4_q;

    always_ff @(posedge clk_i) begin
      index3_q <= {block2_q, 2'(port)} - {1'b0, ~not_shift2_q};
      wrapped4_q <= index3_q[9];
      window_q[20*port+:20] <= {words[32*port+16+:10], words[32*port+:10]};
    end

    assign addresses[9*port+:9] = index3_q[8:0] & {index_mask_i[9:4], 3'b111};
    assign negative[port] = wrapped4_q ^ sign_q[4];
  end

  for (genvar copy = 0; copy < 2; copy++) begin : g_copy
    pqlizard_ram u_operand (
        .clk_i,
        .a_write_i(load_operand),
        .a_read_i (1'b1),
        .a_addr_i (load_operand ? load_addr_i : addresses[18*copy+:9]),
        .a_wdata_i(load_data_i),
        .a_rdata_o(words[64*copy+:32]),
        .b_read_i (1'b1),
        .b_addr_i (addresses[18*copy+9+:9]),
        .b_rdata_o(words[64*copy+32+:32])
    );
  end

  logic unused_bits;
  assign unused_bits = ^{words, index_mask_i[3:0]};

  // Stage 5: accumulate. The lanes turn over in a gap's last cycle.

  logic turn_q;
  logic [89:0] sums;

  always_ff @(posedge clk_i) begin
    turn_q  <= clear_i || (!term_q[4] && pair1_q[4] && pair0_q[4]);
    spare_q <= {words[127:120], words[111:104]};
  end

  for (genvar lane = 0; lane <= 8; lane++) begin : g_lane
    localparam int Even = lane == 8 ? 7 : lane;
    localparam int Odd = lane == 0 ? 0 : lane - 1;

    logic [9:0] sum_q, sum_d, value;
    logic negate_q, step_q, unused_borrow;

    // Either sign costs one cycle: x + y = x - ~y - 1. Written as a subtraction, the sum
    // keeps its place on the carry chain, and the rest of a bit fits one LUT.
    assign value = odd_q[5] ? window_q[10*Odd+:10] : window_q[10*Even+:10];
    assign {sum_d, unused_borrow} = {sum_q, 1'b0} - {value ^ {10{!negate_q}}, !negate_q};
    assign sums[10*lane+:10] = sum_q;

    always_ff @(posedge clk_i) begin
      negate_q <= odd_q[4] ? negative[Odd/2] : negative[Even/2];
      step_q <= term_q[4] && (odd_q[4] ? lane != 0 : lane != 8);

      if (turn_q) sum_q <= lane == 0 ? sums[89:80] : '0;
      else if (step_q) sum_q <= sum_d;
    end
  end

  // Stages 5 and 6: pick a pair of sums, and add w.

  logic valid_q;

  for (genvar half = 0; half < 2; half++) begin : g_output
    logic [9:0] addend, addend_q, picked_q, result_d, result_q;

    pqlizard_addend u_addend (
        .op_i,
        .spare_i (spare_q[8*half+:8]),
        .addend_o(addend)
    );

    assign result_d = picked_q + addend_q;
    assign result_o[10*half+:10] = result_q;

    always_ff @(posedge clk_i) begin
      addend_q <= addend;
      picked_q <= pair1_q[5] ? (pair0_q[5] ? sums[60+10*half+:10] : sums[40+10*half+:10])
                             : (pair0_q[5] ? sums[20+10*half+:10] : sums[10*half+:10]);
      result_q <= {decrypt ? 2'b0 : result_d[9:8], result_d[7:0]};
    end
  end

  always_ff @(posedge clk_i) valid_q <= emit_q[6];
  assign result_valid_o = valid_q;

endmodule
