#include "timing.h"

#include <stdio.h>
#include <stdlib.h>

bench_clock bench_the_clock;

/* What a sample of nothing shows. */
static uint64_t overhead_ns, overhead_instructions;

typedef struct timed {
    bench_sample sample;
    size_t key;
    int64_t asleep;
} timed;

static uint64_t less(uint64_t value, uint64_t part)
{
    return value > part ? value - part : 0;
}

void bench_start(bench_sample *sample)
{
    sample->ns = bench_clock_ns(&bench_the_clock);
}

/* The probe still holds the counts of the start. */
void bench_stop(bench_sample *sample)
{
    for (int i = 0; i < ZECC_PROBE_COUNTER_COUNT; i++)
        sample->counts[i] = bench_clock_count(&bench_the_clock, i);
    sample->ns = less(bench_clock_ns(&bench_the_clock) - sample->ns, overhead_ns);
    for (int i = 0; i < ZECC_PROBE_COUNTER_COUNT; i++)
        sample->counts[i] = bench_clock_count(&bench_the_clock, i) - sample->counts[i];
    uint64_t *instructions = &sample->counts[ZECC_COUNT_INSTRUCTIONS];
    *instructions = less(*instructions, overhead_instructions);
    if (sample->counts[ZECC_COUNT_WHILE_BUSY] > *instructions)
        sample->counts[ZECC_COUNT_WHILE_BUSY] = *instructions;
}

void bench_calibrate(void)
{
    /* Through pointers, so that they cost what they cost from another file. */
    void (*volatile start)(bench_sample *) = bench_start,
                                        (*volatile stop)(bench_sample *) = bench_stop;
    bench_sample sample, least = {.ns = UINT64_MAX};
    for (int i = 0; i < 100; i++) {
        start(&sample);
        stop(&sample);
        if (sample.ns < least.ns)
            least = sample;
    }
    overhead_ns = least.ns;
    overhead_instructions = least.counts[ZECC_COUNT_INSTRUCTIONS];
}

/* As doubles, because not every C library for firmware prints 64-bit integers. */
void bench_print_sample(const bench_sample *sample)
{
    static const char *const names[ZECC_PROBE_COUNTER_COUNT] = {
        [ZECC_COUNT_INSTRUCTIONS] = "instructions", [ZECC_COUNT_WHILE_BUSY] = "while_busy",
        [ZECC_COUNT_ACCESSES] = "accesses",         [ZECC_COUNT_POLLS] = "polls",
        [ZECC_COUNT_COMMANDS] = "commands",         [ZECC_COUNT_CYCLES] = "cycles",
    };
    printf(", \"ns\": %.0f", (double)sample->ns);
    for (int i = 0; i < ZECC_PROBE_COUNTER_COUNT && bench_the_clock.probe; i++) {
        if (names[i])
            printf(", \"%s\": %.0f", names[i], (double)sample->counts[i]);
    }
}

static int by_time(const void *first, const void *second)
{
    const uint64_t a = ((const timed *)first)->sample.ns, b = ((const timed *)second)->sample.ns;
    return (a > b) - (a < b);
}

/* The time in which this thread did not run, from any start. Firmware polls, and never sleeps. */
static int64_t asleep_ns(void)
{
#if defined(__linux__)
    if (!bench_the_clock.probe)
        return (int64_t)(bench_real_ns() - bench_posix_ns(CLOCK_THREAD_CPUTIME_ID));
#endif
    return 0;
}

size_t bench_time(const bench_suite *suite, const bench_adapter *adapter, bench_operation operation,
                  size_t repeats)
{
    static timed calls[BENCH_MAX_KEYS * BENCH_MAX_REPEATS];
    const size_t count = suite->keys * repeats;
    for (size_t i = 0; i < count; i++) {
        calls[i].key = i % suite->keys;
        const bench_case *inputs = &suite->cases[calls[i].key];
        bench_bytes answer = {.length = 0};
        bool passed = adapter->load(operation, inputs);
        const int64_t before = asleep_ns();
        bench_start(&calls[i].sample);
        passed = passed && adapter->run[operation](&answer);
        bench_stop(&calls[i].sample);
        calls[i].asleep = asleep_ns() - before;
        bench_expect(suite, adapter, operation, inputs, passed ? &answer : NULL);
    }
    qsort(calls, count, sizeof *calls, by_time);

    printf(BENCH_LINE "{\"kind\": \"time\", \"curve\": \"%s\", \"operation\": \"%s\", "
                      "\"implementation\": \"%s\", \"samples\": %u",
           suite->curve->name, bench_operation_names[operation], adapter->name, (unsigned)count);
    bench_print_sample(&calls[count / 2].sample);
    printf(", \"low_ns\": %.0f, \"high_ns\": %.0f, \"asleep_ns\": %.0f}\n",
           (double)calls[count / 4].sample.ns, (double)calls[count - 1 - count / 4].sample.ns,
           (double)calls[count / 2].asleep);
    return calls[count / 2].key;
}
