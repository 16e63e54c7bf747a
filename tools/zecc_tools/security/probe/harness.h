// One simulated core under libzecc, and the calls that a campaign makes on it.
#ifndef ZECC_HARNESS_H
#define ZECC_HARNESS_H

#include <random>
#include <string>
#include <vector>

#include "zecc.h"
#include "zecc_probe_sim.h"

using Bytes = std::vector<uint8_t>;

struct Call {
    uint64_t seed; // of the randomness that the library draws
    zecc_private_key key;
    zecc_public_key peer;
    Bytes message;
};

struct Answer {
    zecc_status status;
    Bytes output; // after an error, the whole buffer
};

class Harness
{
  public:
    // The library sees only the engine whose name starts with `engine`.
    Harness(const std::string &engine, bool hardened);

    // The operation is ecdh, sign or pubkey.
    Answer perform(const std::string &operation, const Call &call);

    zecc_sim *const sim = zecc_sim_create();
    const std::vector<zecc_state> states;
    zecc_device dev;

  private:
    // What a campaign can watch: each access and pause of the library, and each rising edge.
    virtual void before_write(uint32_t /* offset */, uint32_t & /* value */)
    {
    }
    virtual void after_read(uint32_t /* offset */, uint32_t /* value */)
    {
    }
    virtual void after_pause()
    {
    }
    virtual void after_edge()
    {
    }

    const zecc_bus bus = *zecc_sim_bus(sim);
    std::mt19937_64 random;
};

[[noreturn]] void fail(const std::string &cause);
void require(zecc_status status, const char *step);
zecc_state state_named(zecc_sim *sim, const std::string &name);
uint32_t value_of(const zecc_state &state); // its lowest 32 bits
const zecc_curve *curve_named(const std::string &name);
Bytes from_hex(const std::string &text);
zecc_private_key key_from_hex(const zecc_curve *curve, const std::string &text);

#endif
