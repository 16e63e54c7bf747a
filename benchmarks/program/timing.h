/* Times single calls, and prints their median and spread. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include "bench_clock.h"
#include "cases.h"

#define BENCH_MAX_REPEATS 32

extern bench_clock bench_the_clock;

typedef struct bench_sample {
    uint64_t ns;
    uint64_t counts[ZECC_PROBE_COUNTER_COUNT];
} bench_sample;

void bench_calibrate(void);
void bench_start(bench_sample *sample);
void bench_stop(bench_sample *sample);
void bench_print_sample(const bench_sample *sample);

/* Prints a row, and returns the key of its median call. */
size_t bench_time(const bench_suite *suite, const bench_adapter *adapter, bench_operation operation,
                  size_t repeats);

#endif
