// The two nested loops of every core. It sees no operand, so time cannot depend on one.
//
// A block is the group of coefficients that a core's lanes compute together. A run is
//
//   gap, terms, gap, terms, ..., gap, terms, gap
//
// In a gap the core hands over the block that has ended and prepares the next. step_o
// counts -Gap .. -1 through a gap, then 0 .. last_step_i through the terms.
module pqlizard_sequencer #(
    parameter int StepBits = 8,
    parameter int Gap = 1,
    parameter int FirstBase = 0
) (
    input logic clk_i,
    input logic clear_i,
    input logic start_i,
    input logic advance_i,

    input logic [         2:0] lane_mask_i,  // lanes - 1
    input logic [         9:0] last_index_i,
    input logic [StepBits-1:0] last_step_i,

    output logic                gap_o,
    output logic                term_o,
    output logic [StepBits-1:0] step_o,
    output logic [        10:0] base_o,        // the block's first coefficient, signed
    output logic                last_block_o,
    output logic                finish_o       // the last cycle of the run
);

  localparam int Bits = StepBits + 1;
  localparam logic [StepBits:0] FirstStep = Bits'(-Gap);

  logic busy_q, closing_q;
  logic [StepBits:0] step_q;
  logic [10:0] base_q, top;
  logic block_ends;

  assign gap_o = busy_q && step_q[StepBits];
  assign term_o = !step_q[StepBits];
  assign step_o = step_q[StepBits-1:0];
  assign base_o = base_q & {8'hff, ~lane_mask_i};

  assign top = base_q | 11'(lane_mask_i);
  assign last_block_o = top == 11'(last_index_i);
  assign block_ends = step_q == {1'b0, last_step_i};
  assign finish_o = closing_q && &(step_q | FirstStep);

  logic rest;
  assign rest = !busy_q || (advance_i && finish_o);

  always_ff @(posedge clk_i) begin
    if (clear_i) busy_q <= 1'b0;
    else busy_q <= start_i || !rest;

    if (rest || (advance_i && block_ends)) step_q <= FirstStep;
    else if (advance_i) step_q <= step_q + 1'b1;

    if (rest) begin
      base_q <= 11'(FirstBase);
      closing_q <= 1'b0;
    end else if (advance_i && block_ends) begin
      base_q <= top + 1'b1;
      closing_q <= last_block_o;
    end
  end

endmodule
