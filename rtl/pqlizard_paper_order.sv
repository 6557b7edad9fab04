// The hardware paper's hiding: every block walks the terms from one random start (r_H).
module pqlizard_paper_order (
    input logic clk_i,
    input logic clear_i,
    input logic draw_i,
    input logic step_i,

    input  logic [7:0] random_i,
    input  logic [7:0] last_term_i,
    output logic [7:0] term_o
);

  // The start is uniform when the weight is a power of two, as in the paper. Otherwise a
  // draw past the end is halved: rejecting it would make the time vary.
  logic [7:0] span, drawn, term_q;

  for (genvar i = 0; i < 8; i++) begin : g_span
    assign span[i] = |last_term_i[7:i];
  end
  assign drawn = random_i & span;

  // A block takes as many steps as there are terms, so the next begins at the same one.
  always_ff @(posedge clk_i) begin
    if (clear_i) term_q <= '0;
    else if (draw_i) term_q <= drawn > last_term_i ? drawn >> 1 : drawn;
    else if (step_i) term_q <= term_q == last_term_i ? '0 : term_q + 1'b1;
  end

  assign term_o = term_q;

endmodule
