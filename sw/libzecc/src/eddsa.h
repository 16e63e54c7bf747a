/* Ed25519 and Ed448, from RFC 8032. A private key holds the RFC's string in `scalar`, and a public
 * key holds it in `x`, reversed into an integer. A signature is twice curve->private_bytes long. */
#ifndef ZECC_EDDSA_H
#define ZECC_EDDSA_H

#include "edwards.h"

/* A hash is two strings long. Reversed, it is an integer whose high half comes first. */
typedef uint8_t zecc_eddsa_hash[2 * ZECC_MAX_EDWARDS_BYTES];

/* Secret: the caller wipes it. */
typedef struct zecc_eddsa_signing {
    zecc_eddsa_hash key; /* the clamped scalar as an integer, then the prefix */
    zecc_eddsa_hash nonce, nonce_again, challenge; /* integers */
    uint8_t public_key[ZECC_MAX_EDWARDS_BYTES];
    int message_is_ours; /* set by the caller if nothing can change it between the two readings */
} zecc_eddsa_signing;

/* Fills in pub->x, given pub->curve and a string of the right length. */
ZECC_INTERNAL zecc_status zecc_eddsa_import(zecc_public_key *pub, const uint8_t *point);

/* Gives the public key's string: a prepared key's own, or else from the core. */
ZECC_INTERNAL zecc_status zecc_eddsa_derive(zecc_device *dev, uint8_t *point,
                                            const zecc_private_key *key);
ZECC_INTERNAL zecc_status zecc_eddsa_prepare(zecc_device *dev, zecc_private_key *key);
ZECC_INTERNAL zecc_status zecc_eddsa_validate(zecc_device *dev, const zecc_public_key *pub);

/* Each `begin` needs no core. Of the options, these take the context. */
ZECC_INTERNAL zecc_status zecc_eddsa_sign_begin(zecc_eddsa_signing *work,
                                                const zecc_private_key *key,
                                                const zecc_stream *message,
                                                const zecc_signature_options *options);
ZECC_INTERNAL zecc_status zecc_eddsa_sign_end(zecc_device *dev, uint8_t *signature,
                                              const zecc_private_key *key, zecc_eddsa_signing *work,
                                              const zecc_stream *message,
                                              const zecc_signature_options *options);
ZECC_INTERNAL zecc_status zecc_eddsa_verify_begin(uint8_t *challenge, const zecc_public_key *pub,
                                                  const uint8_t *signature,
                                                  const zecc_stream *message,
                                                  const zecc_signature_options *options);
ZECC_INTERNAL zecc_status zecc_eddsa_verify_end(zecc_device *dev, const zecc_public_key *pub,
                                                const uint8_t *signature, const uint8_t *challenge);

/* Whether SB - hA is exactly R, in one command. */
ZECC_INTERNAL zecc_status zecc_eddsa_check_equation(zecc_device *dev, const zecc_public_key *pub,
                                                    const uint8_t *encoded_r,
                                                    const uint8_t *encoded_s,
                                                    const uint8_t *challenge);

/* Fills in work->challenge, from R and work->public_key. */
ZECC_INTERNAL zecc_status zecc_eddsa_challenge(zecc_eddsa_signing *work, const zecc_curve *curve,
                                               const uint8_t *r, const zecc_stream *message,
                                               const zecc_signature_options *options);

/* Hardened mode: the public key of a clamped scalar, and the rest of zecc_eddsa_sign_end once
 * work->public_key is there. */
ZECC_INTERNAL zecc_status zecc_eddsa_hardened_derive(zecc_device *dev, uint8_t *point,
                                                     const zecc_curve *curve,
                                                     const uint8_t *scalar);
ZECC_INTERNAL zecc_status zecc_eddsa_hardened_sign(zecc_device *dev, uint8_t *signature,
                                                   const zecc_curve *curve,
                                                   zecc_eddsa_signing *work,
                                                   const zecc_stream *message,
                                                   const zecc_signature_options *options);

#endif
