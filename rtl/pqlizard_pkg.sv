// Numbers shared by the cores and the shell. docs/coprocessor.md is their reference.
package pqlizard_pkg;

  // Values of the Core parameter. A sparse core's number is its count of lanes.
  localparam int CoreMasked = 0;
  localparam int CoreWide = 8;

  // The hardware paper's Table 2. Each is f = u*v + w in Z[X]/(X^n + 1).
  localparam logic [1:0] OpKeygen = 2'd0;  // s*a + e             mod 1024
  localparam logic [1:0] OpEncrypt1 = 2'd1;  // r*a + 2           mod 1024
  localparam logic [1:0] OpEncrypt2 = 2'd2;  // r*b + 512*m + 2   mod 1024
  localparam logic [1:0] OpDecrypt = 2'd3;  // c2 - s*c1          mod 256

  // q/2p, which turns the rounding of a ciphertext into a shift.
  localparam logic [9:0] Rounding = 10'd2;

  // Bits of a core's load_i, one for each window of 512 words.
  localparam int LoadOperand = 0;
  localparam int LoadSecret = 1;  // and the next bit, for the second share
  localparam int LoadAddend = 3;  // likewise

endpackage
