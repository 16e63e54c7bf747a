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
    zecc_wait wait;
} module;
ZECC_FITS_LINK(module);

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

static int run_beside(int fd, struct zecc_ioc_command *command, const zecc_task *meanwhile)
{
    if (ioctl(fd, ZECC_IOC_SUBMIT, command) == 0) {
        if (command->result.status != ZECC_OK)
            return 0;
        meanwhile->run(meanwhile->context);
        return ioctl(fd, ZECC_IOC_COLLECT, &command->result);
    }
    /* With too many threads on one file, only the overlap is lost. */
    if (errno != EBUSY || ioctl(fd, ZECC_IOC_RUN, command) != 0)
        return -1;
    if (command->result.status == ZECC_OK || command->result.cycles)
        meanwhile->run(meanwhile->context);
    return 0;
}

static zecc_status run(void *context, uint32_t *cycles, const zecc_command *command,
                       uint32_t timeout_us, const zecc_task *meanwhile)
{
    module *self = context;
    request sent;

    if (!describe(&sent, command))
        return zecc_linux_refuse(ZECC_ERR_ARGUMENT, cycles, command);
    sent.command.wait = __atomic_load_n(&self->wait, __ATOMIC_RELAXED);
    sent.command.timeout_us = timeout_us;
    if (meanwhile ? run_beside(self->fd, &sent.command, meanwhile)
                  : ioctl(self->fd, ZECC_IOC_RUN, &sent.command))
        return zecc_linux_refuse(errno == EINVAL || errno == EFAULT ? ZECC_ERR_ARGUMENT
                                                                    : zecc_linux_status(errno),
                                 cycles, command);
    *cycles = sent.command.result.cycles;
    return (zecc_status)sent.command.result.status;
}

static zecc_status open_port(zecc_linux *link, module *self)
{
    struct zecc_ioc_info found = {0};

    if (ioctl(self->fd, ZECC_IOC_INFO, &found) != 0 && errno != ENOTTY)
        return zecc_linux_cannot_open(link, errno, "a security policy forbids its ioctls");
    if (found.version != ZECC_IOC_VERSION || found.engine_count > ZECC_MAX_ENGINES)
        return zecc_linux_fail(link, ZECC_ERR_VERSION,
                               "%s: the module has interface %u, but this library needs %u; "
                               "install both from one release",
                               link->path, found.version, ZECC_IOC_VERSION);
    zecc_info info = {
        .version_major = found.core_major,
        .version_minor = found.core_minor,
        .clock_khz = found.clock_khz,
        .field_bits = found.field_bits,
        .engine_count = found.engine_count,
    };
    memcpy(info.profile, found.profile, sizeof info.profile - 1);
    /* An older module passes on what the core says, but would refuse the operands. */
    const uint32_t out_of_reach =
        found.flags & ZECC_IOC_TAKES_HARDENED ? 0 : 1u << ZECC_HW_OPCODE_HARDENED_MUL;
    for (uint32_t i = 0; i < found.engine_count; i++) {
        const struct zecc_ioc_engine *engine = &found.engines[i];
        info.engines[i] = (zecc_engine_info){zecc_engine_name(engine->kind), engine->kind,
                                             engine->curves, engine->opcodes & ~out_of_reach};
    }
    self->flags = found.flags;
    return zecc_open_port(&link->device, &(zecc_port){self, run}, &info);
}

zecc_status zecc_module_open(zecc_linux *link)
{
    module *self = (module *)link->state;

    self->fd = open(link->path, O_RDWR | O_CLOEXEC);
    if (self->fd < 0)
        return zecc_linux_cannot_open(link, errno,
                                      "install 70-zecc.rules, join the group zecc, and log in "
                                      "again (docs/module.md)");
    const zecc_status status = open_port(link, self);
    if (status == ZECC_OK)
        link->driver = ZECC_LINUX_MODULE;
    else
        close(self->fd);
    return status;
}

zecc_status zecc_module_set_wait(zecc_linux *link, zecc_wait wait)
{
    module *self = (module *)link->state;
    if (wait == ZECC_WAIT_INTERRUPT && !(self->flags & ZECC_IOC_HAS_INTERRUPT))
        return ZECC_ERR_INTERRUPT;
    __atomic_store_n(&self->wait, wait, __ATOMIC_RELAXED);
    return ZECC_OK;
}

void zecc_module_close(zecc_linux *link)
{
    close(((module *)link->state)->fd);
}
