// faults survey|inject FILE. harness.py writes the file, and reads what this prints.
#include "rig.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "zecc_regs.h"

namespace
{

constexpr uint8_t STALE = 0xa5;

Rig &self(void *context)
{
    return *static_cast<Rig *>(context);
}

Bytes read_hex(std::istream &in)
{
    std::string text;
    in >> text;
    Bytes bytes;
    for (size_t i = 0; i + 1 < text.size(); i += 2)
        bytes.push_back(static_cast<uint8_t>(std::stoi(text.substr(i, 2), nullptr, 16)));
    return bytes;
}

const zecc_curve *read_curve(std::istream &in)
{
    std::string name;
    in >> name;
    const zecc_curve *curve = zecc_curve_find(name.c_str());
    if (!curve)
        fail("no curve is named " + name);
    return curve;
}

size_t point_length(const zecc_curve *curve)
{
    const bool string = curve->form == ZECC_FORM_MONTGOMERY || curve->form == ZECC_FORM_EDWARDS;
    return string ? curve->private_bytes : 1 + 2 * curve->field_bytes;
}

} // namespace

void fail(const std::string &cause)
{
    std::fprintf(stderr, "faults: %s\n", cause.c_str());
    std::exit(EXIT_FAILURE);
}

void require(zecc_status status, const char *step)
{
    if (status != ZECC_OK)
        fail(std::string(step) + ": " + zecc_status_message(status));
}

std::string to_hex(const uint8_t *data, size_t length)
{
    std::string text;
    for (size_t i = 0; i < length; i++)
        text += {"0123456789abcdef"[data[i] >> 4], "0123456789abcdef"[data[i] & 15]};
    return text;
}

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

Rig::Rig(std::istream &in)
{
    std::string mode;
    in >> operation;
    curve = read_curve(in);
    in >> mode >> engine;
    const zecc_curve *last_curve = read_curve(in);

    for (size_t i = 0; i < zecc_state_count(); i++) {
        const zecc_state &state = states.emplace_back(zecc_state_at(sim, i));
        if (state.kind == ZECC_STATE_CLOCK_GATE && std::strstr(state.name, "recent_q"))
            (is_involved(state) ? own_gate : other_gates).push_back(state);
    }
    open(mode == "hardened");
    first = read_call(in);
    second = read_call(in);
    load(last_curve);

    const auto tick = [](void *context) {
        Rig &rig = self(context);
        for (const zecc_state &gate : rig.own_gate)
            gate.data[0] |= 1;
        if (rig.on_cycle)
            rig.on_cycle();
        rig.cycle++;
    };
    zecc_sim_on_cycle(sim, tick, this);
}

void Rig::open(bool hardened)
{
    zecc_bus tapped{};
    tapped.context = this;
    tapped.read = [](void *context, uint32_t offset, uint32_t *value) {
        Rig &rig = self(context);
        const zecc_status status = rig.bus->read(rig.bus->context, offset, value);
        if (offset >= ZECC_SLOT_RESULT_X)
            rig.progress.results = digest(rig.progress.results, value, sizeof *value);
        return status;
    };
    tapped.write = [](void *context, uint32_t offset, uint32_t value) {
        Rig &rig = self(context);
        rig.started = offset == ZECC_REG_COMMAND;
        rig.progress.commands += rig.started;
        rig.progress.pauses = 0;
        return rig.bus->write(rig.bus->context, offset, value);
    };
    tapped.now_us = [](void *context) {
        return self(context).bus->now_us(self(context).bus->context);
    };
    tapped.pause = [](void *context, uint32_t limit_us) {
        Rig &rig = self(context);
        rig.bus->pause(rig.bus->context, limit_us);
        rig.progress.pauses++;
        if (rig.started && rig.on_pause)
            rig.on_pause(rig.progress);
    };
    require(zecc_open(&dev, &tapped), "open");

    // The library takes the fastest engine that has the curve, so hide the others.
    for (zecc_engine_info &info : dev.core.info.engines) {
        if (info.name && std::string(info.name).rfind(engine, 0) != 0)
            info.curves = 0;
    }
    const auto draw = [](void *context, unsigned char *buffer, size_t length) {
        while (length--)
            *buffer++ = static_cast<unsigned char>(self(context).blinding());
        return 0;
    };
    if (hardened)
        require(zecc_harden(&dev, draw, this), "harden");
}

Call Rig::read_call(std::istream &in)
{
    Call call{};
    in >> call.seed;
    const Bytes key = read_hex(in);
    call.message = read_hex(in);
    require(zecc_private_key_import(&call.key, curve, key.data(), key.size()), "key");
    if (operation == "sign")
        require(zecc_private_key_prepare(&dev, &call.key), "prepare");
    if (operation == "ecdh") {
        const Bytes &point = call.message;
        require(zecc_public_key_import(&dev, &call.peer, curve, point.data(), point.size()),
                "peer");
    }
    return call;
}

void Rig::load(const zecc_curve *loaded)
{
    zecc_public_key point;
    require(zecc_public_key_import(&dev, &point, loaded, loaded->generator, point_length(loaded)),
            "generator");
    require(zecc_public_key_validate(&dev, &point), "validate");
}

zecc_status Rig::dispatch(Bytes &output, const Call &call)
{
    zecc_status status;
    size_t written = curve->field_bytes;
    if (operation == "ecdh") {
        output.assign(written, STALE);
        status = zecc_ecdh(&dev, output.data(), output.size(), &call.key, &call.peer);
    } else if (operation == "sign") {
        zecc_signature_options options{};
        options.format = ZECC_RAW;
        output.assign(ZECC_MAX_SIGNATURE_BYTES, STALE);
        status = zecc_sign(&dev, output.data(), output.size(), &written, &call.key,
                           call.message.data(), call.message.size(), &options);
    } else {
        zecc_public_key pub;
        std::memset(&pub, STALE, sizeof pub);
        status = zecc_derive_public_key(&dev, &pub, &call.key);
        output.resize(sizeof pub);
        std::memcpy(output.data(), &pub, sizeof pub);
        if (status == ZECC_OK)
            require(zecc_public_key_export(nullptr, output.data(), output.size(), &written, &pub,
                                           ZECC_UNCOMPRESSED),
                    "export");
    }
    if (status == ZECC_OK)
        output.resize(written);
    return status;
}

Answer Rig::run(const Call &call)
{
    blinding.seed(call.seed);
    progress = {};
    cycle = 0;
    Answer answer;
    answer.status = dispatch(answer.output, call);
    return answer;
}

bool Rig::is_involved(const zecc_state &state) const
{
    const std::string name = state.name;
    return name.rfind("u_engines.g_", 0) != 0 || name.rfind("u_engines.g_" + engine, 0) == 0;
}

bool Rig::others_rest() const
{
    for (const zecc_state &gate : other_gates) {
        if (gate.data[0] || gate.data[1])
            return false;
    }
    return true;
}

void Rig::wake_all()
{
    for (const zecc_state &gate : other_gates)
        gate.data[0] |= 1;
}

int main(int argc, char **argv)
{
    std::ifstream in(argc == 3 ? argv[2] : "");
    if (!in)
        fail("usage: faults survey|inject FILE");
    Rig rig(in);
    if (std::string(argv[1]) == "survey")
        survey(rig);
    else
        inject(rig, in);
    return 0;
}
