// What bench.cpp needs of a Verilated coprocessor. Only model.cpp is compiled for each design.
#ifndef RIGS_RTL_MODEL_H
#define RIGS_RTL_MODEL_H

#include <cstddef>
#include <cstdint>

class VerilatedContext;

struct Model {
    void *top;
    void *state; // every signal and memory
    size_t state_size;

    uint8_t &clk, &rst_n, &irq;
    uint8_t &awvalid, &awready, &wvalid, &wstrb, &bready, &bresp;
    uint8_t &arvalid, &arready, &rvalid, &rready, &rresp;
    uint8_t &entropy_valid, &entropy_ready;
    uint16_t &awaddr, &araddr;
    uint32_t &wdata, &rdata, &entropy;
};

Model model_open(VerilatedContext *context);
void model_eval(Model &model);
void model_close(Model &model);

#endif
