// One simulated core under libzecc, and the calls that a campaign makes on it.
#ifndef ZECC_FAULTS_RIG_H
#define ZECC_FAULTS_RIG_H

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "zecc.h"
#include "zecc_probe_sim.h"

using Bytes = std::vector<uint8_t>;

struct Call {
    uint64_t seed; // of the blinding
    zecc_private_key key;
    zecc_public_key peer;
    Bytes message;
};

struct Answer {
    zecc_status status;
    Bytes output; // after an error, the whole buffer
};

// All that the library has learnt from the core since a call began, while it waits for a command.
struct Progress {
    uint64_t commands, pauses;
    uint64_t results; // a digest of the words read from the result slots
};

class Rig
{
  public:
    // Reads "OPERATION CURVE MODE ENGINE LAST_CURVE", then "SEED KEY INPUT" for each of two calls.
    explicit Rig(std::istream &in);

    Answer run(const Call &call);

    // Whether a variable belongs to the shell or to the engine in use.
    bool is_involved(const zecc_state &state) const;
    // Whether all other engines have rested since their pipelines ran empty.
    bool others_rest() const;
    // Starts every engine's clock, as hardware never stops it.
    void wake_all();

    zecc_sim *const sim = zecc_sim_create();
    zecc_device dev;
    std::vector<zecc_state> states;
    Call first, second;
    uint64_t cycle = 0; // of the call
    std::function<void()> on_cycle;
    std::function<void(const Progress &)> on_pause;

  private:
    Call read_call(std::istream &in);
    void open(bool hardened);
    void load(const zecc_curve *loaded);
    zecc_status dispatch(Bytes &output, const Call &call);

    std::string operation, engine;
    const zecc_curve *curve;
    const zecc_bus *const bus = zecc_sim_bus(sim);
    std::vector<zecc_state> own_gate, other_gates;
    std::mt19937_64 blinding;
    Progress progress{};
    bool started = false; // the last write started a command
};

[[noreturn]] void fail(const std::string &cause);
void require(zecc_status status, const char *step);
std::string to_hex(const uint8_t *data, size_t length);
uint64_t digest(uint64_t so_far, const void *data, size_t length);

void survey(Rig &rig);
void inject(Rig &rig, std::istream &flips);

#endif
