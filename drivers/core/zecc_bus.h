/* How the driver core reaches a zecc core. Each platform fills in one of these. */
#ifndef ZECC_BUS_H
#define ZECC_BUS_H

#include <stdint.h>

#include "zecc_status.h"

typedef struct zecc_bus {
    void *context;

    /* One aligned 32-bit access at a byte offset into the core's window. Return ZECC_OK or
     * ZECC_ERR_BUS, and never block without limit. */
    zecc_status (*read)(void *context, uint32_t offset, uint32_t *value);
    zecc_status (*write)(void *context, uint32_t offset, uint32_t value);

    /* A monotonic clock in microseconds. If it stands still, waits end after a number of polls. */
    uint64_t (*now_us)(void *context);

    /* May be NULL. Called between two polls of a busy core; it may sleep or wait for the
     * interrupt, for at most limit_us. */
    void (*pause)(void *context, uint32_t limit_us);
} zecc_bus;

#endif
