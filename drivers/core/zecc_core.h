/* The driver core: runs one hardware command over any bus. It knows the register map, and
 * nothing of curves or protocols. Applications use zecc.h instead. */
#ifndef ZECC_CORE_H
#define ZECC_CORE_H

#include <stddef.h>
#include <stdint.h>

#include "zecc_bus.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ZECC_MAX_ENGINES 8
#define ZECC_DEFAULT_TIMEOUT_US 1000000u

typedef struct zecc_engine_info {
    const char *name;
    uint32_t kind;    /* as in docs/registers.md */
    uint32_t curves;  /* bit i: the curve with id i */
    uint32_t opcodes; /* bit i: opcode i */
} zecc_engine_info;

/* What the core says of itself. */
typedef struct zecc_info {
    char profile[20];
    uint32_t version_major, version_minor;
    uint32_t clock_khz;  /* the clock that it was built for */
    uint32_t field_bits; /* of its widest field */
    uint32_t engine_count;
    zecc_engine_info engines[ZECC_MAX_ENGINES]; /* fastest first */
} zecc_info;

typedef struct zecc_core {
    zecc_bus bus;
    zecc_info info;
    uint32_t timeout_us;
} zecc_core;

/* A big-endian integer on its way to or from the slot at a byte offset. */
typedef struct zecc_input {
    uint32_t slot;
    const uint8_t *data;
    size_t length;
} zecc_input;

typedef struct zecc_output {
    uint32_t slot;
    uint8_t *data;
    size_t length;
} zecc_output;

typedef struct zecc_command {
    uint32_t opcode, curve, engine;
    const zecc_input *inputs;
    size_t input_count;
    const zecc_output *outputs;
    size_t output_count;
    /* What an engine that has no built-in curves must hold; written only if it does not yet. */
    const zecc_input *constants;
    size_t constant_count;
} zecc_command;

/* Work for the processor to do while the core runs. It must not use the device. */
typedef struct zecc_task {
    void (*run)(void *context);
    void *context;
} zecc_task;

/* How a board's driver waits for a command. */
typedef enum zecc_wait {
    ZECC_WAIT_AUTO = 0,     /* as the driver thinks best */
    ZECC_WAIT_POLL = 1,     /* read STATUS until it ends */
    ZECC_WAIT_INTERRUPT = 2 /* sleep until the interrupt */
} zecc_wait;

/* A core that takes whole commands, because a lock or a kernel stands before its bus. `run` keeps
 * the contract of zecc_core_execute, and timeout_us limits each wait for the core. */
typedef struct zecc_port {
    void *context;
    zecc_status (*run)(void *context, uint32_t *cycles, const zecc_command *command,
                       uint32_t timeout_us, const zecc_task *overlap);
} zecc_port;

/* Checks the identity, reads the capabilities, and wipes whatever the last user left. Nothing is
 * written to a device that is not a zecc core. */
zecc_status zecc_core_open(zecc_core *core, const zecc_bus *bus);

/* Loads the inputs, runs the command, reads the outputs and wipes the core. On any error, the
 * outputs are zeroed. cycles is the core's own count, or zero if the command did not end.
 * `overlap`, unless NULL, runs once after the start. After an error, it may not have run. */
zecc_status zecc_core_execute(zecc_core *core, uint32_t *cycles, const zecc_command *command,
                              const zecc_task *overlap);

/* The two halves of zecc_core_execute. If the first succeeds, the second must come next; it looks
 * only at the command's outputs. */
zecc_status zecc_core_start(zecc_core *core, const zecc_command *command);
zecc_status zecc_core_finish(zecc_core *core, uint32_t *cycles, const zecc_command *command);

/* Ends and wipes what a user that died may have left: a running command, or half its operands. */
zecc_status zecc_core_reclaim(zecc_core *core);

/* The name for zecc_engine_info. Never NULL. */
const char *zecc_engine_name(uint32_t kind);

/* Zeroes memory in a way that the compiler keeps. */
void zecc_wipe(void *data, size_t length);

#ifdef __cplusplus
}
#endif

#endif
