// Two ways to count the bits that a clock edge has changed in the core's flip-flops and memories.
#ifndef LEAKAGE_TOGGLES_H
#define LEAKAGE_TOGGLES_H

#include "harness.h"

// Compares words, and skips resting engines and what no write has reached. Call it after each edge.
class QuickCount
{
  public:
    explicit QuickCount(zecc_sim *sim);
    uint32_t toggles();

  private:
    struct Word {
        const uint8_t *at;
        uint64_t mask, last;
    };

    struct Memory {
        zecc_state state;
        std::vector<uint8_t> last;
        uint32_t toggles(size_t offset, size_t length);
    };

    // A memory whose write port is made of registers, which so foretell the next edge.
    struct PortedMemory {
        Memory memory;
        zecc_state enable, address;
        uint32_t enable_mask, address_shift;
        size_t bytes_per_address;
        bool pending;
        size_t offset;
        uint32_t toggles();
    };

    // All that one clock drives.
    struct Domain {
        std::string prefix;
        const uint8_t *running; // null if it never rests
        std::vector<Word> words;
        std::vector<Memory> memories;
        std::vector<PortedMemory> ported;
    };

    static void add_register(Domain &domain, const zecc_state &state);
    static void add_memory(Domain &domain, const zecc_state &state, zecc_sim *sim);

    std::vector<Domain> domains_;
};

// Compares every bit of every state, and assumes nothing about the design.
class NaiveCount
{
  public:
    explicit NaiveCount(zecc_sim *sim);

    // For each state, in the probe's order, since the last call.
    std::vector<uint32_t> toggles();

  private:
    std::vector<zecc_state> states_;
    std::vector<std::vector<uint8_t>> last_;
};

#endif
