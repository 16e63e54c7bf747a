#include "zecc_core.h"

#include "zecc_regs.h"

#define GET(word, field) (((word)&ZECC_##field##_MASK) >> ZECC_##field##_SHIFT)
#define PUT(value, field) (((value) << ZECC_##field##_SHIFT) & ZECC_##field##_MASK)

/* No real bus answers more reads than this in a microsecond. */
#define MAX_POLLS_PER_US 64u

#define TRY(call)                                                                                  \
    do {                                                                                           \
        zecc_status try_status = (call);                                                           \
        if (try_status != ZECC_OK)                                                                 \
            return try_status;                                                                     \
    } while (0)

void zecc_wipe(void *data, size_t length)
{
#if defined(__GNUC__)
    if (length == 0)
        return;
    __builtin_memset(data, 0, length);
    __asm__ volatile("" : : "r"(data) : "memory");
#else
    volatile uint8_t *bytes = data;
    while (length--)
        *bytes++ = 0;
#endif
}

static zecc_status read_word(zecc_core *core, uint32_t offset, uint32_t *value)
{
    return core->bus.read(core->bus.context, offset, value);
}

static zecc_status write_word(zecc_core *core, uint32_t offset, uint32_t value)
{
    return core->bus.write(core->bus.context, offset, value);
}

static zecc_status wait_until_idle(zecc_core *core, uint32_t *status)
{
    const zecc_bus *bus = &core->bus;
    /* Under Linux, the clock costs a system call. */
    TRY(read_word(core, ZECC_REG_STATUS, status));
    if (!GET(*status, STATUS_BUSY))
        return ZECC_OK;

    const uint64_t start = bus->now_us(bus->context);
    uint64_t polls_left = (uint64_t)core->timeout_us * MAX_POLLS_PER_US;

    for (uint64_t elapsed = 0;;) {
        if (bus->pause)
            bus->pause(bus->context, core->timeout_us - (uint32_t)elapsed);
        /* The clock comes first, so that being descheduled cannot look like a timeout. */
        elapsed = bus->now_us(bus->context) - start;
        TRY(read_word(core, ZECC_REG_STATUS, status));
        if (!GET(*status, STATUS_BUSY))
            return ZECC_OK;
        if (elapsed >= core->timeout_us || polls_left-- == 0)
            return ZECC_ERR_TIMEOUT;
    }
}

static zecc_status start_wipe(zecc_core *core)
{
    return write_word(core, ZECC_REG_CONTROL, ZECC_CONTROL_ABORT_MASK);
}

/* Leaves the core idle, with nothing of an earlier command in it. */
static zecc_status make_ready(zecc_core *core)
{
    uint32_t status;
    TRY(wait_until_idle(core, &status));
    if (status == 0)
        return ZECC_OK;
    TRY(start_wipe(core));
    return wait_until_idle(core, &status);
}

zecc_status zecc_core_reclaim(zecc_core *core)
{
    TRY(start_wipe(core));
    return make_ready(core);
}

const char *zecc_engine_name(uint32_t kind)
{
    switch (kind) {
    case ZECC_HW_ENGINE_KIND_WIDE_BINARY:
        return "wide binary";
    case ZECC_HW_ENGINE_KIND_COMPACT_BINARY:
        return "compact binary";
    case ZECC_HW_ENGINE_KIND_PRIME:
        return "prime";
    default:
        return "unknown";
    }
}

static zecc_status read_engines(zecc_core *core)
{
    zecc_info *info = &core->info;
    for (uint32_t i = 0; i < ZECC_ENGINE_INFO_COUNT && i < ZECC_MAX_ENGINES; i++) {
        zecc_engine_info *engine = &info->engines[i];
        uint32_t word;
        TRY(read_word(core, ZECC_REG_ENGINE_INFO(i), &word));
        engine->kind = GET(word, ENGINE_INFO_KIND);
        if (engine->kind == ZECC_HW_ENGINE_KIND_NONE)
            break;
        engine->name = zecc_engine_name(engine->kind);
        TRY(read_word(core, ZECC_REG_ENGINE_CURVES(i), &engine->curves));
        TRY(read_word(core, ZECC_REG_ENGINE_OPCODES(i), &engine->opcodes));
        info->engine_count++;
    }
    return ZECC_OK;
}

zecc_status zecc_core_open(zecc_core *core, const zecc_bus *bus)
{
    zecc_info *info = &core->info;
    uint32_t word;

    zecc_wipe(core, sizeof *core);
    core->bus = *bus;
    core->timeout_us = ZECC_DEFAULT_TIMEOUT_US;

    TRY(read_word(core, ZECC_REG_ID, &word));
    if (word != ZECC_ID_MAGIC_VALUE)
        return ZECC_ERR_IDENTITY;
    TRY(read_word(core, ZECC_REG_VERSION, &word));
    info->version_major = GET(word, VERSION_MAJOR);
    info->version_minor = GET(word, VERSION_MINOR);
    if (info->version_major != ZECC_VERSION_MAJOR_VALUE)
        return ZECC_ERR_VERSION;

    TRY(read_word(core, ZECC_REG_LIMITS, &word));
    info->field_bits = GET(word, LIMITS_FIELD_BITS);
    TRY(read_word(core, ZECC_REG_CLOCK, &info->clock_khz));
    for (uint32_t i = 0; i < ZECC_PROFILE_COUNT; i++) {
        TRY(read_word(core, ZECC_REG_PROFILE(i), &word));
        for (uint32_t j = 0; j < 4; j++)
            info->profile[4 * i + j] = (char)(word >> 8 * j);
    }
    TRY(read_engines(core));
    return zecc_core_reclaim(core);
}

/* Whole words come first: a compiler makes one load and one byte swap of each. */
static zecc_status write_input(zecc_core *core, const zecc_input *input)
{
    uint32_t offset = input->slot, top = 0;
    size_t left = input->length;
    for (; left >= 4; left -= 4, offset += 4) {
        const uint8_t *bytes = input->data + left - 4;
        TRY(write_word(core, offset,
                       (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 |
                           (uint32_t)bytes[2] << 8 | bytes[3]));
    }
    for (size_t i = 0; i < left; i++)
        top = top << 8 | input->data[i];
    return left ? write_word(core, offset, top) : ZECC_OK;
}

static zecc_status read_output(zecc_core *core, const zecc_output *output)
{
    zecc_status status = ZECC_OK;
    uint32_t offset = output->slot, word = 0;
    for (size_t left = output->length; left > 0 && status == ZECC_OK; offset += 4) {
        status = read_word(core, offset, &word);
        uint32_t value = word;
        if (left >= 4) {
            uint8_t *bytes = output->data + (left -= 4);
            bytes[0] = (uint8_t)(value >> 24);
            bytes[1] = (uint8_t)(value >> 16);
            bytes[2] = (uint8_t)(value >> 8);
            bytes[3] = (uint8_t)value;
        } else {
            for (; left > 0; value >>= 8)
                output->data[--left] = (uint8_t)value;
        }
    }
    *(volatile uint32_t *)&word = 0;
    return status;
}

static zecc_status outcome(uint32_t status)
{
    static const zecc_status by_error[] = {
        [ZECC_HW_ERROR_NONE] = ZECC_OK,
        [ZECC_HW_ERROR_OPCODE] = ZECC_ERR_OPERATION,
        [ZECC_HW_ERROR_CURVE] = ZECC_ERR_CURVE,
        [ZECC_HW_ERROR_SCALAR_ZERO] = ZECC_ERR_SCALAR_ZERO,
        [ZECC_HW_ERROR_SCALAR_RANGE] = ZECC_ERR_SCALAR_RANGE,
        [ZECC_HW_ERROR_COORDINATE_RANGE] = ZECC_ERR_COORDINATE_RANGE,
        [ZECC_HW_ERROR_POINT_INFINITY] = ZECC_ERR_POINT_INFINITY,
        [ZECC_HW_ERROR_NOT_ON_CURVE] = ZECC_ERR_NOT_ON_CURVE,
        [ZECC_HW_ERROR_NOT_IN_SUBGROUP] = ZECC_ERR_NOT_IN_SUBGROUP,
        [ZECC_HW_ERROR_RESULT_CHECK] = ZECC_ERR_RESULT_CHECK,
        [ZECC_HW_ERROR_ABORTED] = ZECC_ERR_DISTURBED,
        [ZECC_HW_ERROR_CURVE_NOT_LOADED] = ZECC_ERR_DISTURBED,
        [ZECC_HW_ERROR_SMALL_ORDER] = ZECC_ERR_SMALL_ORDER,
        [ZECC_HW_ERROR_BAD_SIGNATURE] = ZECC_ERR_SIGNATURE,
        [ZECC_HW_ERROR_SIGNATURE_ZERO] = ZECC_ERR_NONCE,
        [ZECC_HW_ERROR_NOT_BLINDED] = ZECC_ERR_ENTROPY,
    };
    const uint32_t error = GET(status, STATUS_ERROR);

    if (GET(status, STATUS_WAS_RESET))
        return ZECC_ERR_RESET;
    if (GET(status, STATUS_WRITE_IGNORED) || !GET(status, STATUS_DONE))
        return ZECC_ERR_DISTURBED;
    return error < sizeof by_error / sizeof *by_error ? by_error[error] : ZECC_ERR_DEVICE;
}

/* The core says which curve it holds, since another process may have changed it. All the curves
 * that users define share one id, so there its word proves nothing. */
static zecc_status load_curve(zecc_core *core, const zecc_command *command)
{
    uint32_t word;
    if (command->constant_count == 0)
        return ZECC_OK;
    const int prime = command->engine < core->info.engine_count &&
                      core->info.engines[command->engine].kind == ZECC_HW_ENGINE_KIND_PRIME;
    const uint32_t tag = prime ? ZECC_REG_PRIME_LOADED : ZECC_REG_LOADED;

    TRY(read_word(core, tag, &word));
    if (GET(word, LOADED_CURVE) == command->curve && command->curve != ZECC_CUSTOM_CURVE_ID)
        return ZECC_OK;
    for (size_t i = 0; i < command->constant_count; i++)
        TRY(write_input(core, &command->constants[i]));
    TRY(write_word(core, tag, PUT(command->curve, LOADED_CURVE)));

    /* After a reset or an ignored write, some of them are missing: take the claim back. */
    zecc_status status = read_word(core, ZECC_REG_STATUS, &word);
    if (status == ZECC_OK && word != 0)
        status = GET(word, STATUS_WAS_RESET) ? ZECC_ERR_RESET : ZECC_ERR_DISTURBED;
    if (status != ZECC_OK)
        write_word(core, tag, 0);
    return status;
}

static zecc_status begin(zecc_core *core, const zecc_command *command)
{
    TRY(make_ready(core));
    TRY(load_curve(core, command));
    for (size_t i = 0; i < command->input_count; i++)
        TRY(write_input(core, &command->inputs[i]));
    return write_word(core, ZECC_REG_COMMAND,
                      PUT(command->opcode, COMMAND_OPCODE) | PUT(command->curve, COMMAND_CURVE) |
                          PUT(command->engine, COMMAND_ENGINE) | ZECC_COMMAND_START_MASK);
}

static zecc_status collect(zecc_core *core, uint32_t *cycles, const zecc_command *command)
{
    uint32_t status;

    TRY(wait_until_idle(core, &status));
    TRY(read_word(core, ZECC_REG_CYCLES, cycles));
    TRY(outcome(status));
    for (size_t i = 0; i < command->output_count; i++)
        TRY(read_output(core, &command->outputs[i]));

    /* A reset or an abort while we read would have turned the results into zeros. */
    TRY(read_word(core, ZECC_REG_STATUS, &status));
    return outcome(status);
}

/* A fault may have changed a loaded constant, and would then fail every later command too. It can
 * look like any refusal. The core takes these writes only when it is idle. */
static void forget_curves(zecc_core *core, zecc_status failure)
{
    if (failure == ZECC_ERR_TIMEOUT && zecc_core_reclaim(core) != ZECC_OK)
        return;
    if (write_word(core, ZECC_REG_LOADED, 0) == ZECC_OK)
        write_word(core, ZECC_REG_PRIME_LOADED, 0);
}

static int fits_slots(const zecc_command *command)
{
    int fits = 1;
    for (size_t i = 0; i < command->input_count; i++)
        fits &= command->inputs[i].length <= 4 * ZECC_SLOT_WORDS;
    for (size_t i = 0; i < command->output_count; i++)
        fits &= command->outputs[i].length <= 4 * ZECC_SLOT_WORDS;
    return fits;
}

static zecc_status withhold_unless_ok(zecc_status status, const zecc_command *command)
{
    for (size_t i = 0; status != ZECC_OK && i < command->output_count; i++)
        zecc_wipe(command->outputs[i].data, command->outputs[i].length);
    return status;
}

zecc_status zecc_core_start(zecc_core *core, const zecc_command *command)
{
    if (!fits_slots(command))
        return withhold_unless_ok(ZECC_ERR_ARGUMENT, command);
    const zecc_status status = begin(core, command);
    if (status != ZECC_OK)
        start_wipe(core);
    return withhold_unless_ok(status, command);
}

zecc_status zecc_core_finish(zecc_core *core, uint32_t *cycles, const zecc_command *command)
{
    *cycles = 0;
    const zecc_status status = collect(core, cycles, command);
    if (status != ZECC_OK)
        forget_curves(core, status);
    /* The wipe runs on its own; the next command waits for it. */
    const zecc_status wiped = start_wipe(core);
    return withhold_unless_ok(status != ZECC_OK ? status : wiped, command);
}

zecc_status zecc_core_execute(zecc_core *core, uint32_t *cycles, const zecc_command *command,
                              const zecc_task *overlap)
{
    *cycles = 0;
    TRY(zecc_core_start(core, command));
    if (overlap)
        overlap->run(overlap->context);
    return zecc_core_finish(core, cycles, command);
}
