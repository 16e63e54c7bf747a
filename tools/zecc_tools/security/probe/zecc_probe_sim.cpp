// Compiles drivers/sim around a model that calls a hook, and finds the state by its names.
#include "zecc_probe_sim.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>

#include "Vzecc_top.h"
#include "verilated_syms.h"

// Evaluates all combinational logic. A model calls it only at power-up, but making the state
// writable in Verilator's own way would have it do as much at every edge.
void Vzecc_top___024root___eval_settle(Vzecc_top___024root *root);

struct HookedTop : Vzecc_top {
    using Vzecc_top::Vzecc_top;
    void (*hook)(void *) = nullptr;
    void *hook_context = nullptr;

    void eval()
    {
        Vzecc_top::eval();
        if (s_axi_aclk && hook)
            hook(hook_context);
    }
};

#define Vzecc_top HookedTop
#include "zecc_sim.cpp"
#undef Vzecc_top

namespace
{

const struct {
    const char *name, *scope, *variable;
    zecc_state_kind kind;
    uint32_t width, depth, writable_depth;
} TABLE[] = {
#include "states.inc"
};

[[noreturn]] void missing(const char *name)
{
    std::fprintf(stderr, "the simulated design has no state named %s\n", name);
    std::exit(EXIT_FAILURE);
}

} // namespace

size_t zecc_state_count(void)
{
    return std::size(TABLE);
}

zecc_state zecc_state_at(zecc_sim *sim, size_t index)
{
    const auto &entry = TABLE[index];
    const VerilatedScope *scope = sim->context.scopeFind(entry.scope);
    const VerilatedVar *variable = scope ? scope->varFind(entry.variable) : nullptr;
    if (!variable || variable->totalSize() != variable->entSize() * entry.depth)
        missing(entry.name);
    return {entry.name,
            entry.kind,
            entry.width,
            entry.depth,
            entry.writable_depth,
            variable->entSize(),
            static_cast<uint8_t *>(variable->datap())};
}

zecc_state zecc_state_find(zecc_sim *sim, const char *name)
{
    for (size_t i = 0; i < std::size(TABLE); i++) {
        if (std::strcmp(TABLE[i].name, name) == 0)
            return zecc_state_at(sim, i);
    }
    missing(name);
}

void zecc_state_settle(zecc_sim *sim)
{
    Vzecc_top___024root___eval_settle(sim->top.rootp);
}

void zecc_state_flip(zecc_sim *sim, const zecc_state *state, uint32_t row, uint32_t bit)
{
    state->data[row * state->stride + bit / 8] ^= static_cast<uint8_t>(1u << bit % 8);
    zecc_state_settle(sim);
}

void zecc_sim_on_cycle(zecc_sim *sim, void (*hook)(void *context), void *context)
{
    sim->top.hook = hook;
    sim->top.hook_context = context;
}
