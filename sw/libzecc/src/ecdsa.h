/* ECDSA, from the digest on. Every integer here is curve->order_bytes long. */
#ifndef ZECC_ECDSA_H
#define ZECC_ECDSA_H

#include "modular.h"
#include "nonce.h"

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

/* Secret: the caller wipes it. */
typedef struct zecc_ecdsa_signing {
    uint8_t digest[ZECC_MAX_BYTES], nonce[ZECC_MAX_BYTES]; /* the first is truncated */
    zecc_nonces nonces;
} zecc_ecdsa_signing;

typedef struct zecc_ecdsa_verifying {
    zecc_ecdsa_signature signature;
    uint8_t digest[ZECC_MAX_BYTES];                 /* truncated */
    uint8_t u1[ZECC_MAX_BYTES], u2[ZECC_MAX_BYTES]; /* on a binary curve */
} zecc_ecdsa_verifying;

/* Each `begin` needs no core, and takes a digest of any length. options->hash must name a hash,
 * which makes the nonce. To verify, work->signature must be filled in. */
ZECC_INTERNAL zecc_status zecc_ecdsa_sign_begin(zecc_ecdsa_signing *work,
                                                const zecc_private_key *key, const uint8_t *digest,
                                                size_t digest_len,
                                                const zecc_signature_options *options);
ZECC_INTERNAL zecc_status zecc_ecdsa_sign_end(zecc_device *dev, zecc_ecdsa_signature *signature,
                                              const zecc_private_key *key,
                                              zecc_ecdsa_signing *work);
ZECC_INTERNAL zecc_status zecc_ecdsa_verify_begin(zecc_ecdsa_verifying *work,
                                                  const zecc_curve *curve, const uint8_t *digest,
                                                  size_t digest_len);
ZECC_INTERNAL zecc_status zecc_ecdsa_verify_end(zecc_device *dev, const zecc_public_key *pub,
                                                const zecc_ecdsa_verifying *work);

/* Signs with one nonce, as the curve and the device's mode ask. The digest is truncated already. */
ZECC_INTERNAL zecc_status zecc_ecdsa_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                                          const zecc_private_key *key, const uint8_t *nonce,
                                          const uint8_t *digest);

/* Likewise in hardened mode, where it verifies the signature too. */
ZECC_INTERNAL zecc_status zecc_ecdsa_hardened_sign(zecc_device *dev,
                                                   zecc_ecdsa_signature *signature,
                                                   const zecc_private_key *key,
                                                   const uint8_t *nonce, const uint8_t *digest);

/* The cofactor is at most 4, so a field element is below 5n. */
static inline void zecc_ecdsa_reduce_x(const zecc_modulus *n, zecc_int *r, const uint8_t *x,
                                       const zecc_curve *curve)
{
    zecc_int_read(r, x, curve->field_bytes);
    for (int i = 0; i < 4; i++)
        zecc_int_reduce_once(r, &n->value);
}

/* On secp256k1, replaces s by n - s if that is lower. Its time does not depend on s. */
ZECC_INTERNAL void zecc_ecdsa_lower_s(zecc_ecdsa_signature *signature, const zecc_curve *curve);

/* Every signature ends here: in its final form, it becomes public. */
static inline void zecc_ecdsa_publish(zecc_ecdsa_signature *signature, const zecc_curve *curve)
{
    zecc_ecdsa_lower_s(signature, curve);
    ZECC_DECLASSIFY(signature, sizeof *signature, "it is the signature");
}

/* Ends a signature that was computed in C. */
static inline zecc_status zecc_ecdsa_release(zecc_ecdsa_signature *signature,
                                             const zecc_curve *curve, const zecc_int *r,
                                             const zecc_int *s)
{
    int zero = zecc_int_is_zero(r) | zecc_int_is_zero(s);
    ZECC_DECLASSIFY(&zero, sizeof zero, "the signature shows whether r or s is zero");
    zecc_int_write(signature->r, curve->order_bytes, r);
    zecc_int_write(signature->s, curve->order_bytes, s);
    zecc_ecdsa_publish(signature, curve);
    return zero ? ZECC_ERR_NONCE : ZECC_OK;
}

/* What the SIGN and VERIFY commands do, for binary curves. */
ZECC_INTERNAL zecc_status zecc_binary_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                                           const zecc_private_key *key, const uint8_t *nonce,
                                           const uint8_t *digest);
ZECC_INTERNAL zecc_status zecc_binary_verify_begin(zecc_ecdsa_verifying *work,
                                                   const zecc_curve *curve);
ZECC_INTERNAL zecc_status zecc_binary_verify_end(zecc_device *dev, const zecc_public_key *pub,
                                                 const zecc_ecdsa_verifying *work);

#endif
