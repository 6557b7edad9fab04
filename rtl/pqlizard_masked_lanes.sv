// Eight multiply-accumulate lanes mod 1024, with no multiplier.
//
// Every cycle, one coefficient x of a share meets a sliding window of eight coefficients
// of v. A lane keeps one sum for each base-4 digit of v and takes 0, x, 2x or 3x from it, since
// subtraction maps to one LUT a bit.
// Digit d weighs 4^d, so its sum needs 10 - 2d bits. The five sums are put together
// only when the lane is read.
module pqlizard_masked_lanes (
    input logic clk_i,

    input logic [9:0] operand_i,  // enters lane 0, as the window moves up
    input logic [9:0] share_i,    // zero to leave the sums alone

    // These two are a cycle behind the inputs above.
    input logic       restart_i,
    input logic [2:0] lane_i,

    output logic [9:0] total_o  // two cycles after lane_i
);

  logic [79:0] window_q;
  logic [9:0] once_q, thrice_q, total_q;
  logic [49:0] weighted;

  always_ff @(posedge clk_i) begin
    window_q <= {window_q[69:0], operand_i};
    once_q <= share_i;
    thrice_q <= share_i + (share_i << 1);
  end

  for (genvar d = 0; d < 5; d++) begin : g_digit
    localparam int Bits = 10 - 2 * d;

    logic [8*Bits-1:0] sums;
    logic [Bits-1:0] once, twice, thrice, picked_q;
    logic [4*Bits-1:0] four;
    logic [2*Bits-1:0] two;

    assign once = once_q[Bits-1:0];
    assign twice = once << 1;
    assign thrice = thrice_q[Bits-1:0];

    for (genvar lane = 0; lane < 8; lane++) begin : g_lane
      logic [1:0] digit;
      logic [Bits-1:0] sum_q, multiple;

      assign digit = window_q[10*lane+2*d+:2];
      assign multiple = digit[1] ? (digit[0] ? thrice : twice) : (digit[0] ? once : '0);
      assign sums[Bits*lane+:Bits] = sum_q;

      always_ff @(posedge clk_i) sum_q <= restart_i ? '0 : sum_q - multiple;
    end

    assign four = lane_i[2] ? sums[4*Bits+:4*Bits] : sums[0+:4*Bits];
    assign two = lane_i[1] ? four[2*Bits+:2*Bits] : four[0+:2*Bits];
    always_ff @(posedge clk_i) picked_q <= lane_i[0] ? two[Bits+:Bits] : two[0+:Bits];

    assign weighted[10*d+:10] = 10'(picked_q) << (2 * d);
  end

  always_ff @(posedge clk_i) begin
    total_q <= weighted[9:0] + weighted[19:10] + weighted[29:20] + weighted[39:30] + weighted[49:40];
  end

  assign total_o = total_q;

endmodule
