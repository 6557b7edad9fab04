// Keeps a core's results until the bus reads them, in one memory for each share.
module pqlizard_results #(
    parameter int Shares = 1
) (
    input logic clk_i,

    input logic       wiping_i,
    input logic [8:0] wipe_addr_i,

    input  logic        valid_i,
    input  logic [19:0] pair_i,
    input  logic [ 8:0] last_pair_i,
    output logic        done_o,

    input  logic        read_i,
    input  logic        read_share_i,
    input  logic [ 8:0] read_addr_i,
    output logic [31:0] read_data_o    // in the next cycle, and otherwise zero
);

  logic share_q, share_ends;
  logic [8:0] index_q;
  logic [39:0] pairs;
  logic [19:0] pair;

  assign share_ends = valid_i && index_q == last_pair_i;
  assign done_o = share_ends && share_q == 1'(Shares - 1);

  always_ff @(posedge clk_i) begin
    if (wiping_i || done_o) {share_q, index_q} <= '0;
    else if (share_ends) {share_q, index_q} <= {1'b1, 9'b0};
    else if (valid_i) index_q <= index_q + 1'b1;
  end

  for (genvar share = 0; share < 2; share++) begin : g_share
    if (share < Shares) begin : g_kept
      logic write, read, read_q;
      logic [19:0] stored, unused_stored;

      assign write = valid_i && share_q == 1'(share);
      assign read = read_i && read_share_i == 1'(share);

      pqlizard_ram #(
          .Width(20)
      ) u_memory (
          .clk_i,
          .a_write_i(wiping_i || write),
          .a_read_i (1'b0),
          .a_addr_i (wiping_i ? wipe_addr_i : index_q),
          .a_wdata_i(write && !wiping_i ? pair_i : 20'b0),
          .a_rdata_o(unused_stored),
          .b_read_i (wiping_i || read),
          .b_addr_i (read_addr_i),
          .b_rdata_o(stored)
      );

      always_ff @(posedge clk_i) read_q <= read;
      assign pairs[20*share+:20] = read_q ? stored : '0;
    end else begin : g_absent
      assign pairs[20*share+:20] = '0;
    end
  end

  assign pair = pairs[39:20] | pairs[19:0];
  assign read_data_o = {6'b0, pair[19:10], 6'b0, pair[9:0]};

endmodule
