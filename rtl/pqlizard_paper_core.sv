// RLZDx1, x2 and x4 of Choi, Kim and Kim (IEEE Access, 2019), Algorithms 2 to 5.
//
// One memory of 32-bit words holds everything. Port B reads a term of u, and port A the
// word of v that the term selects, so the secret steers an address.
//
//   words   0 .. 511   two 16-bit fields: a coefficient of v, with e or m above it
//                      (to decrypt: c1 from word 0 and c2 from word 256, four bytes a word)
//   words 512 .. 639   two 16-bit fields: a position, with its sign in bit 10
//
// The three options repeat the paper's experiments. None of them stops the leak.
module pqlizard_paper_core #(
    parameter int Lanes = 1,
    parameter bit Masking = 1'b0,   // Algorithm 5: a fresh mask on every coefficient of v
    parameter bit Hiding = 1'b0,    // Algorithm 5: a random first term
    parameter bit StartMask = 1'b0  // Equation (6): a mask on w alone
) (
    input logic clk_i,
    input logic clear_i,

    input logic [ 1:0] load_i,
    input logic [ 8:0] load_addr_i,
    input logic [31:0] load_data_i,

    input logic       start_i,
    input logic [1:0] op_i,
    input logic [9:0] index_mask_i,
    input logic [7:0] last_term_i,

    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_i,
    output logic        entropy_ready_o,

    output logic        result_valid_o,
    output logic [19:0] result_o
);

  logic decrypt, advance;
  logic [2:0] lane_mask;

  assign decrypt = op_i == pqlizard_pkg::OpDecrypt;
  assign lane_mask = {1'b0, Lanes == 4 && decrypt, Lanes > 1};

  // Stage 0: choose a term.

  logic gap, term, last_block, finish, draw;
  logic [7:0] step, term_index;
  logic [10:0] base;

  pqlizard_sequencer u_sequencer (
      .clk_i,
      .clear_i,
      .start_i,
      .advance_i(advance),
      .lane_mask_i(lane_mask),
      .last_index_i(index_mask_i),
      .last_step_i(last_term_i),
      .gap_o(gap),
      .term_o(term),
      .step_o(step),
      .base_o(base),
      .last_block_o(last_block),
      .finish_o(finish)
  );

  assign draw = Hiding && gap && base == '0;

  if (Hiding) begin : g_hiding
    logic unused_step;
    assign unused_step = ^step;

    pqlizard_paper_order u_order (
        .clk_i,
        .clear_i,
        .draw_i(draw && advance),
        .step_i(term && advance),
        .random_i(entropy_i[7:0]),
        .last_term_i,
        .term_o(term_index)
    );
  end else begin : g_in_order
    assign term_index = step;
  end

  // Stage 1: j = k - position. In a gap j = k, which fetches w.

  logic gap1_q, term1_q, last1_q, finish1_q, upper1_q;
  logic [9:0] base1_q, wrapped;
  logic [31:0] terms, word;
  logic [10:0] chosen, index;
  logic [8:0] word_addr;

  assign chosen = !term1_q ? '0 : upper1_q ? terms[26:16] : terms[10:0];
  assign index = 11'(base1_q) - 11'(chosen[9:0]);
  assign wrapped = index[9:0] & {index_mask_i[9:4], 4'hf};
  assign word_addr = decrypt ? {gap1_q, wrapped[9:2]} : wrapped[9:1];

  logic unused_spare;
  assign unused_spare = ^{terms[31:27], terms[15:11]};

  pqlizard_ram #(
      .Width(32),
      .AddrBits(10)
  ) u_memory (
      .clk_i,
      .a_write_i(|load_i),
      .a_read_i (advance),
      .a_addr_i (|load_i ? {load_i[pqlizard_pkg::LoadSecret], load_addr_i} : {1'b0, word_addr}),
      .a_wdata_i(load_data_i),
      .a_rdata_o(word),
      .b_read_i (advance),
      .b_addr_i ({3'b100, term_index[7:1]}),
      .b_rdata_o(terms)
  );

  // Stage 2: accumulate.

  logic gap2_q, term2_q, last2_q, finish2_q, negate2_q;
  logic [1:0] offset2_q;
  logic [1:0] gaps_q;  // a thermometer: 00 at the first gap, 01 at the second, then 11

  always_ff @(posedge clk_i) begin
    if (advance) begin
      {gap1_q, term1_q, last1_q, finish1_q} <= {gap, term, last_block, finish};
      {gap2_q, term2_q, last2_q, finish2_q} <= {gap1_q, term1_q, last1_q, finish1_q};
      upper1_q <= term_index[0];
      base1_q <= base[9:0];
      offset2_q <= wrapped[1:0];
      // One sign serves the whole word, since an aligned word never straddles X^n.
      negate2_q <= term1_q && (index[10] ^ chosen[10] ^ decrypt);
    end

    if (clear_i || start_i) gaps_q <= '0;
    else if (advance && gap2_q) gaps_q <= {gaps_q[0], 1'b1};
  end

  // The whole pipeline waits while a random word is wanted and missing.
  logic masks;
  assign masks = (Masking && term2_q) || (StartMask && gap2_q);
  assign entropy_ready_o = !clear_i && (draw || masks);
  assign advance = !entropy_ready_o || entropy_valid_i;

  logic [Lanes-1:0] behind;
  logic [10*Lanes-1:0] values, lane_masks, sums, mask_sums, finished;

  for (genvar j = 0; j < Lanes; j++) begin : g_organiser
    // With two coefficients in a word, the last lane takes the one that lane 0 leaves.
    localparam bit Other = j != 0;
    localparam logic [1:0] Within = 2'(Lanes - 1);

    logic [1:0] byte_index;
    logic [15:0] half;
    logic [7:0] octet;
    logic [9:0] addend, mask;

    assign byte_index = (offset2_q & ~Within) | ((offset2_q + 2'(j)) & Within);
    assign octet = word[8*byte_index+:8];
    assign half = offset2_q[0] ^ Other ? word[31:16] : word[15:0];
    assign behind[j] = decrypt ? (byte_index & Within) < (offset2_q & Within) : Other && offset2_q[0];

    pqlizard_addend u_addend (
        .op_i,
        .spare_i (decrypt ? octet : half[15:8]),
        .addend_o(addend)
    );

    // Four lanes take a byte each. Two take ten bits, borrowing from the idle bytes.
    assign mask = masks ? {entropy_i[8*((j+2)%4)+:2], entropy_i[8*j+:8]} : '0;
    assign lane_masks[10*j+:10] = mask;
    assign values[10*j+:10] = (gap2_q ? addend : {half[9:8], decrypt ? octet : half[7:0]}) + mask;
  end

  logic unused_entropy;
  assign unused_entropy = ^entropy_i;

  logic load, accumulate, first, second;
  assign load = advance && gap2_q;
  assign accumulate = advance && term2_q;
  assign first = gaps_q == 2'b00;
  assign second = gaps_q == 2'b01;

  pqlizard_paper_lanes #(
      .Lanes(Lanes)
  ) u_sums (
      .clk_i,
      .clear_i,
      .decrypt_i(decrypt),
      .load_i(load),
      .first_i(first),
      .second_i(second),
      .last_i(last2_q),
      .step_i(accumulate),
      .negate_i(negate2_q),
      .behind_i(behind),
      .value_i(values),
      .finished_o(sums)
  );

  if (Masking || StartMask) begin : g_masks
    // r_M: the masks take the same path as the values that they cover.
    pqlizard_paper_lanes #(
        .Lanes(Lanes)
    ) u_masks (
        .clk_i,
        .clear_i,
        .decrypt_i(decrypt),
        .load_i(load),
        .first_i(first),
        .second_i(second),
        .last_i(last2_q),
        .step_i(accumulate),
        .negate_i(negate2_q),
        .behind_i(behind),
        .value_i(lane_masks),
        .finished_o(mask_sums)
    );
  end else begin : g_no_masks
    assign mask_sums = lane_masks;  // all zero
  end

  for (genvar j = 0; j < Lanes; j++) begin : g_unmask
    logic [9:0] plain;
    assign plain = sums[10*j+:10] - mask_sums[10*j+:10];
    assign finished[10*j+:10] = {(Masking || StartMask) && decrypt ? 2'b0 : plain[9:8], plain[7:0]};
  end

  pqlizard_paper_output #(
      .Lanes(Lanes)
  ) u_output (
      .clk_i,
      .clear_i,
      .decrypt_i(decrypt),
      .gap_i(load),
      .first_i(first),
      .second_i(second),
      .odd_i(offset2_q[0]),
      .finish_i(finish2_q),
      .finished_i(finished),
      .result_valid_o,
      .result_o
  );

endmodule
