/* The secret operands of HARDENED_MUL, as docs/registers.md defines them. */
#ifndef ZECC_BLINDING_H
#define ZECC_BLINDING_H

#include "modular.h"

#define ZECC_MAX_BLINDED_WORDS ((ZECC_BLINDED_BITS_MASK + 31) / 32)

/* How a curve's scalars become K = k + rN. */
typedef struct zecc_blinding {
    uint32_t random_bits, bits; /* of r and of K */
    uint32_t lead;              /* 2, 3 or 6: above r's random bits, it sets K's top bit */

    /* Montgomery curves. N is the number of points, on the curve or on its twist. */
    uint32_t cofactor, twist_lead;
    zecc_integer points, twist_points;

    /* Edwards curves, each curve->field_bytes long: the generator, SECOND_X, SECOND_Y, and
     * zecc_modulus's radix_squared for n. */
    const uint8_t *gx, *gy, *u, *c, *radix_squared;
} zecc_blinding;

/* Secret. Its parts are packed, so that a short curve has little to wipe. */
typedef struct zecc_blinded {
    const uint8_t *scalar, *check, *mask; /* in the room; the check has 4 bytes */
    size_t scalar_len, mask_len, used_words;
    /* Zero if the scalar is 1, and if it is n - 1. Only where its range is checked. */
    uint32_t unlike_first, unlike_last;
    uint32_t room[3 * ZECC_SLOT_WORDS + 2 * (ZECC_MAX_BLINDED_WORDS + 1)];
} zecc_blinded;

/* 1 or 0, without a branch. */
static inline uint32_t zecc_is_nonzero(uint32_t x)
{
    return zecc_opaque(x | (0u - x)) >> 31;
}

/* Returns ZECC_ERR_NOT_HARDENED for a custom curve whose K would be too long for the core. */
ZECC_INTERNAL zecc_status zecc_find_blinding(zecc_blinding *blinding, const zecc_curve *curve);

/* Blinds a scalar with a random multiple of `order`, and draws the mask. On an Edwards curve the
 * scalar must be below n; on others it is checked or clamped, as the core does in plain mode.
 * Unless `spare` is NULL, it gets random words, as many as a zecc_modulus for n has. All come from
 * one call to the device's source. zecc_wipe_blinded must follow, even after an error. */
ZECC_INTERNAL zecc_status zecc_blind(const zecc_device *dev, zecc_blinded *blinded, zecc_int *spare,
                                     const zecc_curve *curve, const zecc_blinding *blinding,
                                     zecc_integer scalar, zecc_integer order);

static inline void zecc_wipe_blinded(zecc_blinded *blinded)
{
    *(volatile uint32_t *)&blinded->unlike_first = 0;
    *(volatile uint32_t *)&blinded->unlike_last = 0;
    zecc_wipe(blinded->room, 4 * blinded->used_words);
}

/* Whether u, which is cut to the field's length, is on the twist of a Montgomery curve. */
ZECC_INTERNAL int zecc_is_on_twist_var(const zecc_curve *curve, const uint8_t *u);

#endif
