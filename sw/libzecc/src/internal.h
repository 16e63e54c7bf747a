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

/* The value that a curve has for a slot, `length` bytes long. It must have one. */
ZECC_INTERNAL const uint8_t *zecc_curve_constant(const zecc_curve *curve, uint32_t slot,
                                                 size_t length);

/* Finds the y of x with the given parity, on a Weierstrass curve whose p is 1 mod 4. The core's
 * square root cannot. Both are public, and the core must still validate the point. */
ZECC_INTERNAL zecc_status zecc_find_y_var(uint8_t *y, const zecc_curve *curve, const uint8_t *x,
                                          unsigned parity);

/* Between RFC 7748's byte order and ours. `to` may be `from`. */
ZECC_INTERNAL void zecc_reverse(uint8_t *to, const uint8_t *from, size_t length);

/* Shortens an integer to at most `limit` bytes. Returns whether the bytes dropped were all zero;
 * only that verdict, not their values, affects the time taken. */
ZECC_INTERNAL int zecc_shorten(const uint8_t **data, size_t *length, size_t limit);

/* Passes a status on, and zeroes an output if it is an error. The output may be NULL. */
ZECC_INTERNAL zecc_status zecc_finish(zecc_status status, void *output, size_t length);

#endif
