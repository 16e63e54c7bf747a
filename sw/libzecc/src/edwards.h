/* Points of Ed25519 and Ed448: their encoding, and what verification must know of small orders. */
#ifndef ZECC_EDWARDS_H
#define ZECC_EDWARDS_H

#include "internal.h"

#define ZECC_ED448_COFACTOR 4

static inline int zecc_is_ed448(const zecc_curve *curve)
{
    return curve->form == ZECC_FORM_EDWARDS && curve->field_bits == 448;
}

/* Writes a point's string, from the last byte of x, and from y as curve->private_bytes. */
static inline void zecc_edwards_encode(uint8_t *point, const zecc_curve *curve, uint8_t x,
                                       uint8_t *y)
{
    y[0] |= (uint8_t)(x << 7);
    zecc_reverse(point, y, curve->private_bytes);
    ZECC_DECLASSIFY(point, curve->private_bytes, "it is the public key, or a signature's R");
}

/* Whether the key's order divides the cofactor. Encodings that are not canonical count too. */
ZECC_INTERNAL int zecc_edwards_has_small_order_var(const zecc_public_key *pub);

/* Whether a signature's R has a y below p, other than 1 and -1. RFC 8032 would take those two, but
 * OpenSSL cannot decode a point whose x is zero. */
ZECC_INTERNAL int zecc_ed448_allows_r_var(const zecc_curve *curve, const uint8_t *r);

/* Writes R + T for each T of small order but the identity. All are encoded as in RFC 8032.
 * Returns whether R is allowed, and on the curve. */
ZECC_INTERNAL int
zecc_ed448_coset_var(uint8_t others[ZECC_ED448_COFACTOR - 1][ZECC_MAX_EDWARDS_BYTES],
                     const zecc_curve *curve, const uint8_t *r);

#endif
