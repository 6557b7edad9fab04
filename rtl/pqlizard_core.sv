// Any one core behind the interface that they have in common, without a bus.
//
// Hold clear_i for 16 cycles to reset it. Load the operands, then pulse start_i and keep
// the command steady until the last pair of coefficients has left through result_o.
module pqlizard_core #(
    parameter int Core = pqlizard_pkg::CoreMasked,
    parameter bit Masking = 1'b0,
    parameter bit Hiding = 1'b0,
    parameter bit StartMask = 1'b0
) (
    input logic clk_i,
    input logic clear_i,

    input logic [ 4:0] load_i,  // a write strobe for each window
    input logic [ 8:0] load_addr_i,
    input logic [31:0] load_data_i,

    input logic       start_i,
    input logic [1:0] op_i,
    input logic [9:0] index_mask_i,  // n - 1
    input logic [9:0] last_index_i,  // l - 1
    input logic [7:0] last_term_i,   // h - 1

    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_i,
    output logic        entropy_ready_o,

    output logic        result_valid_o,
    output logic [19:0] result_o
);

  logic unused_by_some;
  assign unused_by_some = ^{load_i, last_index_i, last_term_i, entropy_valid_i, entropy_i};

  if (Core == pqlizard_pkg::CoreMasked && !(Masking || Hiding || StartMask)) begin : g_masked
    pqlizard_masked_core u_core (.*);
  end else if (Core == pqlizard_pkg::CoreWide && !(Masking || Hiding || StartMask)) begin : g_wide
    assign entropy_ready_o = 1'b0;

    pqlizard_wide_core u_core (
        .load_i(load_i[1:0]),
        .*
    );
  end else if (Core == 1 || Core == 2 || Core == 4) begin : g_paper
    pqlizard_paper_core #(
        .Lanes(Core),
        .Masking(Masking),
        .Hiding(Hiding),
        .StartMask(StartMask)
    ) u_core (
        .load_i(load_i[1:0]),
        .*
    );
  end else begin : g_refused
    // There is no such module, so every tool stops here and prints its name.
    pqlizard_Core_must_be_0_1_2_4_or_8_and_only_1_2_4_take_options u_error ();
  end

endmodule
