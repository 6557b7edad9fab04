// Drives a core's load port: with the bus's words, or with zeros after a wipe or a reset.
module pqlizard_loader (
    input logic clk_i,
    input logic rst_ni,
    input logic wipe_i,

    input logic [ 4:0] write_i,  // never during a wipe
    input logic [ 8:0] write_addr_i,
    input logic [31:0] write_data_i,

    output logic [ 4:0] load_o,
    output logic [ 8:0] load_addr_o,
    output logic [31:0] load_data_o,

    output logic wiping_o,
    output logic wiped_o
);

  // Windows that share a memory take turns. Then zeros flush the pipelines for 16 cycles.
  localparam logic [4:0] FirstTurn = 5'b11001;
  localparam logic [10:0] LastCount = 11'd1024 + 11'd16;

  logic wiping_q;
  logic [10:0] count_q;
  logic [4:0] load_q, swept;
  logic [8:0] addr_q;
  logic [31:0] data_q;

  assign swept = count_q[10] ? '0 : count_q[9] ? ~FirstTurn : FirstTurn;
  assign wiped_o = wiping_q && count_q == LastCount;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      wiping_q <= 1'b1;
      {count_q, load_q, addr_q} <= '0;
    end else begin
      wiping_q <= wipe_i || (wiping_q && !wiped_o);
      count_q  <= wiping_q && !wipe_i ? count_q + 1'b1 : '0;
      load_q   <= wiping_q ? swept : write_i;
      addr_q   <= wiping_q ? count_q[8:0] : write_addr_i;
    end
  end

  always_ff @(posedge clk_i) data_q <= |write_i ? write_data_i : '0;

  assign load_o = load_q;
  assign load_addr_o = addr_q;
  assign load_data_o = data_q;
  assign wiping_o = wiping_q;

endmodule
