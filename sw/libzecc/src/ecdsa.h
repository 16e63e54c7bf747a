/* ECDSA, from the digest on. Every integer here is curve->order_bytes long. */
#ifndef ZECC_ECDSA_H
#define ZECC_ECDSA_H

#include "internal.h"

typedef struct zecc_ecdsa_signature {
    uint8_t r[ZECC_MAX_BYTES], s[ZECC_MAX_BYTES];
} zecc_ecdsa_signature;

/* Writes at most ZECC_MAX_SIGNATURE_BYTES, and returns how many. */
ZECC_INTERNAL size_t zecc_ecdsa_encode_var(uint8_t *encoded, const zecc_curve *curve,
                                           const zecc_ecdsa_signature *signature,
                                           zecc_signature_format format);

/* Returns whether the bytes are exactly what zecc_ecdsa_encode_var writes for some r and s. */
ZECC_INTERNAL int zecc_ecdsa_decode_var(zecc_ecdsa_signature *signature, const zecc_curve *curve,
                                        const uint8_t *encoded, size_t length,
                                        zecc_signature_format format);

/* These two take a digest of any length. options->hash must name a hash, which makes the nonce. */
ZECC_INTERNAL zecc_status zecc_ecdsa_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                                          const zecc_private_key *key, const uint8_t *digest,
                                          size_t digest_len, const zecc_signature_options *options);
ZECC_INTERNAL zecc_status zecc_ecdsa_verify(zecc_device *dev, const zecc_public_key *pub,
                                            const zecc_ecdsa_signature *signature,
                                            const uint8_t *digest, size_t digest_len);

/* What the SIGN and VERIFY commands do, for binary curves. The digest is truncated already. */
ZECC_INTERNAL zecc_status zecc_binary_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                                           const zecc_private_key *key, const uint8_t *nonce,
                                           const uint8_t *digest);
ZECC_INTERNAL zecc_status zecc_binary_verify(zecc_device *dev, const zecc_public_key *pub,
                                             const zecc_ecdsa_signature *signature,
                                             const uint8_t *digest);

#endif
