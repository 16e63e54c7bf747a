// Runs the first call without a fault, and prints what it does with the design:
//
//     cycle RUNNING SEGMENT ROUNDS LINE    the sequencer, in each cycle
//     row STATE ROW BITS                   a row that is in use, up to its highest bit that is
#include <bit>
#include <cstdio>
#include <cstring>
#include <map>
#include <unordered_set>

#include "subject.h"

namespace
{

constexpr uint64_t CYCLES_BETWEEN_SAMPLES = 5;

size_t bit_length(const uint8_t *data, size_t length)
{
    while (length && !data[length - 1])
        length--;
    return length ? 8 * (length - 1) + std::bit_width(data[length - 1]) : 0;
}

struct Activity {
    size_t index;
    zecc_state state;
    Bytes before, changed;

    void sample()
    {
        const size_t length = state.writable_depth * state.stride;
        for (size_t i = 0; i < length; i += 64) {
            const size_t end = std::min(length, i + 64);
            if (std::memcmp(&before[i], state.data + i, end - i) == 0)
                continue;
            for (size_t j = i; j < end; j++) {
                changed[j] |= before[j] ^ state.data[j];
                before[j] = state.data[j];
            }
        }
    }
};

} // namespace

// A row is in use if it changes or, since constants do not, if a register shows its value.
void survey(Subject &subject)
{
    std::vector<Activity> watched;
    std::map<uint32_t, std::unordered_set<uint64_t>> shown; // by width
    for (size_t i = 0; i < subject.states.size(); i++) {
        const zecc_state &state = subject.states[i];
        if (!subject.is_involved(state) || state.kind == ZECC_STATE_CLOCK_GATE)
            continue;
        const size_t length = state.depth * state.stride;
        watched.push_back({i, state, Bytes(state.data, state.data + length), Bytes(length)});
        if (state.depth > 1)
            shown[state.width];
    }
    std::vector<zecc_state> readers;
    for (const Activity &each : watched) {
        const bool counts = std::strcmp(each.state.name, "u_control.cycles_o") == 0;
        if (each.state.depth == 1 && shown.count(each.state.width) && !counts)
            readers.push_back(each.state);
    }
    const zecc_state traced[] = {
        state_named(subject.sim, "u_control.run_o"),
        state_named(subject.sim, "u_microcode.u_sequencer.segment_addr_o"),
        state_named(subject.sim, "u_microcode.u_sequencer.rounds_q"),
        state_named(subject.sim, "u_microcode.u_sequencer.line_addr_o"),
    };

    subject.on_cycle = [&] {
        std::printf("cycle %u %u %u %u\n", value_of(traced[0]), value_of(traced[1]),
                    value_of(traced[2]), value_of(traced[3]));
        for (const zecc_state &reader : readers)
            shown[reader.width].insert(digest(0, reader.data, reader.stride));
        if (subject.cycle % CYCLES_BETWEEN_SAMPLES == 0) {
            for (Activity &each : watched)
                each.sample();
        }
    };
    require(subject.run(subject.first).status, "the call without a fault");

    for (const Activity &each : watched) {
        const zecc_state &state = each.state;
        for (size_t row = 0; row < state.depth; row++) {
            const uint8_t *data = state.data + row * state.stride;
            size_t bits = bit_length(&each.changed[row * state.stride], state.stride);
            if (state.depth > 1 && shown[state.width].count(digest(0, data, state.stride)))
                bits = std::max(bits, bit_length(data, state.stride));
            if (bits)
                std::printf("row %zu %zu %zu\n", each.index, row, bits);
        }
    }
}
