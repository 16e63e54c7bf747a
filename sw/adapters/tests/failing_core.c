/* A simulator library that wraps the real one, and can lose its bus.
 *
 *     ZECC_TEST_SIMULATOR   the real library
 *     ZECC_TEST_COMMANDS    a file that gains two bytes, opcode and curve, for each command started
 *     ZECC_TEST_FAIL_AFTER  how many commands of a process work; from the next, every access fails
 *     ZECC_TEST_FLIP        bits to flip in each command, so that the real core refuses it
 */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include "zecc_regs.h"
#include "zecc_sim.h"

/* Every simulator's bus has the same functions, and only its context differs. */
static zecc_bus real_bus;
static long commands, limit = -1;

static void *real(const char *name)
{
    return dlsym(dlopen(getenv("ZECC_TEST_SIMULATOR"), RTLD_NOW), name);
}

static int has_failed(void)
{
    return limit >= 0 && commands > limit;
}

static void record(uint32_t command)
{
    const char *path = getenv("ZECC_TEST_COMMANDS");
    FILE *file = path ? fopen(path, "a") : NULL;
    if (file) {
        fputc((int)(command & ZECC_COMMAND_OPCODE_MASK), file);
        fputc((int)((command & ZECC_COMMAND_CURVE_MASK) >> ZECC_COMMAND_CURVE_SHIFT), file);
        fclose(file);
    }
}

static zecc_status read_word(void *context, uint32_t offset, uint32_t *value)
{
    return has_failed() ? ZECC_ERR_BUS : real_bus.read(context, offset, value);
}

static zecc_status write_word(void *context, uint32_t offset, uint32_t value)
{
    const int starts = offset == ZECC_REG_COMMAND && (value & ZECC_COMMAND_START_MASK);
    commands += starts;
    if (has_failed())
        return ZECC_ERR_BUS;
    if (starts) {
        const char *flip = getenv("ZECC_TEST_FLIP");
        record(value);
        value ^= flip ? (uint32_t)atol(flip) : 0;
    }
    return real_bus.write(context, offset, value);
}

zecc_sim *zecc_sim_create(void)
{
    zecc_sim *(*create)(void) = real("zecc_sim_create");
    if (getenv("ZECC_TEST_FAIL_AFTER"))
        limit = atol(getenv("ZECC_TEST_FAIL_AFTER"));
    return create();
}

void zecc_sim_destroy(zecc_sim *sim)
{
    void (*destroy)(zecc_sim *) = real("zecc_sim_destroy");
    destroy(sim);
}

/* The result lasts until the next call, which will do: the driver core copies it. */
const zecc_bus *zecc_sim_bus(zecc_sim *sim)
{
    static zecc_bus bus;
    const zecc_bus *(*bus_of)(zecc_sim *) = real("zecc_sim_bus");
    bus = real_bus = *bus_of(sim);
    bus.read = read_word;
    bus.write = write_word;
    return &bus;
}
