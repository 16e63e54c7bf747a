#include "harness.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

void fail(const std::string &cause)
{
    std::fprintf(stderr, "%s\n", cause.c_str());
    std::exit(EXIT_FAILURE);
}

void require(zecc_status status, const char *step)
{
    if (status != ZECC_OK)
        fail(std::string(step) + ": " + zecc_status_message(status));
}

zecc_state state_named(zecc_sim *sim, const std::string &name)
{
    for (const zecc_state &state : states_of(sim)) {
        if (name == state.name)
            return state;
    }
    fail("the simulated design has no state named " + name);
}

uint32_t value_of(const zecc_state &state)
{
    uint32_t value = 0;
    std::memcpy(&value, state.data, std::min(state.stride, sizeof value));
    return value;
}

const zecc_curve *curve_named(const std::string &name)
{
    const zecc_curve *curve = zecc_curve_find(name.c_str());
    if (!curve)
        fail("no curve is named " + name);
    return curve;
}

Bytes from_hex(const std::string &text)
{
    Bytes bytes;
    for (size_t i = 0; i + 1 < text.size(); i += 2)
        bytes.push_back(static_cast<uint8_t>(std::stoi(text.substr(i, 2), nullptr, 16)));
    return bytes;
}

zecc_private_key key_from_hex(const zecc_curve *curve, const std::string &text)
{
    const Bytes bytes = from_hex(text);
    zecc_private_key key;
    require(zecc_private_key_import(&key, curve, bytes.data(), bytes.size()), "key");
    return key;
}

Harness::Harness(const std::string &engine, bool hardened) : states(states_of(sim))
{
    static const auto self = [](void *context) { return static_cast<Harness *>(context); };
    zecc_bus watched{};
    watched.context = this;
    watched.read = [](void *c, uint32_t offset, uint32_t *value) {
        const zecc_status status = self(c)->bus.read(self(c)->sim, offset, value);
        self(c)->after_read(offset, *value);
        return status;
    };
    watched.write = [](void *c, uint32_t offset, uint32_t value) {
        self(c)->before_write(offset, value);
        return self(c)->bus.write(self(c)->sim, offset, value);
    };
    watched.now_us = [](void *c) { return self(c)->bus.now_us(self(c)->sim); };
    watched.pause = [](void *c, uint32_t limit_us) {
        self(c)->bus.pause(self(c)->sim, limit_us);
        self(c)->after_pause();
    };
    zecc_sim_on_cycle(sim, [this] { after_edge(); });
    require(zecc_open(&dev, &watched), "open");

    // The library takes the fastest engine that has the curve, so hide the others.
    for (zecc_engine_info &info : dev.core.info.engines) {
        if (info.name && !std::string(info.name).starts_with(engine))
            info.curves = 0;
    }
    const auto draw = [](void *c, unsigned char *buffer, size_t length) {
        while (length--)
            *buffer++ = static_cast<unsigned char>(self(c)->random());
        return 0;
    };
    if (hardened)
        require(zecc_harden(&dev, draw, this), "harden");
}

Answer Harness::perform(const std::string &operation, const Call &call)
{
    constexpr uint8_t STALE = 0xa5; // shows an output that an error has not zeroed
    zecc_status status;
    Bytes output;
    size_t written = call.key.curve->field_bytes;
    random.seed(call.seed);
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
    return {status, output};
}
