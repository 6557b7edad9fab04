// The shell's registers. They accept only a command that the core can carry out.
module pqlizard_registers #(
    parameter logic [31:0] Configuration = '0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        write_i,
    input  logic [11:0] write_addr_i,  // this and the data come a cycle early
    input  logic [31:0] write_data_i,
    output logic        write_allowed_o,

    input  logic [11:0] read_addr_i,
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

  localparam logic [11:0] RegIdentity = 12'd0;
  localparam logic [11:0] RegConfiguration = 12'd1;
  localparam logic [11:0] RegStatus = 12'd2;
  localparam logic [11:0] RegCommand = 12'd3;
  localparam logic [11:0] RegEvents = 12'd4;
  localparam logic [11:0] RegInterrupts = 12'd5;
  localparam logic [11:0] RegDegree = 12'd6;
  localparam logic [11:0] RegWeight = 12'd7;
  localparam logic [11:0] RegLength = 12'd8;
  localparam logic [11:0] RegCycles = 12'd9;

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

  // What the write in the next cycle may do. Only a write can make the core busy.
  logic to_start_q, to_wipe_q, to_events_q, to_interrupts_q, to_degree_q, to_weight_q, to_length_q;

  always_ff @(posedge clk_i) begin
    to_start_q <= write_addr_i == RegCommand && is_start && !busy_o;
    to_wipe_q <= write_addr_i == RegCommand && is_wipe;
    to_events_q <= write_addr_i == RegEvents;
    to_interrupts_q <= write_addr_i == RegInterrupts;
    to_degree_q <= write_addr_i == RegDegree && is_degree && !busy_o;
    to_weight_q <= write_addr_i == RegWeight && is_weight && !busy_o;
    to_length_q <= write_addr_i == RegLength && is_length && !busy_o;
  end

  assign write_allowed_o = |{to_start_q, to_wipe_q, to_events_q, to_interrupts_q,
                             to_degree_q, to_weight_q, to_length_q};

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

  logic command, start;
  logic [2:0] acknowledged;

  assign start = write_i && to_start_q;
  assign wipe_o = write_i && to_wipe_q;
  assign command = start || wipe_o;

  // A command withdraws the event that will end it. WIPED outlasts a start, so that a driver
  // learns of a reset that struck after it had loaded the operands.
  assign acknowledged = write_i && to_events_q ? write_data_i[2:0] : '0;
  assign events_d = ((events_q & ~acknowledged) | {refused_i, wiped_i, done_i && running_q})
                    & {1'b1, !wipe_o, !command};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {running_q, start_q, irq_q, op_q, events_q, interrupts_q} <= '0;
      index_mask_q <= 10'd1023;
      last_index_q <= 10'd1023;
      last_term_q <= 8'd127;
    end else begin
      start_q <= start;
      events_q <= events_d;
      irq_q <= |(events_q & interrupts_q);

      if (command) running_q <= start;
      else if (done_i) running_q <= 1'b0;

      if (start) op_q <= write_data_i[1:0];
      if (write_i && to_interrupts_q) interrupts_q <= write_data_i[2:0];
      if (write_i && to_degree_q) index_mask_q <= last;
      if (write_i && to_weight_q) last_term_q <= last[7:0];
      if (write_i && to_length_q) last_index_q <= last;
    end
  end

  always_ff @(posedge clk_i) begin
    if (start || wiping_i) cycles_q <= '0;
    else if (running_q) cycles_q <= cycles_q + 1'b1;
  end

  assign start_o = start_q;
  assign op_o = op_q;
  assign index_mask_o = index_mask_q;
  assign last_index_o = last_index_q;
  assign last_term_o = last_term_q;
  assign irq_o = irq_q;

endmodule
