/* Measures the time that a traced copy of libzecc spends in the functions that the linker wraps. */
#ifndef BENCH_SPANS_H
#define BENCH_SPANS_H

#include "cases.h"

typedef enum bench_span { BENCH_HASHING, BENCH_KERNEL, BENCH_SPANS } bench_span;

/* Only the outermost of nested spans counts. */
void bench_enter(void);
void bench_leave(bench_span span);

/* The core's cycles at the last load, and after the last call. The traced adapter sets them. */
extern uint64_t bench_cycles_before, bench_cycles_after;

/* Prints how much of a call is spent in hashing and in the kernel. */
void bench_trace_call(const bench_suite *suite, const bench_adapter *traced,
                      bench_operation operation, size_t key, size_t repeats);

/* Passes up to six words and returns one, which serves every function that is wrapped. */
#define BENCH_WORDS uintptr_t a, uintptr_t b, uintptr_t c, uintptr_t d, uintptr_t e, uintptr_t f
#define BENCH_WRAP(span, name)                                                                     \
    uintptr_t __real_##name(BENCH_WORDS);                                                          \
    uintptr_t __wrap_##name(BENCH_WORDS)                                                           \
    {                                                                                              \
        bench_enter();                                                                             \
        const uintptr_t result = __real_##name(a, b, c, d, e, f);                                  \
        bench_leave(span);                                                                         \
        return result;                                                                             \
    }

#endif
