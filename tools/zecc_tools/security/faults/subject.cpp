// faults survey|inject ENGINE plain|hardened FILE. trial.py writes the file, and reads the output.
#include "subject.h"

#include <algorithm>
#include <cstring>
#include <fstream>

#include "zecc_regs.h"

// Each step is a bijection, so inputs that differ in one word never collide.
uint64_t digest(uint64_t so_far, const void *data, size_t length)
{
    for (size_t i = 0; i < length; i += 8) {
        uint64_t word = 0;
        std::memcpy(&word, static_cast<const uint8_t *>(data) + i, std::min<size_t>(8, length - i));
        so_far = (so_far ^ word) * 0x9e3779b97f4a7c15u;
        so_far ^= so_far >> 29;
    }
    return so_far;
}

Subject::Subject(const std::string &engine, bool hardened, std::istream &in)
    : Harness(engine, hardened), engine(engine)
{
    std::string name, last_name;
    in >> operation >> name >> last_name;
    first = read_call(curve_named(name), in);
    second = read_call(curve_named(name), in);

    // Validating its generator leaves the last curve in the engine.
    const zecc_curve *last = curve_named(last_name);
    const bool string = last->form == ZECC_FORM_MONTGOMERY || last->form == ZECC_FORM_EDWARDS;
    const size_t length = string ? last->private_bytes : 1 + 2 * last->field_bytes;
    zecc_public_key point;
    require(zecc_public_key_import(&dev, &point, last, last->generator, length), "generator");
    require(zecc_public_key_validate(&dev, &point), "validate");

    for (const zecc_state &state : states) {
        if (state.kind == ZECC_STATE_CLOCK_GATE && std::strstr(state.name, "recent_q"))
            (is_involved(state) ? own_gate : other_gates).push_back(state);
    }
}

Call Subject::read_call(const zecc_curve *curve, std::istream &in)
{
    Call call{};
    std::string key, input;
    in >> call.seed >> key >> input;
    call.key = key_from_hex(curve, key);
    const Bytes &data = call.message = from_hex(input);
    if (operation == "sign")
        require(zecc_private_key_prepare(&dev, &call.key), "prepare");
    if (operation == "ecdh")
        require(zecc_public_key_import(&dev, &call.peer, curve, data.data(), data.size()), "peer");
    return call;
}

void Subject::before_write(uint32_t offset, uint32_t &)
{
    started = offset == ZECC_REG_COMMAND;
    progress.commands += started;
    progress.pauses = 0;
}

void Subject::after_read(uint32_t offset, uint32_t value)
{
    if (offset >= ZECC_SLOT_RESULT_X)
        progress.results = digest(progress.results, &value, sizeof value);
}

void Subject::after_pause()
{
    progress.pauses++;
    if (started && on_pause)
        on_pause(progress);
}

void Subject::after_edge()
{
    for (const zecc_state &gate : own_gate)
        gate.data[0] |= 1;
    if (on_cycle)
        on_cycle();
    cycle++;
}

Answer Subject::run(const Call &call)
{
    progress = {};
    cycle = 0;
    return perform(operation, call);
}

bool Subject::is_involved(const zecc_state &state) const
{
    const std::string name = state.name;
    return !name.starts_with("u_engines.g_") || name.starts_with("u_engines.g_" + engine);
}

bool Subject::others_rest() const
{
    return std::ranges::none_of(other_gates, [](auto &on) { return on.data[0] || on.data[1]; });
}

void Subject::wake_all()
{
    for (const zecc_state &gate : other_gates)
        gate.data[0] |= 1;
}

int main(int argc, char **argv)
{
    std::ifstream in(argc == 5 ? argv[4] : "");
    if (!in)
        fail("usage: faults survey|inject ENGINE plain|hardened FILE");
    Subject subject(argv[2], std::string(argv[3]) == "hardened", in);
    if (std::string(argv[1]) == "survey")
        survey(subject);
    else
        inject(subject, in);
    return 0;
}
