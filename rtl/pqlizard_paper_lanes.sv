// The accumulators of the hardware paper's Algorithms 2 to 4.
//
// An aligned word of v straddles two blocks of f, so lane j > 0 has one adder for two
// registers: ahead (the paper's t_j) and behind (t_(j-Lanes)). What the first block leaves
// behind belongs to the top of f, negated because X^n = -1. It waits in spill (t').
module pqlizard_paper_lanes #(
    parameter int Lanes = 1
) (
    input logic clk_i,
    input logic clear_i,
    input logic decrypt_i,

    input logic load_i,   // a block begins, and value_i is w
    input logic first_i,  // with load_i: which block it is
    input logic second_i,
    input logic last_i,

    input logic             step_i,    // value_i is a word of v
    input logic             negate_i,
    input logic [Lanes-1:0] behind_i,  // the lanes that add to the earlier block

    input  logic [10*Lanes-1:0] value_i,
    output logic [10*Lanes-1:0] finished_o  // t_0, then t_(1-Lanes) .. t_(-1)
);

  for (genvar j = 0; j < Lanes; j++) begin : g_lane
    // The inner lanes of RLZDx4 serve decryption alone, which needs eight bits.
    localparam bit Outer = j == 0 || j == Lanes - 1;

    logic [9:0] ahead_sum_q, augend, sum, sum_d;
    logic carry;

    // Either sign costs one cycle: subtraction is inversion plus a carry-in.
    assign sum = augend + (value_i[10*j+:10] ^ {10{negate_i}}) + 10'(carry);
    assign sum_d = {Outer && !decrypt_i ? sum[9:8] : 2'b0, sum[7:0]};

    always_ff @(posedge clk_i) begin
      if (clear_i) ahead_sum_q <= '0;
      else if (load_i || (step_i && !behind_i[j])) ahead_sum_q <= sum_d;
    end

    if (j == 0) begin : g_single
      assign augend = load_i ? '0 : ahead_sum_q;
      assign carry = negate_i;
      assign finished_o[9:0] = ahead_sum_q;
    end else begin : g_double
      logic [9:0] behind_sum_q, spill_q;

      assign augend = load_i ? (last_i ? ~spill_q : '0) : behind_i[j] ? behind_sum_q : ahead_sum_q;
      assign carry = load_i ? last_i : negate_i;
      assign finished_o[10*j+:10] = behind_sum_q;

      always_ff @(posedge clk_i) begin
        if (clear_i || (load_i && first_i)) behind_sum_q <= '0;
        else if (load_i) behind_sum_q <= ahead_sum_q;
        else if (step_i && behind_i[j]) behind_sum_q <= sum_d;

        if (clear_i) spill_q <= '0;
        else if (load_i && second_i) spill_q <= behind_sum_q;
      end
    end
  end

  logic unused_with_one_lane;
  assign unused_with_one_lane = ^{first_i, second_i, last_i};

endmodule
