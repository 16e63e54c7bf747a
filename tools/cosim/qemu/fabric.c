/* SPDX-License-Identifier: MIT */
#include "fabric.h"

#include <dlfcn.h>
#include <string.h>

#include "zecc_regs.h"

#define STEP_CYCLES 256u
#define INSTANT_LIMIT_CYCLES 100000000u

static uint64_t period(const fabric *f)
{
    return 1000000000u / f->settings[ZECC_PROBE_CLOCK_KHZ];
}

static bool has_fault(const fabric *f, enum zecc_probe_fault fault)
{
    return f->settings[ZECC_PROBE_FAULTS] & fault;
}

static bool is_busy(const fabric *f)
{
    return f->status & ZECC_STATUS_BUSY_MASK;
}

static uint32_t length_index(uint32_t command)
{
    const uint32_t engine = (command & ZECC_COMMAND_ENGINE_MASK) >> ZECC_COMMAND_ENGINE_SHIFT;
    const uint32_t curve = (command & ZECC_COMMAND_CURVE_MASK) >> ZECC_COMMAND_CURVE_SHIFT;
    return engine << 9 | curve % 32 << 4 | command % 16;
}

static void spend(fabric *f, uint64_t cycles)
{
    f->command_cycles += cycles;
    f->reached += cycles * period(f);
}

static uint32_t peek(fabric *f, uint32_t offset)
{
    uint32_t value = 0;
    f->bus->read(f->bus->context, offset, &value);
    spend(f, f->read_cycles);
    return value;
}

/* No read has a side effect, so the guest cannot tell that we look. */
static void look(fabric *f)
{
    f->status = peek(f, ZECC_REG_STATUS);
    if (f->running && !is_busy(f)) {
        f->running = false;
        f->reset_at = 0;
        const uint32_t cycles = peek(f, ZECC_REG_CYCLES);
        uint32_t *length = &f->lengths[length_index(f->command)];
        f->counters[ZECC_COUNT_CYCLES] += cycles;
        *length = cycles > *length ? cycles : *length;
    }
}

static void reset(fabric *f)
{
    f->reset(f->sim);
    f->running = false;
    f->reset_at = 0;
    look(f);
}

static void run_until(fabric *f, uint64_t time)
{
    while (is_busy(f) && f->reached < time) {
        const uint64_t left = (time - f->reached) / period(f);
        const uint64_t cycles = left < STEP_CYCLES ? left : STEP_CYCLES;
        f->run(f->sim, (uint32_t)cycles);
        spend(f, cycles);
        if (f->reset_at && f->command_cycles >= f->reset_at)
            reset(f);
        else
            look(f);
    }
}

static uint64_t present(const fabric *f)
{
    return f->now.picoseconds + f->bus_picoseconds;
}

void fabric_advance(fabric *f, moment now)
{
    if (f->running)
        f->counters[ZECC_COUNT_WHILE_BUSY] += now.instructions - f->now.instructions;
    f->now = now;
    run_until(f, present(f));
    if (!is_busy(f))
        f->reached = present(f);
}

static void pay_for_access(fabric *f)
{
    f->bus_picoseconds += f->access_cycles * period(f);
    fabric_advance(f, f->now);
}

static uint32_t shown_status(const fabric *f)
{
    if (f->stuck)
        return ZECC_STATUS_BUSY_MASK;
    if (f->forced_error && f->status & ZECC_STATUS_DONE_MASK)
        return (f->status & ~ZECC_STATUS_ERROR_MASK) | f->forced_error << ZECC_STATUS_ERROR_SHIFT;
    return f->status;
}

bool fabric_read(fabric *f, uint32_t offset, uint32_t *value)
{
    pay_for_access(f);
    /* An access clocks the RTL. A guest that polls fast must not speed it up, so it gets what
     * the last look found. */
    if (offset == ZECC_REG_STATUS) {
        *value = shown_status(f);
        f->counters[*value & ZECC_STATUS_BUSY_MASK ? ZECC_COUNT_POLLS : ZECC_COUNT_ACCESSES]++;
        return true;
    }
    f->counters[ZECC_COUNT_ACCESSES]++;
    const bool answered = f->bus->read(f->bus->context, offset, value) == ZECC_OK;
    spend(f, f->read_cycles);
    if (offset == ZECC_REG_ID && has_fault(f, ZECC_FAULT_IDENTITY))
        *value = ~*value;
    if (offset == ZECC_REG_VERSION && has_fault(f, ZECC_FAULT_VERSION))
        *value += 1u << ZECC_VERSION_MAJOR_SHIFT;
    return answered;
}

static void note_start(fabric *f, uint32_t command)
{
    f->command = command;
    f->counters[ZECC_COUNT_COMMANDS]++;
    f->running = true;
    f->command_cycles = 0;
    f->stuck = has_fault(f, ZECC_FAULT_STUCK);
    f->forced_error = f->settings[ZECC_PROBE_ERROR];
    f->reset_at = f->settings[ZECC_PROBE_RESET_AFTER];
    f->settings[ZECC_PROBE_ERROR] = f->settings[ZECC_PROBE_RESET_AFTER] = 0;
}

bool fabric_write(fabric *f, uint32_t offset, uint32_t value)
{
    pay_for_access(f);
    f->counters[ZECC_COUNT_ACCESSES]++;
    f->counters[ZECC_COUNT_WRITES]++;
    if (offset == ZECC_REG_COMMAND && value & ZECC_COMMAND_START_MASK && !is_busy(f))
        note_start(f, value);
    if (f->bus->write(f->bus->context, offset, value) != ZECC_OK)
        return false;
    spend(f, f->write_cycles);
    look(f);
    if (f->settings[ZECC_PROBE_INSTANT]) {
        run_until(f, f->reached + INSTANT_LIMIT_CYCLES * period(f));
        f->reached = present(f);
    }
    return true;
}

uint32_t fabric_probe_read(const fabric *f, uint32_t index)
{
    if (index == ZECC_PROBE_BUSY)
        return f->running;
    if (index < ZECC_PROBE_COUNTERS)
        return f->settings[index];
    const uint32_t counter = (index - ZECC_PROBE_COUNTERS) / 2;
    return counter < ZECC_PROBE_COUNTER_COUNT ? (uint32_t)(f->latched[counter] >> index % 2 * 32)
                                              : 0;
}

void fabric_probe_write(fabric *f, uint32_t index, uint32_t value)
{
    if (index >= ZECC_PROBE_COUNTERS || (index == ZECC_PROBE_CLOCK_KHZ && value == 0))
        return;
    const bool was_programmed = fabric_is_programmed(f);
    f->settings[index] = value;
    f->stuck &= has_fault(f, ZECC_FAULT_STUCK);
    if (was_programmed != fabric_is_programmed(f))
        reset(f);
    if (index == ZECC_PROBE_LATCH) {
        f->counters[ZECC_COUNT_NANOSECONDS] = present(f) / 1000;
        f->counters[ZECC_COUNT_INSTRUCTIONS] = f->now.instructions;
        memcpy(f->latched, f->counters, sizeof f->latched);
    }
}

bool fabric_is_programmed(const fabric *f)
{
    return !has_fault(f, ZECC_FAULT_UNPROGRAMMED);
}

bool fabric_interrupt(fabric *f)
{
    const bool line = f->irq(f->sim) && !f->stuck && !has_fault(f, ZECC_FAULT_NO_INTERRUPT);
    f->counters[ZECC_COUNT_INTERRUPTS] += line && !f->line;
    return f->line = line;
}

/* Each step costs QEMU a turn of its main loop. Commands take a fixed time, so after the first of
 * its kind, one step reaches the very end. The first may be seen to end a quarter late. */
uint64_t fabric_next_step(const fabric *f)
{
    const uint64_t length = f->lengths[length_index(f->command)], done = f->command_cycles;
    uint64_t cycles = done / 4 + STEP_CYCLES;
    if (done < length + STEP_CYCLES && length)
        cycles = (done < length ? length - done : 0) + f->write_cycles;
    return f->running ? cycles * period(f) : 0;
}

/* The simulator's clock shows hundreds of cycles, so a hundred accesses give one's length. */
static uint32_t measure_access(const zecc_bus *bus, bool write)
{
    const uint64_t start = bus->now_us(bus->context);
    for (uint32_t i = 0, value; i < 100; i++) {
        if (write)
            bus->write(bus->context, ZECC_REG_ID, 0);
        else
            bus->read(bus->context, ZECC_REG_ID, &value);
    }
    return (uint32_t)(bus->now_us(bus->context) - start);
}

const char *fabric_open(fabric *f, const char *library, uint32_t access_cycles)
{
    void *handle = dlopen(library, RTLD_NOW);
    if (!handle)
        return dlerror();
    zecc_sim *(*create)(void) = dlsym(handle, "zecc_sim_create");
    const zecc_bus *(*bus)(zecc_sim *) = dlsym(handle, "zecc_sim_bus");
    *f = (fabric){
        .reset = dlsym(handle, "zecc_sim_reset"),
        .run = dlsym(handle, "zecc_sim_run"),
        .irq = dlsym(handle, "zecc_sim_irq"),
        .access_cycles = access_cycles,
    };
    if (!create || !bus || !f->reset || !f->run || !f->irq || !(f->sim = create()))
        return "the library is not a zecc simulator";
    f->bus = bus(f->sim);
    f->read_cycles = measure_access(f->bus, false);
    f->write_cycles = measure_access(f->bus, true);
    f->bus->read(f->bus->context, ZECC_REG_CLOCK, &f->settings[ZECC_PROBE_CLOCK_KHZ]);
    if (f->settings[ZECC_PROBE_CLOCK_KHZ] == 0)
        return "the core reports no clock";
    reset(f);
    f->reached = 0;
    return NULL;
}
