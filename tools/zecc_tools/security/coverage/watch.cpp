// Runs Verilator's toggle tests, each only until its bit has gone both ways. See build.py.
#include <algorithm>
#include <vector>

#include "Vzecc_top__Syms.h"
#include "verilated_cov.h"

#define API extern "C" __attribute__((visibility("default")))

// Whether bit `number` of a chunk differs from when it was last asked.
using Chunk = bool (*)(Vzecc_top___024root *, unsigned number);

struct Bit {
    Chunk chunk;
    unsigned number, counter;
    bool broad;
};

#include "bits.inc"

namespace
{

Vzecc_top__Syms *model;
std::vector<Bit> open_bits[2]; // of narrow signals, and of broad ones
unsigned evaluations, last_write;

// In evaluations. Long after a write, a loop is running, and broad signals are watched only in one
// burst of so many.
constexpr unsigned AFTER_WRITE = 2000, BURST = 250, BURSTS = 16;

void look_at(std::vector<Bit> &bits)
{
    const auto is_done = [](const Bit &bit) {
        return bit.chunk(&model->TOP, bit.number) &&
               ++model->__Vcoverage[bit.counter] >= CHANGES_NEEDED;
    };
    bits.erase(std::remove_if(bits.begin(), bits.end(), is_done), bits.end());
}

} // namespace

// Follows every evaluation, of which a cycle has two.
void zecc_watch(Vzecc_top__Syms *evaluated)
{
    model = evaluated;
    evaluations++;
    if (model->TOP.s_axi_wvalid)
        last_write = evaluations;
    const bool watched =
        evaluations - last_write <= AFTER_WRITE || evaluations / BURST % BURSTS == 0;
    const bool all = watched && evaluations % BROAD_PERIOD == 0;
    if (all || model->TOP.s_axi_aclk)
        look_at(open_bits[0]);
    if (all)
        look_at(open_bits[1]);
}

// What has changed before now, from a random power-on state, does not count.
API void zecc_coverage_start(void)
{
    for (std::vector<Bit> &bits : open_bits)
        bits.clear();
    for (const Bit &bit : BITS) {
        bit.chunk(&model->TOP, bit.number);
        open_bits[bit.broad].push_back(bit);
    }
}

API void zecc_coverage_write(const char *path)
{
    VerilatedCovContext *counters = model->_vm_contextp__->coveragep();
    counters->forcePerInstance(true);
    counters->write(path);
    for (std::vector<Bit> &bits : open_bits)
        bits.clear();
}
