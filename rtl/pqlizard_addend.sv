// The w of the hardware paper's Table 2, from the spare bits beside a coefficient of v.
module pqlizard_addend (
    input  logic [ 1:0] op_i,
    input  logic [15:8] spare_i,  // e in 15:10, signed; or m in 10; or c2 in 15:8
    output logic [ 9:0] addend_o
);

  logic [9:0] noise, message;

  assign noise = {{4{spare_i[15]}}, spare_i[15:10]};
  assign message = {op_i == pqlizard_pkg::OpEncrypt2 && spare_i[10], 9'b0};

  assign addend_o = op_i == pqlizard_pkg::OpKeygen ? noise
                  : op_i == pqlizard_pkg::OpDecrypt ? 10'(spare_i)
                  : message | pqlizard_pkg::Rounding;

endmodule
