// Turns AXI4-Lite transfers into one-cycle reads and writes. Every output is a register.
//
// Data rests at zero between transfers, so that consecutive words never meet in a register.
module pqlizard_axi_port (
    input logic clk_i,
    input logic rst_ni,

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

    // The address and the data come a cycle before write_o, to be decoded.
    output logic        write_o,
    output logic [11:0] write_addr_o,     // in words
    output logic [31:0] write_data_o,
    input  logic        write_allowed_i,  // in the same cycle

    output logic        read_o,
    output logic [11:0] read_addr_o,
    input  logic        read_allowed_i,  // in the same cycle
    input  logic [31:0] read_data_i,     // in the next

    output logic refused_o
);

  logic take_write, decode_q, write_q, whole_q, bvalid_q, write_error_q;
  logic take_read, read_q, aligned_q, fetch_q, rvalid_q, read_error_q;
  logic write_refused, read_refused;
  logic [11:0] write_addr_q, read_addr_q;
  logic [31:0] write_data_q, read_data_q;

  // A request is copied while it waits, and acknowledged in the cycle that acts on it.
  assign take_write = s_axi_awvalid && s_axi_wvalid && !decode_q && !write_q
                      && (!bvalid_q || s_axi_bready);
  assign take_read = s_axi_arvalid && !read_q && !fetch_q && (!rvalid_q || s_axi_rready);

  assign write_o = write_q && whole_q;
  assign read_o = read_q && aligned_q;
  assign write_refused = write_q && !(whole_q && write_allowed_i);
  assign read_refused = read_q && !(aligned_q && read_allowed_i);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {decode_q, write_q, whole_q, bvalid_q, write_error_q, write_addr_q} <= '0;
      {read_q, aligned_q, fetch_q, rvalid_q, read_error_q, read_addr_q} <= '0;
    end else begin
      decode_q <= take_write;
      write_q <= decode_q;
      bvalid_q <= write_q || (bvalid_q && !s_axi_bready);
      if (take_write) write_addr_q <= s_axi_awaddr[13:2];
      if (take_write) whole_q <= s_axi_awaddr[1:0] == '0 && &s_axi_wstrb;
      if (write_q) write_error_q <= write_refused;

      read_q   <= take_read;
      fetch_q  <= read_q;
      rvalid_q <= fetch_q || (rvalid_q && !s_axi_rready);
      if (take_read) read_addr_q <= s_axi_araddr[13:2];
      if (take_read) aligned_q <= s_axi_araddr[1:0] == '0;
      if (read_q) read_error_q <= read_refused;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!decode_q && !take_write) write_data_q <= '0;
    else if (!decode_q) write_data_q <= s_axi_wdata;

    if (fetch_q ? read_error_q : !rvalid_q || s_axi_rready) read_data_q <= '0;
    else if (fetch_q) read_data_q <= read_data_i;
  end

  assign s_axi_awready = write_q;
  assign s_axi_wready = write_q;
  assign s_axi_bvalid = bvalid_q;
  assign s_axi_bresp = {write_error_q, 1'b0};  // SLVERR or OKAY
  assign s_axi_arready = read_q;
  assign s_axi_rvalid = rvalid_q;
  assign s_axi_rdata = read_data_q;
  assign s_axi_rresp = {read_error_q, 1'b0};

  assign write_addr_o = write_addr_q;
  assign write_data_o = write_data_q;
  assign read_addr_o = read_addr_q;
  assign refused_o = write_refused || read_refused;

endmodule
