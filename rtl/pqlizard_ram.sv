// The dual-port memory of every core: port A writes or reads, port B reads.
// Data appears one cycle after its address, and stays until the port's next read.
module pqlizard_ram #(
    parameter int Width = 32,
    parameter int AddrBits = 9
) (
    input logic clk_i,

    input  logic                a_write_i,
    input  logic                a_read_i,
    input  logic [AddrBits-1:0] a_addr_i,
    input  logic [   Width-1:0] a_wdata_i,
    output logic [   Width-1:0] a_rdata_o,

    input  logic                b_read_i,
    input  logic [AddrBits-1:0] b_addr_i,
    output logic [   Width-1:0] b_rdata_o
);

  // No user relies on what port B reads from a word that is being written.
  (* no_rw_check *) logic [Width-1:0] words[2**AddrBits];
  logic [Width-1:0] a_rdata_q, b_rdata_q;

  always_ff @(posedge clk_i) begin
    if (a_write_i) words[a_addr_i] <= a_wdata_i;
    else if (a_read_i) a_rdata_q <= words[a_addr_i];
  end

  always_ff @(posedge clk_i) begin
    if (b_read_i) b_rdata_q <= words[b_addr_i];
  end

  assign a_rdata_o = a_rdata_q;
  assign b_rdata_o = b_rdata_q;

endmodule
