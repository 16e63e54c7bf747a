/* Shared between the library's files, and no part of its interface. */
#ifndef ZECC_INTERNAL_H
#define ZECC_INTERNAL_H

#include "zecc.h"
#include "zecc_regs.h"

#if defined(__GNUC__)
#define ZECC_INTERNAL __attribute__((visibility("hidden")))
#define ZECC_NOINLINE __attribute__((noinline)) /* so that its stack is free again afterwards */
#else
#define ZECC_INTERNAL
#define ZECC_NOINLINE
#endif

/* Says that bytes which came from a secret are public, and why. Only the check under Valgrind gives
 * it a meaning. */
#ifndef ZECC_DECLASSIFY
#define ZECC_DECLASSIFY(data, length, reason) ((void)0)
#endif

/* The hashes are much faster once their indices are constants. */
#if defined(__GNUC__) && (__GNUC__ >= 8 || defined(__clang__)) && !defined(__OPTIMIZE_SIZE__)
#define UNROLLED _Pragma("GCC unroll 25")
#else
#define UNROLLED
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* At least half of all draws are below n, so a working source never fails this often. */
#define ZECC_MAX_DRAWS 128

/* Returns x, of which a compiler then knows nothing. It cannot see that a mask has two values, and
 * branch on it. */
static inline uint32_t zecc_opaque(uint32_t x)
{
#if defined(__GNUC__)
    __asm__ volatile("" : "+r"(x));
    return x;
#else
    volatile uint32_t hidden = x;
    return hidden;
#endif
}

/* Big-endian. */
static inline uint32_t zecc_read_word(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void zecc_write_word(uint8_t *bytes, uint32_t word)
{
    bytes[0] = (uint8_t)(word >> 24);
    bytes[1] = (uint8_t)(word >> 16);
    bytes[2] = (uint8_t)(word >> 8);
    bytes[3] = (uint8_t)word;
}

/* The operands of one command. Those left NULL are not moved; all but the scalar are
 * curve->field_bytes long. */
typedef struct zecc_operands {
    const uint8_t *scalar;
    size_t scalar_len;
    const uint8_t *x, *y;
    uint8_t *result_x, *result_y;
    const zecc_task *overlap;
} zecc_operands;

ZECC_INTERNAL int zecc_is_open(const zecc_device *dev);

/* On the device's bus or through its port. Counts the cycles. */
ZECC_INTERNAL zecc_status zecc_run_command(zecc_device *dev, uint32_t *cycles,
                                           const zecc_command *command, const zecc_task *overlap);

/* Runs one opcode on the fastest engine that has the curve. */
ZECC_INTERNAL zecc_status zecc_run(zecc_device *dev, uint32_t opcode, const zecc_curve *curve,
                                   const zecc_operands *operands);

/* Likewise, for operands in any slots. */
ZECC_INTERNAL zecc_status zecc_run_slots(zecc_device *dev, uint32_t opcode, const zecc_curve *curve,
                                         const zecc_output *outputs, size_t output_count,
                                         const zecc_input *inputs, size_t input_count,
                                         const zecc_task *overlap);

/* zecc_mul for a scalar that is no secret, and so is never blinded. It fits a slot. */
ZECC_INTERNAL zecc_status zecc_mul_public(zecc_device *dev, zecc_public_key *product,
                                          const uint8_t *scalar, size_t scalar_len,
                                          const zecc_public_key *point);

/* Whether the device is open, and has each opcode in a mask for the curve. */
ZECC_INTERNAL zecc_status zecc_check_opcodes(const zecc_device *dev, const zecc_curve *curve,
                                             uint32_t opcodes);

typedef enum zecc_direction { ZECC_SIGNING, ZECC_VERIFYING } zecc_direction;

/* Likewise, for the opcodes that signing or verifying takes. */
ZECC_INTERNAL zecc_status zecc_check_signatures(const zecc_device *dev, const zecc_curve *curve,
                                                zecc_direction direction);

/* From the OR of a scalar's parts, and the borrow when n is taken from it. */
static inline zecc_status zecc_scalar_verdict(uint32_t any, uint32_t borrow)
{
    int zero = any == 0;
    ZECC_DECLASSIFY(&zero, sizeof zero, "a scalar of zero is refused, or drawn again");
    ZECC_DECLASSIFY(&borrow, sizeof borrow, "a scalar from n up is refused, or drawn again");
    if (zero)
        return ZECC_ERR_SCALAR_ZERO;
    return borrow ? ZECC_OK : ZECC_ERR_SCALAR_RANGE;
}

/* Whether curve->order_bytes are from 1 to n-1. Branches on the verdict alone. */
ZECC_INTERNAL zecc_status zecc_check_scalar(const zecc_curve *curve, const uint8_t *scalar);

/* Whether keys are the strings of RFC 7748 or RFC 8032, and not integers and SEC 1 points. */
ZECC_INTERNAL int zecc_has_string_keys(const zecc_curve *curve);

/* The value that a curve has for a slot, `length` bytes long. It must have one. */
ZECC_INTERNAL const uint8_t *zecc_curve_constant(const zecc_curve *curve, uint32_t slot,
                                                 size_t length);

/* Finds the y of x with the given parity, on a Weierstrass curve whose p is 1 mod 4. The core's
 * square root cannot. Both are public, and the core must still validate the point. */
ZECC_INTERNAL zecc_status zecc_find_y_var(uint8_t *y, const zecc_curve *curve, const uint8_t *x,
                                          unsigned parity);

/* Between little-endian and ours. `to` may be `from`. */
ZECC_INTERNAL void zecc_reverse(uint8_t *to, const uint8_t *from, size_t length);

/* Shortens an integer to at most `limit` bytes. Returns whether the bytes dropped were all zero;
 * only that verdict, not their values, affects the time taken. */
ZECC_INTERNAL int zecc_shorten(const uint8_t **data, size_t *length, size_t limit);

ZECC_INTERNAL zecc_status zecc_first_error(zecc_status first, zecc_status second);

/* Passes a status on, and zeroes an output if it is an error. The output may be NULL. */
ZECC_INTERNAL zecc_status zecc_finish(zecc_status status, void *output, size_t length);

#endif
