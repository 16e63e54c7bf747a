// Runs one call of libzecc for each line of its input, and writes the call's modelled power trace.
//
//   recorder CURVE ENGINE plain|hardened PEER_KEY quick|naive|CYCLE
//
// A line is a private key, a seed for the call's randomness, and any number of pairs of an offset
// and a word, all in hex. A write to such an offset carries that word instead of the library's.
//
// For each line come five arrays, each a 32-bit count and then 32-bit items. The first is the
// answer's bytes. The others give, for each cycle: the microcode segment that is playing, the place
// in the scalar, the ladder's choice, and the toggles. Given a CYCLE, the last holds that cycle's
// toggles in each state instead.
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <map>
#include <numeric>
#include <optional>
#include <sstream>

#include "toggles.h"

namespace
{

constexpr uint32_t NO_SEGMENT = UINT32_MAX;
constexpr uint32_t SETTLE_CYCLES = 1024; // for the wipe after a call to end
constexpr unsigned CALL_LIMIT_SECONDS = 300;

void put(const std::vector<uint32_t> &items)
{
    const auto count = static_cast<uint32_t>(items.size());
    if (std::fwrite(&count, sizeof count, 1, stdout) != 1 ||
        std::fwrite(items.data(), sizeof count, count, stdout) != count)
        fail("cannot write a trace");
}

// Follows a segment from the sequencer's address, which is two ahead, to the engine's input.
class Playhead
{
  public:
    explicit Playhead(zecc_sim *sim)
        : run_(state_named(sim, "u_control.run_o")),
          advance_(state_named(sim, "u_microcode.u_sequencer.advance")),
          valid_(state_named(sim, "u_microcode.u_sequencer.line_valid_q")),
          address_(state_named(sim, "u_microcode.u_sequencer.segment_addr_o"))
    {
    }

    // Call it after each edge.
    uint32_t segment()
    {
        const uint32_t playing = next_;
        if (!value_of(run_)) {
            next_ = NO_SEGMENT;
        } else if (value_of(advance_)) {
            next_ = value_of(valid_) ? fetched_ : NO_SEGMENT;
            fetched_ = value_of(address_) - 2;
        }
        return playing;
    }

  private:
    zecc_state run_, advance_, valid_, address_;
    uint32_t next_ = NO_SEGMENT, fetched_ = NO_SEGMENT;
};

struct Oscilloscope {
    enum class Kind { QUICK, NAIVE, SPLIT };

    Oscilloscope(zecc_sim *sim, const std::string &how)
        : kind(how == "quick"   ? Kind::QUICK
               : how == "naive" ? Kind::NAIVE
                                : Kind::SPLIT),
          split_cycle(kind == Kind::SPLIT ? std::stoul(how) : 0), quick(sim), naive(sim),
          playhead(sim), place(state_named(sim, "u_scalar.index_q")),
          choice(state_named(sim, "u_scalar.changed_o"))
    {
    }

    void clear()
    {
        segments = places = choices = samples = {};
        if (kind == Kind::SPLIT)
            naive.toggles();
    }

    void sample()
    {
        const size_t cycle = segments.size();
        segments.push_back(playhead.segment());
        places.push_back(value_of(place));
        choices.push_back(value_of(choice));
        if (kind == Kind::QUICK) {
            samples.push_back(quick.toggles());
        } else if (kind == Kind::NAIVE) {
            const std::vector<uint32_t> each = naive.toggles();
            samples.push_back(std::accumulate(each.begin(), each.end(), 0u));
        } else if (cycle + 1 == split_cycle || cycle == split_cycle) {
            samples = naive.toggles();
        }
    }

    const Kind kind;
    const size_t split_cycle;
    QuickCount quick;
    NaiveCount naive;
    Playhead playhead;
    const zecc_state place, choice;
    std::vector<uint32_t> segments, places, choices, samples;
};

struct Recorder : Harness {
    using Harness::Harness;

    void before_write(uint32_t offset, uint32_t &value) override
    {
        if (const auto forced = words.find(offset); forced != words.end())
            value = forced->second;
    }

    void after_edge() override
    {
        if (scope)
            scope->sample();
    }

    std::map<uint32_t, uint32_t> words; // those that a mutant writes differently
    std::optional<Oscilloscope> scope;
};

} // namespace

int main(int argc, char **argv)
{
    if (argc != 6)
        fail("usage: recorder CURVE ENGINE plain|hardened PEER_KEY quick|naive|CYCLE");
    const zecc_curve *curve = curve_named(argv[1]);
    Recorder recorder(argv[2], std::string(argv[3]) == "hardened");

    // This loads the curve too, so that the first trace is like the others.
    Call call{};
    const zecc_private_key peer_key = key_from_hex(curve, argv[4]);
    require(zecc_derive_public_key(&recorder.dev, &call.peer, &peer_key), "peer");
    zecc_sim_run(recorder.sim, SETTLE_CYCLES);

    Oscilloscope &scope = recorder.scope.emplace(recorder.sim, argv[5]);
    for (std::string line, key; std::getline(std::cin, line);) {
        alarm(CALL_LIMIT_SECONDS);
        std::istringstream words(line);
        if (!(words >> key >> std::hex >> call.seed))
            fail("a line needs a key and a seed");
        call.key = key_from_hex(curve, key);
        recorder.words.clear();
        for (uint32_t offset, word; words >> offset >> word;)
            recorder.words[offset] = word;

        // An Edwards curve has no key agreement, so there the key multiplies the generator.
        scope.clear();
        const Answer answer =
            recorder.perform(curve->form == ZECC_FORM_EDWARDS ? "pubkey" : "ecdh", call);
        require(answer.status, "the call");
        put({answer.output.begin(), answer.output.end()});
        put(scope.segments);
        put(scope.places);
        put(scope.choices);
        put(scope.samples);
        zecc_sim_run(recorder.sim, SETTLE_CYCLES);
    }
    return std::fflush(stdout) != 0;
}
