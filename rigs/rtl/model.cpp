#include "model.h"

#include "Vtop.h"
#include "Vtop__Syms.h"

Model model_open(VerilatedContext *context)
{
    Vtop *top = new Vtop(context);
    return {top,
            top->rootp->vlSymsp,
            sizeof(Vtop__Syms),
            top->clk_i,
            top->rst_ni,
            top->irq_o,
            top->s_axi_awvalid,
            top->s_axi_awready,
            top->s_axi_wvalid,
            top->s_axi_wstrb,
            top->s_axi_bready,
            top->s_axi_bresp,
            top->s_axi_arvalid,
            top->s_axi_arready,
            top->s_axi_rvalid,
            top->s_axi_rready,
            top->s_axi_rresp,
            top->entropy_valid_i,
            top->entropy_ready_o,
            top->s_axi_awaddr,
            top->s_axi_araddr,
            top->s_axi_wdata,
            top->s_axi_rdata,
            top->entropy_i};
}

void model_eval(Model &model)
{
    static_cast<Vtop *>(model.top)->eval_step();
}

void model_close(Model &model)
{
    delete static_cast<Vtop *>(model.top);
}
