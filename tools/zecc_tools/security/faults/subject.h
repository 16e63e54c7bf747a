// The harness of a fault campaign: it holds two calls, and follows the library's progress.
#ifndef ZECC_FAULTS_SUBJECT_H
#define ZECC_FAULTS_SUBJECT_H

#include <functional>
#include <istream>

#include "harness.h"

// All that the library has learnt from the core since a call began, while it waits for a command.
struct Progress {
    uint64_t commands, pauses;
    uint64_t results; // a digest of the words read from the result slots
};

class Subject : public Harness
{
  public:
    // Reads "OPERATION CURVE LAST_CURVE", then "SEED KEY INPUT" for each of two calls.
    Subject(const std::string &engine, bool hardened, std::istream &in);

    Answer run(const Call &call);

    // Whether a variable belongs to the shell or to the engine in use.
    bool is_involved(const zecc_state &state) const;
    // Whether all other engines have rested since their pipelines ran empty.
    bool others_rest() const;
    // Starts every engine's clock, as hardware never stops it.
    void wake_all();

    Call first, second;
    uint64_t cycle = 0; // of the call
    std::function<void()> on_cycle;
    std::function<void(const Progress &)> on_pause;

  private:
    Call read_call(const zecc_curve *curve, std::istream &in);
    void before_write(uint32_t offset, uint32_t &) override;
    void after_read(uint32_t offset, uint32_t value) override;
    void after_pause() override;
    void after_edge() override;

    std::string operation, engine;
    std::vector<zecc_state> own_gate, other_gates;
    Progress progress{};
    bool started = false; // the last write started a command
};

uint64_t digest(uint64_t so_far, const void *data, size_t length);

void survey(Subject &subject);
void inject(Subject &subject, std::istream &flips);

#endif
