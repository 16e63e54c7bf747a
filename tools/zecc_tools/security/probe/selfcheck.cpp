// Shows that the table is the whole state, and that a change to it takes effect.
//
//     selfcheck [--unsettled | NAME]
//
// The first skips the settling and the second leaves one variable out, so both must fail.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "zecc.h"
#include "zecc_probe_sim.h"

namespace
{

constexpr unsigned PAUSES_BETWEEN_COPIES = 5;
constexpr int COMPARED_CYCLES = 4;

struct Core {
    zecc_sim *sim = zecc_sim_create();
    std::vector<zecc_state> states;

    Core()
    {
        for (size_t i = 0; i < zecc_state_count(); i++)
            states.push_back(zecc_state_at(sim, i));
    }
};

Core original, twin;
std::string omission;
unsigned long pauses, copies, hooked_cycles;

[[noreturn]] void fail(const char *what, const char *name)
{
    std::fprintf(stderr, "%s: %s\n", what, name);
    std::exit(EXIT_FAILURE);
}

size_t bytes(const zecc_state &state)
{
    return state.depth * state.stride;
}

std::vector<size_t> differences()
{
    std::vector<size_t> found;
    for (size_t i = 0; i < twin.states.size(); i++) {
        if (std::memcmp(twin.states[i].data, original.states[i].data, bytes(twin.states[i])))
            found.push_back(i);
    }
    return found;
}

// The twin comes from another cycle, so anything that the copy misses is stale.
void copy_to_twin()
{
    for (size_t i = 0; i < twin.states.size(); i++) {
        if (omission != twin.states[i].name)
            std::memcpy(twin.states[i].data, original.states[i].data, bytes(twin.states[i]));
    }
    if (omission != "--unsettled")
        zecc_state_settle(twin.sim);
    copies++;
}

void pause_and_compare(void *, uint32_t)
{
    if (pauses++ % PAUSES_BETWEEN_COPIES == 0) {
        copy_to_twin();
        for (int i = 0; i < COMPARED_CYCLES; i++) {
            zecc_sim_run(original.sim, 1);
            zecc_sim_run(twin.sim, 1);
            for (size_t index : differences())
                fail("the copy went its own way", twin.states[index].name);
        }
    }
    zecc_sim_run(original.sim, 61);
}

void flip_each_variable()
{
    copy_to_twin();
    for (size_t i = 0; i < twin.states.size(); i++) {
        const zecc_state &state = twin.states[i];
        if (state.kind == ZECC_STATE_CLOCK_GATE)
            continue;
        zecc_state_flip(twin.sim, &state, state.depth - 1, state.width - 1);
        if (differences() != std::vector<size_t>{i})
            fail("a flip did not stay, or not alone", state.name);
        zecc_state_flip(twin.sim, &state, state.depth - 1, state.width - 1);
    }
}

} // namespace

int main(int argc, char **argv)
{
    omission = argc > 1 ? argv[1] : "";
    zecc_bus bus = *zecc_sim_bus(original.sim);
    bus.pause = pause_and_compare;
    zecc_sim_on_cycle(
        original.sim, [](void *) { hooked_cycles++; }, nullptr);

    zecc_device dev;
    zecc_status status = zecc_open(&dev, &bus);
    for (const char *name : {"B-233", "B-283", "P-256"}) {
        if (status == ZECC_OK)
            status = zecc_selftest(&dev, zecc_curve_find(name));
    }
    if (status != ZECC_OK)
        fail("the self-test failed", zecc_status_message(status));
    if (hooked_cycles < zecc_cycles(&dev))
        fail("the hook missed cycles", "zecc_sim_on_cycle");
    flip_each_variable();
    std::printf("%zu %lu\n", zecc_state_count(), copies);
    return 0;
}
