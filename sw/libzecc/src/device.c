#include "internal.h"

zecc_status zecc_open(zecc_device *dev, const zecc_bus *bus)
{
    if (!dev || !bus || !bus->read || !bus->write || !bus->now_us)
        return zecc_finish(ZECC_ERR_ARGUMENT, dev, sizeof *dev);
    *dev = (zecc_device){.cycles = 0};
    return zecc_finish(zecc_core_open(&dev->core, bus), dev, sizeof *dev);
}

zecc_status zecc_open_port(zecc_device *dev, const zecc_port *port, const zecc_info *info)
{
    if (!dev || !port || !port->run || !info || info->engine_count > ZECC_MAX_ENGINES)
        return zecc_finish(ZECC_ERR_ARGUMENT, dev, sizeof *dev);
    *dev = (zecc_device){.core = {.info = *info, .timeout_us = ZECC_DEFAULT_TIMEOUT_US},
                         .port = *port};
    return ZECC_OK;
}

int zecc_is_open(const zecc_device *dev)
{
    return dev && (dev->core.bus.read || dev->port.run);
}

/* Threads share a device only where there is an operating system. */
static void add_cycles(uint64_t *total, uint32_t cycles)
{
#if defined(__linux__)
    __atomic_add_fetch(total, cycles, __ATOMIC_RELAXED);
#else
    *total += cycles;
#endif
}

void zecc_close(zecc_device *dev)
{
    if (dev)
        zecc_wipe(dev, sizeof *dev);
}

const zecc_info *zecc_device_info(const zecc_device *dev)
{
    return dev ? &dev->core.info : NULL;
}

uint64_t zecc_cycles(const zecc_device *dev)
{
    if (!dev)
        return 0;
#if defined(__linux__)
    return __atomic_load_n(&dev->cycles, __ATOMIC_RELAXED);
#else
    return dev->cycles;
#endif
}

void zecc_set_timeout(zecc_device *dev, uint32_t timeout_us)
{
    if (dev)
        dev->core.timeout_us = timeout_us;
}

size_t zecc_device_size(void)
{
    return sizeof(zecc_device);
}

/* The core lists its engines fastest first. */
static zecc_status find_engine(uint32_t *engine, const zecc_info *info, const zecc_curve *curve,
                               uint32_t opcodes)
{
    zecc_status status = ZECC_ERR_CURVE;
    for (*engine = 0; *engine < info->engine_count; ++*engine) {
        if (info->engines[*engine].curves >> curve->id & 1) {
            if ((info->engines[*engine].opcodes & opcodes) == opcodes)
                return ZECC_OK;
            status = ZECC_ERR_OPERATION;
        }
    }
    return status;
}

int zecc_has_curve(const zecc_device *dev, const zecc_curve *curve)
{
    uint32_t engine;
    return dev && curve && curve->field_bits <= dev->core.info.field_bits &&
           find_engine(&engine, &dev->core.info, curve, 0) == ZECC_OK;
}

zecc_status zecc_check_opcodes(const zecc_device *dev, const zecc_curve *curve, uint32_t opcodes)
{
    zecc_status status = zecc_is_open(dev) ? ZECC_OK : ZECC_ERR_ARGUMENT;
    for (uint32_t engine; opcodes != 0 && status == ZECC_OK; opcodes &= opcodes - 1)
        status = find_engine(&engine, &dev->core.info, curve, opcodes & (0u - opcodes));
    return status;
}

zecc_status zecc_run_command(zecc_device *dev, uint32_t *cycles, const zecc_command *command,
                             const zecc_task *overlap)
{
    const zecc_port *port = &dev->port;
    *cycles = 0;
    const zecc_status status =
        port->run ? port->run(port->context, cycles, command, dev->core.timeout_us, overlap)
                  : zecc_core_execute(&dev->core, cycles, command, overlap);
    add_cycles(&dev->cycles, *cycles);
    return status;
}

zecc_status zecc_run_slots(zecc_device *dev, uint32_t opcode, const zecc_curve *curve,
                           const zecc_output *outputs, size_t output_count,
                           const zecc_input *inputs, size_t input_count, const zecc_task *overlap)
{
    if (!zecc_is_open(dev))
        return ZECC_ERR_ARGUMENT;

    zecc_command command = {
        .opcode = opcode,
        .curve = curve->id,
        .inputs = inputs,
        .input_count = input_count,
        .outputs = outputs,
        .output_count = output_count,
    };
    const zecc_status status = find_engine(&command.engine, &dev->core.info, curve, 1u << opcode);
    if (status != ZECC_OK)
        return status;
    if (dev->core.info.engines[command.engine].kind != ZECC_HW_ENGINE_KIND_WIDE_BINARY) {
        command.constants = curve->constants;
        command.constant_count = curve->constant_count;
    }
    uint32_t cycles;
    return zecc_run_command(dev, &cycles, &command, overlap);
}

zecc_status zecc_run(zecc_device *dev, uint32_t opcode, const zecc_curve *curve,
                     const zecc_operands *operands)
{
    if (!curve)
        return ZECC_ERR_ARGUMENT;

    const size_t length = curve->field_bytes;
    const size_t y_length = curve->form == ZECC_FORM_MONTGOMERY ? 0 : length;
    const zecc_input inputs[] = {
        {ZECC_SLOT_POINT_X, operands->x, operands->x ? length : 0},
        {ZECC_SLOT_POINT_Y, operands->y, operands->y ? y_length : 0},
        {ZECC_SLOT_SCALAR, operands->scalar, operands->scalar_len},
    };
    const zecc_output outputs[] = {
        {ZECC_SLOT_RESULT_X, operands->result_x, operands->result_x ? length : 0},
        {ZECC_SLOT_RESULT_Y, operands->result_y, operands->result_y ? y_length : 0},
    };
    return zecc_run_slots(dev, opcode, curve, outputs, COUNT(outputs), inputs, COUNT(inputs),
                          operands->overlap);
}
