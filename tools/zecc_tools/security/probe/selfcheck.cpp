// Shows that the table is the whole state, and that a change to it takes effect.
//
//     selfcheck [--unsettled | NAME]
//
// The first skips the settling and the second leaves one variable out, so both must fail.
#include <cstdio>
#include <cstring>

#include "harness.h"

namespace
{

constexpr unsigned PAUSES_BETWEEN_COPIES = 5;
constexpr int COMPARED_CYCLES = 4;

struct Core {
    zecc_sim *sim = zecc_sim_create();
    std::vector<zecc_state> states = states_of(sim);
};

Core original, replica;
std::string omission;
unsigned long pauses, copies, hooked_cycles;

size_t bytes(const zecc_state &state)
{
    return state.depth * state.stride;
}

std::vector<size_t> differences()
{
    std::vector<size_t> found;
    for (size_t i = 0; i < replica.states.size(); i++) {
        if (std::memcmp(replica.states[i].data, original.states[i].data, bytes(replica.states[i])))
            found.push_back(i);
    }
    return found;
}

// The replica comes from another cycle, so anything that the copy misses is stale.
void copy_to_replica()
{
    for (size_t i = 0; i < replica.states.size(); i++) {
        if (omission != replica.states[i].name)
            std::memcpy(replica.states[i].data, original.states[i].data, bytes(replica.states[i]));
    }
    if (omission != "--unsettled")
        zecc_state_settle(replica.sim);
    copies++;
}

void pause_and_compare(void *, uint32_t)
{
    if (pauses++ % PAUSES_BETWEEN_COPIES == 0) {
        copy_to_replica();
        for (int i = 0; i < COMPARED_CYCLES; i++) {
            zecc_sim_run(original.sim, 1);
            zecc_sim_run(replica.sim, 1);
            for (size_t index : differences())
                fail(std::string("the copy went its own way: ") + replica.states[index].name);
        }
    }
    zecc_sim_run(original.sim, 61);
}

void flip_each_variable()
{
    copy_to_replica();
    for (size_t i = 0; i < replica.states.size(); i++) {
        const zecc_state &state = replica.states[i];
        if (state.kind == ZECC_STATE_CLOCK_GATE)
            continue;
        zecc_state_flip(replica.sim, &state, state.depth - 1, state.width - 1);
        if (differences() != std::vector<size_t>{i})
            fail(std::string("a flip did not stay, or not alone: ") + state.name);
        zecc_state_flip(replica.sim, &state, state.depth - 1, state.width - 1);
    }
}

} // namespace

int main(int argc, char **argv)
{
    omission = argc > 1 ? argv[1] : "";
    zecc_bus bus = *zecc_sim_bus(original.sim);
    bus.pause = pause_and_compare;
    zecc_sim_on_cycle(original.sim, [] { hooked_cycles++; });

    zecc_device dev;
    require(zecc_open(&dev, &bus), "open");
    for (const char *name : {"B-233", "B-283", "P-256"})
        require(zecc_selftest(&dev, curve_named(name)), "self-test");
    if (hooked_cycles < zecc_cycles(&dev))
        fail("the hook missed cycles");
    flip_each_variable();
    std::printf("%zu %lu\n", original.states.size(), copies);
    return 0;
}
