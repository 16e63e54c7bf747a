/* The kernel module, which does all locking and waiting. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "backend.h"
#include "zecc_ioctl.h"
#include "zecc_regs.h"

typedef struct __attribute__((may_alias)) module {
    int fd;
    uint32_t flags;
    const zecc_wait *wait;
} module;
ZECC_FITS(module, state, zecc_backend);

typedef struct request {
    struct zecc_ioc_command command;
    struct zecc_ioc_operand inputs[ZECC_IOC_MAX_INPUTS], outputs[ZECC_IOC_MAX_OUTPUTS],
        constants[ZECC_IOC_CONSTANTS];
} request;

/* A length past 32 bits must not wrap round to a valid one. */
static struct zecc_ioc_operand operand(uint32_t slot, const uint8_t *data, size_t length)
{
    return (struct zecc_ioc_operand){(uintptr_t)data, slot,
                                     length > UINT16_MAX ? UINT16_MAX : (uint32_t)length};
}

static uint32_t list_inputs(struct zecc_ioc_operand *list, const zecc_input *inputs, size_t count)
{
    uint32_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        if (inputs[i].length)
            list[listed++] = operand(inputs[i].slot, inputs[i].data, inputs[i].length);
    }
    return listed;
}

static int describe(request *to, const zecc_command *command)
{
    /* The module has its own copy of every other curve. */
    const size_t constants = command->curve == ZECC_CUSTOM_CURVE_ID ? command->constant_count : 0;
    if (command->input_count > ZECC_IOC_MAX_INPUTS ||
        command->output_count > ZECC_IOC_MAX_OUTPUTS || constants > ZECC_IOC_CONSTANTS)
        return 0;

    to->command = (struct zecc_ioc_command){
        .inputs = (uintptr_t)to->inputs,
        .outputs = (uintptr_t)to->outputs,
        .constants = (uintptr_t)to->constants,
        .input_count = list_inputs(to->inputs, command->inputs, command->input_count),
        .constant_count = list_inputs(to->constants, command->constants, constants),
        .opcode = command->opcode,
        .curve = command->curve,
        .engine = command->engine,
    };
    for (size_t i = 0; i < command->output_count; i++) {
        const zecc_output *output = &command->outputs[i];
        if (output->length)
            to->outputs[to->command.output_count++] =
                operand(output->slot, output->data, output->length);
    }
    return 1;
}

static int run_beside(int fd, struct zecc_ioc_command *command, const zecc_task *overlap)
{
    if (ioctl(fd, ZECC_IOC_SUBMIT, command) == 0) {
        if (command->result.status != ZECC_OK)
            return 0;
        overlap->run(overlap->context);
        return ioctl(fd, ZECC_IOC_COLLECT, &command->result);
    }
    /* With too many threads on one file, only the overlap is lost. */
    if (errno != EBUSY || ioctl(fd, ZECC_IOC_RUN, command) != 0)
        return -1;
    if (command->result.status == ZECC_OK || command->result.cycles)
        overlap->run(overlap->context);
    return 0;
}

static zecc_status run(void *context, uint32_t *cycles, const zecc_command *command,
                       uint32_t timeout_us, const zecc_task *overlap)
{
    module *self = context;
    request sent;

    if (!describe(&sent, command))
        return zecc_linux_refuse(ZECC_ERR_ARGUMENT, cycles, command);
    sent.command.wait = __atomic_load_n(self->wait, __ATOMIC_RELAXED);
    sent.command.timeout_us = timeout_us;
    if (overlap ? run_beside(self->fd, &sent.command, overlap)
                : ioctl(self->fd, ZECC_IOC_RUN, &sent.command))
        return zecc_linux_refuse(errno == EINVAL || errno == EFAULT ? ZECC_ERR_ARGUMENT
                                                                    : zecc_linux_status(errno),
                                 cycles, command);
    *cycles = sent.command.result.cycles;
    return (zecc_status)sent.command.result.status;
}

static zecc_status read_info(zecc_backend *backend, module *self)
{
    struct zecc_ioc_info found = {0};

    if (ioctl(self->fd, ZECC_IOC_INFO, &found) != 0 && errno != ENOTTY)
        return zecc_linux_cannot_open(backend, errno, "a security policy forbids its ioctls");
    if (found.version != ZECC_IOC_VERSION || found.engine_count > ZECC_MAX_ENGINES)
        return zecc_linux_fail(backend, ZECC_ERR_VERSION,
                               "%s: the module has interface %u, but this library needs %u; "
                               "install both from one release",
                               backend->path, found.version, ZECC_IOC_VERSION);
    backend->info = (zecc_info){
        .version_major = found.core_major,
        .version_minor = found.core_minor,
        .clock_khz = found.clock_khz,
        .field_bits = found.field_bits,
        .engine_count = found.engine_count,
    };
    memcpy(backend->info.profile, found.profile, sizeof found.profile - 1);
    for (uint32_t i = 0; i < found.engine_count; i++) {
        const struct zecc_ioc_engine *engine = &found.engines[i];
        backend->info.engines[i] = (zecc_engine_info){zecc_engine_name(engine->kind), engine->kind,
                                                      engine->curves, engine->opcodes};
    }
    self->flags = found.flags;
    return ZECC_OK;
}

static int has_interrupt(void *state)
{
    return (((module *)state)->flags & ZECC_IOC_HAS_INTERRUPT) != 0;
}

static void close_module(void *state)
{
    close(((module *)state)->fd);
}

zecc_status zecc_module_open(zecc_backend *backend)
{
    module *self = (module *)backend->state;

    self->fd = open(backend->path, O_RDWR | O_CLOEXEC);
    if (self->fd < 0)
        return zecc_linux_cannot_open(backend, errno,
                                      "install 70-zecc.rules, join the group zecc, and log in "
                                      "again (docs/module.md)");
    self->wait = &backend->wait;
    backend->port = (zecc_port){self, run};
    backend->has_interrupt = has_interrupt;
    backend->close = close_module;
    const zecc_status status = read_info(backend, self);
    if (status != ZECC_OK)
        close_module(self);
    return status;
}
