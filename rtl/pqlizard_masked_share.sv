// One arithmetic share of u and of w: its memory, and its half of the refresh.
// No wire in here carries anything of the other share, apart from the common load bus.
module pqlizard_masked_share #(
    parameter bit Subtract = 1'b0  // one share gains each mask, and the other loses it
) (
    input logic clk_i,
    input logic clear_i,

    input logic        load_secret_i,
    input logic        load_addend_i,
    input logic [ 8:0] load_addr_i,
    input logic [19:0] load_data_i,

    input logic        refresh_i,  // add mask_i to the pair at addr_i
    input logic        read_i,     // fetch one coefficient of that pair
    input logic [ 9:0] addr_i,     // w lies above u
    input logic        upper_i,
    input logic [19:0] mask_i,     // a cycle after refresh_i

    output logic [9:0] coefficient_o  // two cycles after read_i, and otherwise zero
);

  logic load, read_q, upper_q;
  logic [2:1] refresh_q;
  logic [9:0] addr1_q, addr2_q, coefficient_q;
  logic [19:0] pair, fresh_q, unused_pair;

  assign load = load_secret_i || load_addend_i;

  pqlizard_ram #(
      .Width(20),
      .AddrBits(10)
  ) u_memory (
      .clk_i,
      .a_write_i(load || refresh_q[2]),
      .a_read_i (1'b0),
      .a_addr_i (load ? {load_addend_i, load_addr_i} : addr2_q),
      .a_wdata_i(load ? load_data_i : fresh_q),
      .a_rdata_o(unused_pair),
      .b_read_i (refresh_i || read_i || clear_i),
      .b_addr_i (addr_i),
      .b_rdata_o(pair)
  );

  always_ff @(posedge clk_i) begin
    refresh_q <= {refresh_q[1], refresh_i};
    {read_q, upper_q} <= {read_i, upper_i};
    {addr2_q, addr1_q} <= {addr1_q, addr_i};

    if (!refresh_q[1]) fresh_q <= '0;
    else if (Subtract) fresh_q <= {pair[19:10] - mask_i[19:10], pair[9:0] - mask_i[9:0]};
    else fresh_q <= {pair[19:10] + mask_i[19:10], pair[9:0] + mask_i[9:0]};

    if (!read_q) coefficient_q <= '0;
    else coefficient_q <= upper_q ? pair[19:10] : pair[9:0];
  end

  assign coefficient_o = coefficient_q;

endmodule
