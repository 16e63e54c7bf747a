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
#include <cstdlib>
#include <iostream>
#include <map>
#include <numeric>
#include <random>
#include <sstream>

#include "toggles.h"
#include "zecc.h"

namespace
{

constexpr uint32_t NO_SEGMENT = UINT32_MAX;
constexpr uint32_t SETTLE_CYCLES = 1024; // for the wipe after a call to end
constexpr unsigned CALL_LIMIT_SECONDS = 300;

[[noreturn]] void fail(const std::string &message)
{
    std::cerr << message << '\n';
    std::exit(1);
}

void check(zecc_status status)
{
    if (status != ZECC_OK)
        fail(zecc_status_message(status));
}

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
        : run_(zecc_state_find(sim, "u_control.run_o")),
          advance_(zecc_state_find(sim, "u_microcode.u_sequencer.advance")),
          valid_(zecc_state_find(sim, "u_microcode.u_sequencer.line_valid_q")),
          address_(zecc_state_find(sim, "u_microcode.u_sequencer.segment_addr_o"))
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

struct Scope {
    enum class Kind { QUICK, NAIVE, SPLIT };

    Scope(zecc_sim *sim, const std::string &how)
        : kind(how == "quick"   ? Kind::QUICK
               : how == "naive" ? Kind::NAIVE
                                : Kind::SPLIT),
          split_cycle(kind == Kind::SPLIT ? std::stoul(how) : 0), quick(sim), naive(sim),
          playhead(sim), place(zecc_state_find(sim, "u_scalar.index_q")),
          choice(zecc_state_find(sim, "u_scalar.changed_o"))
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

// The simulator's bus, but for the words that a broken design writes differently.
struct TamperedBus {
    explicit TamperedBus(const zecc_bus *real) : inner(*real)
    {
        bus.context = this;
        bus.read = [](void *c, uint32_t at, uint32_t *value) {
            return self(c).inner.read(self(c).inner.context, at, value);
        };
        bus.write = [](void *c, uint32_t at, uint32_t value) {
            if (const auto forced = self(c).words.find(at); forced != self(c).words.end())
                value = forced->second;
            return self(c).inner.write(self(c).inner.context, at, value);
        };
        bus.now_us = [](void *c) { return self(c).inner.now_us(self(c).inner.context); };
        bus.pause = [](void *c, uint32_t us) { self(c).inner.pause(self(c).inner.context, us); };
    }

    static TamperedBus &self(void *context)
    {
        return *static_cast<TamperedBus *>(context);
    }

    const zecc_bus inner;
    zecc_bus bus{};
    std::map<uint32_t, uint32_t> words;
};

int draw(void *generator, unsigned char *buffer, size_t length)
{
    while (length--)
        *buffer++ = static_cast<unsigned char>((*static_cast<std::mt19937_64 *>(generator))());
    return 0;
}

zecc_private_key parse_key(const zecc_curve *curve, const std::string &hex)
{
    std::vector<uint8_t> bytes;
    for (size_t i = 0; i < hex.size(); i += 2)
        bytes.push_back(static_cast<uint8_t>(std::stoul(hex.substr(i, 2), nullptr, 16)));
    zecc_private_key key;
    check(zecc_private_key_import(&key, curve, bytes.data(), bytes.size()));
    return key;
}

// The library takes the first engine that has the curve, so the others must seem to have none.
void keep_engine(zecc_device *dev, const std::string &name)
{
    zecc_info &info = dev->core.info;
    for (uint32_t i = 0; i < info.engine_count; i++) {
        if (name != info.engines[i].name)
            info.engines[i].curves = 0;
    }
}

// An Edwards curve has no key agreement, so there the key multiplies the generator.
std::vector<uint32_t> multiply(zecc_device *dev, const zecc_private_key &key,
                               const zecc_public_key &peer)
{
    uint8_t answer[ZECC_MAX_POINT_BYTES];
    size_t length = key.curve->field_bytes;
    if (key.curve->form == ZECC_FORM_EDWARDS) {
        zecc_public_key pub;
        check(zecc_derive_public_key(dev, &pub, &key));
        check(zecc_public_key_export(nullptr, answer, sizeof answer, &length, &pub,
                                     ZECC_UNCOMPRESSED));
    } else {
        check(zecc_ecdh(dev, answer, length, &key, &peer));
    }
    return {answer, answer + length};
}

} // namespace

int main(int argc, char **argv)
{
    const zecc_curve *curve = argc == 6 ? zecc_curve_find(argv[1]) : nullptr;
    if (!curve)
        fail("usage: recorder CURVE ENGINE plain|hardened PEER_KEY quick|naive|CYCLE");
    zecc_sim *sim = zecc_sim_create();
    if (!sim)
        fail("no memory for the simulator");

    TamperedBus tampered(zecc_sim_bus(sim));
    std::mt19937_64 generator;
    zecc_device dev;
    check(zecc_open(&dev, &tampered.bus));
    keep_engine(&dev, argv[2]);
    if (std::string(argv[3]) == "hardened")
        check(zecc_harden(&dev, draw, &generator));

    // This loads the curve too, so that the first trace is like the others.
    zecc_public_key peer;
    const zecc_private_key peer_key = parse_key(curve, argv[4]);
    check(zecc_derive_public_key(&dev, &peer, &peer_key));
    zecc_sim_run(sim, SETTLE_CYCLES);

    Scope scope(sim, argv[5]);
    zecc_sim_on_cycle(
        sim, [](void *c) { static_cast<Scope *>(c)->sample(); }, &scope);
    for (std::string line, key; std::getline(std::cin, line);) {
        alarm(CALL_LIMIT_SECONDS);
        std::istringstream words(line);
        uint64_t seed;
        if (!(words >> key >> std::hex >> seed))
            fail("a line needs a key and a seed");
        generator.seed(seed);
        tampered.words.clear();
        for (uint32_t offset, word; words >> offset >> word;)
            tampered.words[offset] = word;

        scope.clear();
        put(multiply(&dev, parse_key(curve, key), peer));
        put(scope.segments);
        put(scope.places);
        put(scope.choices);
        put(scope.samples);
        zecc_sim_run(sim, SETTLE_CYCLES);
    }
    zecc_sim_destroy(sim);
    return std::fflush(stdout) != 0;
}
