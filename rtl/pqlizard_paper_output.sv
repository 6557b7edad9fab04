// Gathers the finished coefficients of a paper core into pairs (the paper's WrdOut).
//
// The gap after block k yields f_k and the Lanes - 1 coefficients below it. f_k is held
// for one block, to leave with the coefficients above it.
module pqlizard_paper_output #(
    parameter int Lanes = 1
) (
    input logic clk_i,
    input logic clear_i,
    input logic decrypt_i,

    input logic gap_i,
    input logic first_i,   // with gap_i: which gap it is
    input logic second_i,
    input logic odd_i,
    input logic finish_i,

    input logic [10*Lanes-1:0] finished_i,

    output logic        result_valid_o,
    output logic [19:0] result_o
);

  logic [1:0] tail_q;
  logic [9:0] held_q, upper;
  logic [19:0] result_q, extra;
  logic valid_q, emit, emit_extra;

  // The top Lanes - 1 coefficients leave after the last gap (Algorithm 4, line 28).
  assign emit = Lanes == 1 ? gap_i && !first_i && !odd_i
                           : (gap_i && !first_i && !second_i) || tail_q[1];

  if (Lanes == 4) begin : g_two_pairs
    logic [19:0] extra_q;
    logic extra_valid_q;

    always_ff @(posedge clk_i) begin
      extra_valid_q <= emit && decrypt_i;
      if (clear_i) extra_q <= '0;
      else if (emit) extra_q <= finished_i[39:20];
    end

    assign upper = decrypt_i ? finished_i[19:10] : finished_i[39:30];
    assign extra = extra_q;
    assign emit_extra = extra_valid_q;
  end else begin : g_one_pair
    logic unused_decrypt;

    assign unused_decrypt = decrypt_i;
    assign upper = finished_i[10*(Lanes-1)+:10];
    assign extra = '0;
    assign emit_extra = 1'b0;
  end

  always_ff @(posedge clk_i) begin
    tail_q  <= {tail_q[0], gap_i && finish_i};
    valid_q <= emit || emit_extra;

    if (clear_i) held_q <= '0;
    else if (gap_i) held_q <= finished_i[9:0];

    if (clear_i) result_q <= '0;
    else if (emit || emit_extra) result_q <= emit_extra ? extra : {upper, held_q};
  end

  assign result_valid_o = valid_q;
  assign result_o = result_q;

endmodule
