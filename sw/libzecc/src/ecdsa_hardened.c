/* ECDSA in hardened mode, on every curve. With a random b, s = (be + (bd)r) / (bk): the inversion
 * never sees the nonce k, and the key d never meets r. Each product divides by Montgomery's radix
 * R.
 */
#include <string.h>

#include "ecdsa.h"
#include "hardened.h"

/* Secret. */
typedef struct terms {
    const zecc_private_key *key;
    const uint8_t *nonce, *digest;
    int done;
    zecc_modulus n;
    zecc_int b, bd, be, inverse;
} terms;

/* All that needs no r: bd / R, be / R^2 and R^3 / bk. */
static void find_terms(void *context)
{
    terms *self = context;
    const zecc_modulus *n = &self->n;
    const size_t length = self->key->curve->order_bytes;
    if (self->done)
        return;
    self->done = 1;
    zecc_mod_init_order_var(&self->n, self->key->curve);
    zecc_mod_leave(n, &self->b, &self->b); /* from random words to below n */
    zecc_mod_mul_bytes(n, &self->bd, self->key->scalar, length, &self->b);
    zecc_mod_leave(n, &self->b, &self->b);
    zecc_mod_mul_bytes(n, &self->be, self->digest, length, &self->b);
    zecc_mod_leave(n, &self->b, &self->b);
    zecc_mod_mul_bytes(n, &self->inverse, self->nonce, length, &self->b);
    zecc_int_invert(n, &self->inverse, &self->inverse);
}

static zecc_status finish(zecc_ecdsa_signature *signature, terms *self, const uint8_t *x)
{
    const zecc_modulus *n = &self->n;
    zecc_int *r = &self->b, *s = &self->bd;
    find_terms(self); /* in case a port has not */
    zecc_ecdsa_reduce_x(n, r, x, self->key->curve);
    zecc_mod_mul(n, s, &self->bd, r);
    zecc_mod_add(n, s, s, &self->be);
    zecc_mod_mul(n, s, s, &self->inverse);
    return zecc_ecdsa_release(signature, self->key->curve, r, s);
}

ZECC_NOINLINE static zecc_status sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                                      const zecc_private_key *key, const uint8_t *nonce,
                                      const uint8_t *digest)
{
    terms self = {.key = key, .nonce = nonce, .digest = digest};
    uint8_t *x = signature->r;
    const zecc_operands operands = {.scalar = nonce,
                                    .scalar_len = key->curve->order_bytes,
                                    .result_x = x,
                                    .overlap = &(zecc_task){find_terms, &self}};
    zecc_status status = zecc_hardened_mul(dev, key->curve, &operands, &self.b);
    if (status == ZECC_OK)
        status = finish(signature, &self, x);
    zecc_wipe(&self, sizeof self);
    return status;
}

ZECC_NOINLINE static zecc_status check(zecc_device *dev, const zecc_ecdsa_signature *signature,
                                       const zecc_private_key *key, const uint8_t *digest)
{
    const zecc_curve *curve = key->curve;
    zecc_public_key pub;
    zecc_status status = zecc_derive_public_key(dev, &pub, key);
    if (status != ZECC_OK)
        return status;

    zecc_ecdsa_verifying work = {.signature = *signature};
    memcpy(work.digest, digest, curve->order_bytes);
    if (curve->form == ZECC_FORM_BINARY)
        status = zecc_binary_verify_begin(&work, curve);
    if (status == ZECC_OK)
        status = zecc_ecdsa_verify_end(dev, &pub, &work);
    zecc_wipe(&work, sizeof work); /* a faulty signature is as secret as the key */
    return zecc_own_verdict(dev, curve, status);
}

zecc_status zecc_ecdsa_hardened_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                                     const zecc_private_key *key, const uint8_t *nonce,
                                     const uint8_t *digest)
{
    zecc_status status = sign(dev, signature, key, nonce, digest);
    if (status == ZECC_OK)
        status = check(dev, signature, key, digest);
    return zecc_finish(status, signature, sizeof *signature);
}
