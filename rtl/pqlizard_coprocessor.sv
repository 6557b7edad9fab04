// The RLizard coprocessor: one core behind an AXI4-Lite port of 16 KiB.
// docs/coprocessor.md has the register map, and says what is protected.
module pqlizard_coprocessor #(
    // 0: masked. 8: wide. 1, 2 or 4: the hardware paper's RLZDx1, x2 or x4.
    parameter int Core = pqlizard_pkg::CoreMasked,
    // The paper's countermeasures, for its cores alone. They leak.
    parameter bit Masking = 1'b0,
    parameter bit Hiding = 1'b0,
    parameter bit StartMask = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    // Named as in the AXI specification, so that vendors' tools recognise the bus.
    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [13:0] s_axi_awaddr,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [13:0] s_axi_araddr,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,

    // A word of full entropy passes in each cycle that has both valid and ready.
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_i,
    output logic        entropy_ready_o,

    output logic irq_o
);

  localparam bit IsMasked = Core == pqlizard_pkg::CoreMasked;
  localparam bit StopsEarly = IsMasked || Core == pqlizard_pkg::CoreWide;
  localparam logic [7:0] Version = 8'd1;
  localparam logic [31:0] Configuration = 32'({StartMask, Hiding, Masking, 8'(Core), Version});

  logic write, write_allowed, read, read_allowed, refused;
  logic [11:0] write_addr, read_addr;
  logic [31:0] write_data, read_data;

  pqlizard_axi_port u_port (
      .write_o(write),
      .write_addr_o(write_addr),
      .write_data_o(write_data),
      .write_allowed_i(write_allowed),
      .read_o(read),
      .read_addr_o(read_addr),
      .read_allowed_i(read_allowed),
      .read_data_i(read_data),
      .refused_o(refused),
      .*
  );

  // Eight windows of 512 words: the registers, five to write operands, two to read results.
  // No path leads from an operand's memory to the bus.

  logic busy, register_writable, register_readable, reads_result;
  logic [4:0] to_window_d, to_window_q;
  logic [31:0] register_data, result_data;

  for (genvar i = 0; i < 5; i++) begin : g_window
    logic exists;

    // A sparse core has the operand's window, and 128 words of terms.
    assign exists = IsMasked || i == pqlizard_pkg::LoadOperand
                    || (i == pqlizard_pkg::LoadSecret && write_addr[8:7] == '0);
    assign to_window_d[i] = exists && !busy && write_addr[11:9] == 3'(i + 1);
  end

  always_ff @(posedge clk_i) to_window_q <= to_window_d;
  assign write_allowed = register_writable || |to_window_q;

  assign reads_result = !busy && read_addr[11:10] == 2'b11 && (IsMasked || !read_addr[9]);
  assign read_allowed = register_readable || reads_result;
  assign read_data = register_data | result_data;

  logic start, done, wipe, wiping, wiped, result_valid;
  logic [1:0] op;
  logic [9:0] index_mask, last_index;
  logic [7:0] last_term;
  logic [4:0] load;
  logic [8:0] load_addr;
  logic [31:0] load_data;
  logic [19:0] result;

  pqlizard_registers #(
      .Configuration(Configuration)
  ) u_registers (
      .clk_i,
      .rst_ni,
      .write_i(write),
      .write_addr_i(write_addr),
      .write_data_i(write_data),
      .write_allowed_o(register_writable),
      .read_addr_i(read_addr),
      .read_allowed_o(register_readable),
      .read_data_o(register_data),
      .wiping_i(wiping),
      .starved_i(entropy_ready_o && !entropy_valid_i),
      .done_i(done),
      .wiped_i(wiped),
      .refused_i(refused),
      .busy_o(busy),
      .start_o(start),
      .wipe_o(wipe),
      .op_o(op),
      .index_mask_o(index_mask),
      .last_index_o(last_index),
      .last_term_o(last_term),
      .irq_o
  );

  pqlizard_loader u_loader (
      .clk_i,
      .rst_ni,
      .wipe_i(wipe),
      .write_i(write ? to_window_q : 5'b0),
      .write_addr_i(write_addr[8:0]),
      .write_data_i(write_data),
      .load_o(load),
      .load_addr_o(load_addr),
      .load_data_o(load_data),
      .wiping_o(wiping),
      .wiped_o(wiped)
  );

  pqlizard_core #(
      .Core(Core),
      .Masking(Masking),
      .Hiding(Hiding),
      .StartMask(StartMask)
  ) u_core (
      .clk_i,
      .clear_i(wiping),
      .load_i(load),
      .load_addr_i(load_addr),
      .load_data_i(load_data),
      .start_i(start),
      .op_i(op),
      .index_mask_i(index_mask),
      .last_index_i(last_index),
      .last_term_i(last_term),
      .entropy_valid_i,
      .entropy_i,
      .entropy_ready_o,
      .result_valid_o(result_valid),
      .result_o(result)
  );

  pqlizard_results #(
      .Shares(IsMasked ? 2 : 1)
  ) u_results (
      .clk_i,
      .wiping_i(wiping),
      .wipe_addr_i(load_addr),
      .valid_i(result_valid),
      .pair_i(result),
      .last_pair_i(StopsEarly ? last_index[9:1] : index_mask[9:1]),
      .done_o(done),
      .read_i(read && reads_result),
      .read_share_i(read_addr[9]),
      .read_addr_i(read_addr[8:0]),
      .read_data_o(result_data)
  );

endmodule
