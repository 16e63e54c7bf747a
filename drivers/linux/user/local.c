/* A core that only this process reaches, behind a lock: the Verilated one, or a caller's bus. */
#include <dlfcn.h>

#include "backend.h"
#include "fifo_lock.h"
#include "zecc_sim.h"

/* Timeouts are in the bus's time, which in a simulator passes about this much more slowly. */
#define SLOWDOWN 500u
#define LONGEST_QUEUE_US 600000000u

typedef struct __attribute__((may_alias)) local {
    zecc_fifo_lock lock;
    zecc_core core;
    /* The rest is for a simulator. */
    void *library;
    zecc_sim *(*create)(void);
    const zecc_bus *(*bus)(zecc_sim *);
    void (*destroy)(zecc_sim *);
    zecc_sim *sim;
} local;
ZECC_FITS(local, state, zecc_backend);

static zecc_status power_up(local *self)
{
    self->sim = self->create();
    return self->sim ? zecc_core_open(&self->core, self->bus(self->sim)) : ZECC_ERR_SYSTEM;
}

/* A fork may cut a thread off in the middle of a clock cycle. The child cannot even free that
 * simulator, and makes another. */
static zecc_status take_over(local *self)
{
    zecc_status status = ZECC_OK;
    if (self->lock.abandoned)
        status = self->library ? power_up(self) : zecc_core_reclaim(&self->core);
    self->lock.abandoned = status != ZECC_OK;
    return status;
}

static zecc_status run(void *context, uint32_t *cycles, const zecc_command *command,
                       uint32_t timeout_us, const zecc_task *overlap)
{
    local *self = context;
    const int is_long = timeout_us > LONGEST_QUEUE_US / SLOWDOWN;

    zecc_status status =
        zecc_fifo_acquire(&self->lock, is_long ? LONGEST_QUEUE_US : timeout_us * SLOWDOWN);
    if (status != ZECC_OK)
        return zecc_linux_refuse(status, cycles, command);
    status = take_over(self);
    self->core.timeout_us = timeout_us;
    status = status == ZECC_OK ? zecc_core_execute(&self->core, cycles, command, overlap)
                               : zecc_linux_refuse(status, cycles, command);
    zecc_fifo_release(&self->lock);
    return status;
}

static void close_local(void *state)
{
    local *self = state;
    if (self->sim && !self->lock.taken && !self->lock.abandoned)
        self->destroy(self->sim);
    if (self->library)
        dlclose(self->library);
}

static zecc_status finish_opening(zecc_backend *backend, local *self, zecc_status status)
{
    if (status != ZECC_OK) {
        close_local(self);
        return zecc_linux_fail(backend, status, "%s: %s", backend->path,
                               zecc_status_message(status));
    }
    backend->port = (zecc_port){self, run};
    backend->info = self->core.info;
    backend->close = close_local;
    return ZECC_OK;
}

zecc_status zecc_bus_open(zecc_backend *backend, const zecc_bus *bus)
{
    local *self = (local *)backend->state;
    return finish_opening(backend, self, zecc_core_open(&self->core, bus));
}

zecc_status zecc_simulator_open(zecc_backend *backend, const char *library)
{
    local *self = (local *)backend->state;

    self->library = dlopen(library, RTLD_NOW | RTLD_NODELETE);
    if (!self->library)
        return zecc_linux_fail(backend, ZECC_ERR_NO_DEVICE, "%s", dlerror());
    *(void **)&self->create = dlsym(self->library, "zecc_sim_create");
    *(void **)&self->bus = dlsym(self->library, "zecc_sim_bus");
    *(void **)&self->destroy = dlsym(self->library, "zecc_sim_destroy");
    if (!self->create || !self->bus || !self->destroy) {
        close_local(self);
        return zecc_linux_fail(backend, ZECC_ERR_NO_DEVICE,
                               "%s is not a zecc simulator; `zecc sim-library` names one", library);
    }
    return finish_opening(backend, self, power_up(self));
}
