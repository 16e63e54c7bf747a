/* Deterministic ECDSA nonces, from RFC 6979. */
#ifndef ZECC_NONCE_H
#define ZECC_NONCE_H

#include "hash.h"

/* Secret: the caller wipes it. */
typedef struct zecc_nonces {
    const zecc_curve *curve;
    zecc_hash hash;
    zecc_status status;
    int drawn;
    uint8_t key[ZECC_MAX_DIGEST_BYTES], value[ZECC_MAX_DIGEST_BYTES]; /* the RFC's K and V */
} zecc_nonces;

/* The RFC's bits2int: the leftmost curve->order_bits of the data, as curve->order_bytes. */
ZECC_INTERNAL void zecc_truncate(uint8_t *integer, const zecc_curve *curve, const uint8_t *data,
                                 size_t length);

/* Takes a truncated digest, and of the options the hash and the extra bytes. */
ZECC_INTERNAL void zecc_nonces_start(zecc_nonces *nonces, const zecc_private_key *key,
                                     const uint8_t *digest, const zecc_signature_options *options);

/* Writes the next nonce, from 1 to n-1, as curve->order_bytes. */
ZECC_INTERNAL zecc_status zecc_nonces_next(zecc_nonces *nonces, uint8_t *nonce);

#endif
