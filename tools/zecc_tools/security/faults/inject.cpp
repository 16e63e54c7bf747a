// Flips bits during the first call, each in a process of its own that forks at the flip's cycle.
//
// Reads "CYCLE STATE ROW BIT PERSISTS FOLLOW" for each flip, in the order of the cycles. Prints a
// line for a run without a flip, and then one for each flip. A line has a word for each call made:
// STATUS:OUTPUT, or "=" if the call was cut short, as the core and the library were both where they
// had been without the flip.
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "subject.h"

namespace
{

constexpr uint64_t MAX_COMMANDS = 8, MAX_CHECKPOINTS = 4096, PAUSES_BETWEEN_CHECKPOINTS = 2;
// 400,000 cycles: a stage that a flip repeats a thousand times can still end, and show its result.
constexpr uint32_t TIMEOUT_US = 4000;
constexpr unsigned LIMIT_SECONDS = 300;

enum Follow { NEVER, AFTER_ERROR, ALWAYS };

struct Flip {
    uint64_t cycle;
    size_t state;
    uint32_t row, bit;
    bool persists; // until the FPGA is programmed again, which here is when the call has ended
    int follow;
};

// What the run without a flip leaves for the others.
struct Golden {
    uint64_t digests[2][MAX_COMMANDS][MAX_CHECKPOINTS];
};

class Injector
{
  public:
    explicit Injector(Subject &struck) : subject(struck)
    {
        void *shared = mmap(nullptr, sizeof(Golden), PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (shared == MAP_FAILED)
            fail("no memory for the checkpoints");
        golden = static_cast<Golden *>(shared);
        for (const zecc_state &state : subject.states) {
            if (subject.is_involved(state) && state.kind != ZECC_STATE_CLOCK_GATE)
                compared.push_back(state);
        }
    }

    void record()
    {
        if (fork_and_wait())
            return;
        subject.on_pause = [this](const Progress &progress) {
            if (uint64_t *slot = checkpoint(progress))
                *slot = fingerprint(progress);
        };
        report(subject.run(subject.first));
        report(run_second());
        leave();
    }

    void run(const std::vector<Flip> &flips)
    {
        auto next = flips.begin();
        const Flip *mine = nullptr;
        zecc_set_timeout(&subject.dev, TIMEOUT_US);
        subject.on_cycle = [&] {
            for (; !mine && next != flips.end() && next->cycle == subject.cycle; ++next) {
                if (!fork_and_wait())
                    strike(*(mine = &*next));
            }
            if (!mine && next == flips.end())
                std::exit(EXIT_SUCCESS);
        };
        const Answer answer = subject.run(subject.first);
        if (!mine)
            fail("a flip is out of order, or comes after the call");
        report(answer);
        follow(*mine, answer.status);
        leave();
    }

  private:
    // Returns false in the child.
    static bool fork_and_wait()
    {
        const pid_t child = fork();
        if (child == 0) {
            alarm(LIMIT_SECONDS);
            return false;
        }
        int status;
        if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
            fail("the library crashed or hung");
        return true;
    }

    [[noreturn]] static void leave()
    {
        std::printf("\n");
        _exit(std::fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
    }

    static void report(const Answer &answer)
    {
        std::printf("%d:", answer.status);
        for (uint8_t byte : answer.output)
            std::printf("%02x", byte);
        std::printf(" ");
    }

    uint64_t *checkpoint(const Progress &progress) const
    {
        const uint64_t index = progress.pauses / PAUSES_BETWEEN_CHECKPOINTS;
        if (progress.pauses % PAUSES_BETWEEN_CHECKPOINTS || index >= MAX_CHECKPOINTS ||
            progress.commands >= MAX_COMMANDS || !subject.others_rest())
            return nullptr;
        return &golden->digests[call][progress.commands][index];
    }

    uint64_t fingerprint(const Progress &progress) const
    {
        uint64_t sum = progress.results;
        for (const zecc_state &state : compared)
            sum = digest(sum, state.data, state.writable_depth * state.stride);
        return sum;
    }

    void end_when_golden()
    {
        subject.on_pause = [this](const Progress &progress) {
            const uint64_t *slot = checkpoint(progress);
            if (slot && *slot == fingerprint(progress)) {
                std::printf("=");
                leave();
            }
        };
    }

    void strike(const Flip &flip)
    {
        subject.wake_all();
        zecc_state_flip(subject.sim, &subject.states.at(flip.state), flip.row, flip.bit);
        if (!flip.persists)
            end_when_golden();
    }

    Answer run_second()
    {
        call = 1;
        return subject.run(subject.second);
    }

    // A flip that lay hidden through the first call may fail the second, but then not a third.
    void follow(const Flip &flip, zecc_status status)
    {
        if (flip.follow < (status == ZECC_OK ? ALWAYS : AFTER_ERROR))
            return;
        if (flip.persists)
            zecc_state_flip(subject.sim, &subject.states[flip.state], flip.row, flip.bit);
        end_when_golden();
        const Answer answer = run_second();
        report(answer);
        if (status == ZECC_OK && answer.status != ZECC_OK)
            report(run_second());
    }

    Subject &subject;
    Golden *golden;
    std::vector<zecc_state> compared;
    int call = 0;
};

} // namespace

void inject(Subject &subject, std::istream &in)
{
    std::vector<Flip> flips;
    for (Flip f; in >> f.cycle >> f.state >> f.row >> f.bit >> f.persists >> f.follow;)
        flips.push_back(f);
    Injector injector(subject);
    injector.record();
    injector.run(flips);
}
