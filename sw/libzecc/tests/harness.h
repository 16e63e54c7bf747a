/* What the C tests share: libzecc over the Verilated core, with a bus in between that can
 * misbehave. */
#ifndef HARNESS_H
#define HARNESS_H

#include <dlfcn.h>

#include "check.h"
#include "zecc.h"
#include "zecc_regs.h"
#include "zecc_sim.h"

typedef enum { NOTHING, BUS_ERROR, RESET, ABORT } mishap;

static struct {
    zecc_sim *sim;
    const zecc_bus *real;
    unsigned accesses, polls, writes, commands;
    unsigned mishap_at; /* counted in accesses */
    mishap what;
    uint32_t forged_offset, forged_bits; /* reads there come back with these bits flipped */
    void (*tamper)(uint32_t offset, uint32_t *value); /* sees every read */
    void (*watch)(uint32_t offset, uint32_t *value);  /* and every write */
    int stuck_busy, clock_stopped;
} wire;

static zecc_bus bus;
static zecc_device dev;

static zecc_status before_access(void)
{
    const mishap what = ++wire.accesses == wire.mishap_at ? wire.what : NOTHING;
    if (what == RESET) {
        zecc_sim_reset(wire.sim);
        zecc_sim_run(wire.sim, 1000); /* so that it is over before the next access */
    }
    if (what == ABORT)
        wire.real->write(wire.real->context, ZECC_REG_CONTROL, ZECC_CONTROL_ABORT_MASK);
    return what == BUS_ERROR ? ZECC_ERR_BUS : ZECC_OK;
}

static zecc_status wire_read(void *context, uint32_t offset, uint32_t *value)
{
    if (before_access() != ZECC_OK || wire.real->read(context, offset, value) != ZECC_OK)
        return ZECC_ERR_BUS;
    if (offset == wire.forged_offset)
        *value ^= wire.forged_bits;
    if (wire.tamper)
        wire.tamper(offset, value);
    if (offset == ZECC_REG_STATUS) {
        *value |= wire.stuck_busy ? ZECC_STATUS_BUSY_MASK : 0;
        wire.polls += *value & ZECC_STATUS_BUSY_MASK;
    }
    return ZECC_OK;
}

static zecc_status wire_write(void *context, uint32_t offset, uint32_t value)
{
    wire.writes++;
    if (wire.watch)
        wire.watch(offset, &value);
    wire.commands += offset == ZECC_REG_COMMAND;
    return before_access() != ZECC_OK ? ZECC_ERR_BUS : wire.real->write(context, offset, value);
}

static uint64_t wire_now(void *context)
{
    return wire.clock_stopped ? 7 : wire.real->now_us(context);
}

/* Fills with the byte that context points to, or fails if there is none. */
static inline int stuck_random(void *context, unsigned char *buffer, size_t length)
{
    memset(buffer, context ? *(unsigned char *)context : 1, length);
    return context ? 0 : -1;
}

static inline void plug_in(void)
{
    CHECK((wire.sim = zecc_sim_create()) != NULL);
    wire.real = zecc_sim_bus(wire.sim);
    bus = (zecc_bus){wire.real->context, wire_read, wire_write, wire_now, wire.real->pause};
    CHECK(zecc_open(&dev, &bus) == ZECC_OK);
}

/* Starts the definition of a test. test_library.py finds each, and runs it in its own process. */
#define TEST(name) void test_##name(void)

/* Runs the test whose function the command line names. */
static inline int run_test(int argc, char **argv)
{
    void (*test)(void);
    CHECK(argc == 2 && (*(void **)&test = dlsym(dlopen(NULL, RTLD_NOW), argv[1])));
    test();
    zecc_sim_destroy(wire.sim);
    puts("passed");
    return 0;
}

#endif
