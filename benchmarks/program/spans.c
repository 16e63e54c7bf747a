#include "spans.h"

#include <stdio.h>
#include <string.h>

#include "timing.h"

uint64_t bench_cycles_before, bench_cycles_after;

static unsigned depth;
static bench_sample current;
static struct {
    uint64_t ns, instructions, while_busy;
} totals[BENCH_SPANS];

void bench_enter(void)
{
    if (depth++ == 0)
        bench_start(&current);
}

void bench_leave(bench_span span)
{
    if (--depth != 0)
        return;
    bench_stop(&current);
    totals[span].ns += current.ns;
    totals[span].instructions += current.counts[ZECC_COUNT_INSTRUCTIONS];
    totals[span].while_busy += current.counts[ZECC_COUNT_WHILE_BUSY];
}

void bench_trace_call(const bench_suite *suite, const bench_adapter *traced,
                      bench_operation operation, size_t key, size_t repeats)
{
    static const char *const names[] = {[BENCH_HASHING] = "hashing", [BENCH_KERNEL] = "kernel"};
    const bench_case *inputs = &suite->cases[key];
    bench_bytes answer = {.length = 0};
    const bool loaded = traced->load(operation, inputs);
    memset(totals, 0, sizeof totals);
    for (size_t i = 0; i < repeats; i++) {
        const bool passed = loaded && traced->run[operation](&answer);
        bench_expect(suite, traced, operation, inputs, passed ? &answer : NULL);
    }

    printf(BENCH_LINE "{\"kind\": \"trace\", \"curve\": \"%s\", \"operation\": \"%s\"",
           suite->curve->name, bench_operation_names[operation]);
    for (size_t i = 0; i < BENCH_SPANS; i++)
        printf(", \"%s\": {\"ns\": %.0f, \"instructions\": %.0f, \"while_busy\": %.0f}", names[i],
               (double)totals[i].ns / repeats, (double)totals[i].instructions / repeats,
               (double)totals[i].while_busy / repeats);
    printf(", \"cycles\": %.0f}\n", (double)(bench_cycles_after - bench_cycles_before) / repeats);
}
