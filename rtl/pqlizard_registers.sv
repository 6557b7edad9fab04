// The shell's registers. They accept only a command that the core can carry out.
module pqlizard_registers #(
    parameter logic [31:0] Configuration = '0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        write_i,
    input  logic [ 8:0] write_addr_i,
    input  logic [31:0] write_data_i,
    output logic        write_allowed_o,

    input  logic [ 8:0] read_addr_i,
    output logic        read_allowed_o,
    output logic [31:0] read_data_o,

    input logic wiping_i,
    input logic starved_i,
    input logic done_i,
    input logic wiped_i,
    input logic refused_i,

    output logic       busy_o,
    output logic       start_o,
    output logic       wipe_o,
    output logic [1:0] op_o,
    output logic [9:0] index_mask_o,
    output logic [9:0] last_index_o,
    output logic [7:0] last_term_o,
    output logic       irq_o
);

  localparam logic [8:0] RegIdentity = 9'd0;
  localparam logic [8:0] RegConfiguration = 9'd1;
  localparam logic [8:0] RegStatus = 9'd2;
  localparam logic [8:0] RegCommand = 9'd3;
  localparam logic [8:0] RegEvents = 9'd4;
  localparam logic [8:0] RegInterrupts = 9'd5;
  localparam logic [8:0] RegDegree = 9'd6;
  localparam logic [8:0] RegWeight = 9'd7;
  localparam logic [8:0] RegLength = 9'd8;
  localparam logic [8:0] RegCycles = 9'd9;

  localparam logic [31:0] Identity = 32'h524c_5a44;  // "RLZD"
  localparam logic [31:0] CommandWipe = 32'd8;  // 4 .. 7 start an operation

  logic running_q, start_q, irq_q;
  logic [1:0] op_q;
  logic [2:0] events_q, events_d, interrupts_q;
  logic [9:0] index_mask_q, last_index_q;
  logic [7:0] last_term_q;
  logic [31:0] cycles_q;

  // Sizes are written as counts, and kept as the last index.
  logic [9:0] last;
  logic is_count, is_degree, is_weight, is_length, is_start, is_wipe;

  assign last = write_data_i[9:0] - 1'b1;
  assign is_count = write_data_i[31:11] == '0 && write_data_i[10] == (write_data_i[9:0] == '0);
  assign is_degree = is_count && (write_data_i[9:0] & last) == '0 && write_data_i[3:0] == '0;
  assign is_weight = is_count && last[9:8] == '0;
  assign is_length = is_count && write_data_i[2:0] == '0;
  assign is_start = write_data_i[31:2] == 30'd1 && last_index_q <= index_mask_q;
  assign is_wipe = write_data_i == CommandWipe;

  assign busy_o = running_q || wiping_i;

  always_comb begin
    case (write_addr_i)
      RegCommand: write_allowed_o = is_wipe || (is_start && !busy_o);
      RegEvents, RegInterrupts: write_allowed_o = 1'b1;
      RegDegree: write_allowed_o = is_degree && !busy_o;
      RegWeight: write_allowed_o = is_weight && !busy_o;
      RegLength: write_allowed_o = is_length && !busy_o;
      default: write_allowed_o = 1'b0;
    endcase
  end

  always_comb begin
    read_allowed_o = 1'b1;
    read_data_o = '0;
    case (read_addr_i)
      RegIdentity: read_data_o = Identity;
      RegConfiguration: read_data_o = Configuration;
      RegStatus: read_data_o = 32'({starved_i, wiping_i, busy_o});
      RegEvents: read_data_o = 32'(events_q);
      RegInterrupts: read_data_o = 32'(interrupts_q);
      RegDegree: read_data_o = 32'(index_mask_q) + 32'd1;
      RegWeight: read_data_o = 32'(last_term_q) + 32'd1;
      RegLength: read_data_o = 32'(last_index_q) + 32'd1;
      RegCycles: read_data_o = cycles_q;
      default: read_allowed_o = 1'b0;
    endcase
  end

  logic write, command, start;
  logic [2:0] acknowledged;

  assign write = write_i && write_allowed_o;
  assign command = write && write_addr_i == RegCommand;
  assign start = command && !is_wipe;
  assign wipe_o = command && is_wipe;

  // A command withdraws the event that will end it. WIPED outlasts a start, so that a driver
  // learns of a reset that struck after it had loaded the operands.
  assign acknowledged = write && write_addr_i == RegEvents ? write_data_i[2:0] : '0;
  assign events_d = ((events_q & ~acknowledged) | {refused_i, wiped_i, done_i && running_q})
                    & {1'b1, !wipe_o, !command};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {running_q, start_q, irq_q, op_q, events_q, interrupts_q, cycles_q} <= '0;
      index_mask_q <= 10'd1023;
      last_index_q <= 10'd1023;
      last_term_q <= 8'd127;
    end else begin
      start_q <= start;
      events_q <= events_d;
      irq_q <= |(events_q & interrupts_q);

      if (command) running_q <= start;
      else if (done_i) running_q <= 1'b0;

      if (start) cycles_q <= '0;
      else if (running_q) cycles_q <= cycles_q + 1'b1;

      if (start) op_q <= write_data_i[1:0];
      if (write && write_addr_i == RegInterrupts) interrupts_q <= write_data_i[2:0];
      if (write && write_addr_i == RegDegree) index_mask_q <= last;
      if (write && write_addr_i == RegWeight) last_term_q <= last[7:0];
      if (write && write_addr_i == RegLength) last_index_q <= last;
    end
  end

  assign start_o = start_q;
  assign op_o = op_q;
  assign index_mask_o = index_mask_q;
  assign last_index_o = last_index_q;
  assign last_term_o = last_term_q;
  assign irq_o = irq_q;

endmodule
