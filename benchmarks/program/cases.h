/* The parts of the program that drive the adapters. */
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "bench.h"
#include "bench_clock.h"

#define BENCH_MAX_REPEATS 32

extern const char *const bench_operation_names[BENCH_OPERATIONS];
extern bench_clock bench_the_clock;

/* One curve, with its inputs and the answers to expect. */
typedef struct bench_suite {
    const bench_curve *curve;
    unsigned operations; /* bit i: operation i */
    size_t keys;
    bench_case cases[BENCH_MAX_KEYS];
} bench_suite;

/* Prints one line and ends the program. */
__attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);

/* cases.c */
void bench_begin(const bench_adapter *adapter, const bench_curve *curve);
bool bench_wants(const bench_suite *suite, const bench_adapter *adapter, bench_operation operation);
void bench_prepare(bench_suite *suite, const bench_adapter *reference);
void bench_check(const bench_suite *suite, const bench_adapter *adapter,
                 const bench_adapter *reference);
void bench_expect(const bench_suite *suite, const bench_adapter *adapter, bench_operation operation,
                  const bench_case *inputs, const bench_bytes *answer);

/* timing.c */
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

/* batch.c */
void bench_time_batch(const bench_suite *suite, const bench_adapter *adapter,
                      bench_operation operation, size_t count);

/* spans.c: how much of a call is spent in hashing and in the kernel. */
void bench_trace_call(const bench_suite *suite, const bench_adapter *traced,
                      bench_operation operation, size_t key, size_t repeats);

#endif
