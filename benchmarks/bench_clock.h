/* The clock of every benchmark program: QEMU's probe off a board, and real time on one.
 *
 *     bench_clock clock;
 *     const char *error = bench_clock_open(&clock);
 *     const uint64_t start = bench_clock_ns(&clock);
 *     ...
 *     printf("%llu ns, %s\n", bench_clock_ns(&clock) - start, bench_clock_method(&clock));
 *
 * A board freezes if the probe's address is touched, so the probe is used only on request: on
 * Linux by BENCH_CLOCK=probe in the environment, and on bare metal by compiling with -DBENCH_PROBE.
 * Compile with -Itools/cosim, and on Linux with POSIX visible, as in GCC's default dialect.
 */
#ifndef BENCH_CLOCK_H
#define BENCH_CLOCK_H

#include <stddef.h>
#include <stdint.h>

#include "zecc_probe.h"

typedef struct bench_clock {
    volatile uint32_t *probe; /* NULL on a board */
} bench_clock;

#if defined(__linux__)

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* Returns NULL, or one line that says what went wrong. */
static inline const char *bench_clock_open(bench_clock *clock)
{
    const char *wanted = getenv("BENCH_CLOCK");
    clock->probe = NULL;
    if (!wanted || strcmp(wanted, "probe") != 0)
        return NULL;
    const int memory = open("/dev/mem", O_RDWR | O_SYNC);
    if (memory < 0)
        return "BENCH_CLOCK=probe needs /dev/mem; run as root in QEMU";
    void *page = mmap(NULL, ZECC_PROBE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, memory,
                      ZECC_PROBE_ADDRESS);
    close(memory);
    if (page == MAP_FAILED)
        return "the probe cannot be mapped; BENCH_CLOCK=probe works only in QEMU";
    clock->probe = page;
    return NULL;
}

static inline uint64_t bench_posix_ns(clockid_t which)
{
    struct timespec now;
    clock_gettime(which, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static inline uint64_t bench_real_ns(void)
{
    return bench_posix_ns(CLOCK_MONOTONIC);
}

#else

#ifndef BENCH_CPU_HZ
#define BENCH_CPU_HZ 666666667u /* a MicroZed; the PYNQ boards run at 650 MHz */
#endif

/* The Cortex-A9's global timer, which counts at half the processor's clock: low, high, control. */
#define BENCH_GLOBAL_TIMER ((volatile uint32_t *)0xF8F00200u)

static inline const char *bench_clock_open(bench_clock *clock)
{
#ifdef BENCH_PROBE
    clock->probe = (volatile uint32_t *)ZECC_PROBE_ADDRESS;
#else
    clock->probe = NULL;
    BENCH_GLOBAL_TIMER[2] |= 1;
#endif
    return NULL;
}

static inline uint64_t bench_real_ns(void)
{
    const uint64_t hz = (BENCH_CPU_HZ) / 2;
    uint32_t high, low;
    do {
        high = BENCH_GLOBAL_TIMER[1];
        low = BENCH_GLOBAL_TIMER[0];
    } while (high != BENCH_GLOBAL_TIMER[1]);
    const uint64_t ticks = (uint64_t)high << 32 | low;
    return ticks / hz * 1000000000u + ticks % hz * 1000000000u / hz;
}

#endif

/* A counter of the probe as it was at the last bench_clock_ns, or zero on a board. */
static inline uint64_t bench_clock_count(const bench_clock *clock, enum zecc_probe_counter counter)
{
    if (!clock->probe)
        return 0;
    volatile uint32_t *words = clock->probe + ZECC_PROBE_COUNTERS + 2 * counter;
    return (uint64_t)words[1] << 32 | words[0];
}

static inline uint64_t bench_clock_ns(const bench_clock *clock)
{
    if (!clock->probe)
        return bench_real_ns();
    clock->probe[ZECC_PROBE_LATCH] = 1;
    return bench_clock_count(clock, ZECC_COUNT_NANOSECONDS);
}

/* The `method` of a result. */
static inline const char *bench_clock_method(const bench_clock *clock)
{
    return clock->probe ? "estimated" : "measured";
}

#endif
