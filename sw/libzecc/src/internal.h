/* Shared between the library's files, and no part of its interface. */
#ifndef ZECC_INTERNAL_H
#define ZECC_INTERNAL_H

#include "zecc.h"
#include "zecc_regs.h"

#if defined(__GNUC__)
#define ZECC_INTERNAL __attribute__((visibility("hidden")))
#else
#define ZECC_INTERNAL
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The operands of one command. Those left NULL are not moved; all but the scalar are
 * curve->field_bytes long. */
typedef struct zecc_operands {
    const uint8_t *scalar;
    size_t scalar_len;
    const uint8_t *x, *y;
    uint8_t *result_x, *result_y;
} zecc_operands;

/* Runs one opcode on the fastest engine that has the curve. */
ZECC_INTERNAL zecc_status zecc_run(zecc_device *dev, uint32_t opcode, const zecc_curve *curve,
                                   const zecc_operands *operands);

/* What the compact engine must hold to work on a curve. */
ZECC_INTERNAL const zecc_input *zecc_curve_constants(const zecc_curve *curve, size_t *count);

/* Shortens an integer to at most `limit` bytes. Returns whether the bytes dropped were all zero;
 * only that verdict, not their values, affects the time taken. */
ZECC_INTERNAL int zecc_shorten(const uint8_t **data, size_t *length, size_t limit);

/* Passes a status on, and zeroes an output if it is an error. The output may be NULL. */
ZECC_INTERNAL zecc_status zecc_finish(zecc_status status, void *output, size_t length);

#endif
