/* EdDSA in hardened mode. The core only multiplies the generator; the integers modulo n are here.
 */
#include "eddsa.h"
#include "hardened.h"

static void set_up_order(zecc_modulus *n, const zecc_curve *curve)
{
    zecc_blinding blinding;
    zecc_find_blinding(&blinding, curve);
    zecc_mod_init_order_var(n, curve);
    zecc_int_read(&n->radix_squared, blinding.radix_squared, curve->field_bytes);
}

/* The residue of an integer of any length, by Horner's rule in Montgomery's radix. */
static void enter(const zecc_modulus *n, zecc_int *residue, const uint8_t *integer, size_t length)
{
    const size_t step = 4 * n->words;
    size_t done = (length - 1) % step + 1;
    zecc_int digit;
    zecc_mod_mul_bytes(n, residue, integer, done, &n->radix_squared);
    for (; done < length; done += step) {
        zecc_mod_mul_bytes(n, &digit, integer + done, step, &n->radix_squared);
        zecc_mod_enter(n, residue, residue);
        zecc_mod_add(n, residue, residue, &digit);
    }
    zecc_wipe(&digit, sizeof digit);
}

static void reduce(const zecc_modulus *n, zecc_int *x, const uint8_t *integer, size_t length)
{
    enter(n, x, integer, length);
    zecc_mod_leave(n, x, x);
}

/* Writes curve->order_bytes. */
ZECC_NOINLINE static void reduce_to_bytes(uint8_t *scalar, const zecc_curve *curve,
                                          const uint8_t *integer, size_t length)
{
    zecc_modulus n;
    zecc_int x;
    set_up_order(&n, curve);
    reduce(&n, &x, integer, length);
    zecc_int_write(scalar, curve->order_bytes, &x);
    zecc_wipe(&x, sizeof x);
}

static zecc_status commit(zecc_device *dev, uint8_t *point, zecc_int *spare,
                          const zecc_curve *curve, const uint8_t *integer, size_t length)
{
    uint8_t scalar[ZECC_MAX_EDWARDS_BYTES];
    uint8_t x[ZECC_MAX_EDWARDS_BYTES] = {0}, y[ZECC_MAX_EDWARDS_BYTES] = {0};
    const zecc_operands operands = {.scalar = scalar,
                                    .scalar_len = curve->order_bytes,
                                    .result_x = x,
                                    .result_y = y + curve->private_bytes - curve->field_bytes};
    reduce_to_bytes(scalar, curve, integer, length);
    const zecc_status status = zecc_hardened_mul(dev, curve, &operands, spare);
    zecc_wipe(scalar, sizeof scalar);
    zecc_edwards_encode(point, curve, x[curve->field_bytes - 1], y);
    return status;
}

zecc_status zecc_eddsa_hardened_derive(zecc_device *dev, uint8_t *point, const zecc_curve *curve,
                                       const uint8_t *scalar)
{
    return commit(dev, point, NULL, curve, scalar, curve->private_bytes);
}

/* S = (r + h(a + m)) + h(n - m), so that the challenge h meets only random shares of the key a. The
 * mask m comes as random words, and is used up. */
ZECC_NOINLINE static void find_s(uint8_t *s, const zecc_curve *curve,
                                 const zecc_eddsa_signing *work, zecc_int *m)
{
    const size_t length = curve->private_bytes;
    zecc_modulus n;
    zecc_int h, sum, share;
    set_up_order(&n, curve);
    enter(&n, &h, work->challenge, 2 * length);
    reduce(&n, &sum, work->nonce, 2 * length);
    zecc_mod_leave(&n, m, m);

    reduce(&n, &share, work->key, length);
    zecc_mod_add(&n, &share, &share, m);
    zecc_mod_mul(&n, &share, &share, &h);
    zecc_mod_add(&n, &sum, &sum, &share);
    zecc_int_sub(&share, &n.value, m);
    zecc_mod_mul(&n, &share, &share, &h);
    zecc_mod_add(&n, &sum, &sum, &share);

    zecc_int_write(s, length, &sum);
    zecc_reverse(s, s, length);
    ZECC_DECLASSIFY(s, length, "it is half of the signature");
    zecc_wipe(&share, sizeof share);
    zecc_wipe(&sum, sizeof sum);
}

/* Without the cofactor: a fault that added a point of small order to R would give the same nonce a
 * second challenge, and so the key away. */
ZECC_NOINLINE static zecc_status check(zecc_device *dev, const uint8_t *signature,
                                       const zecc_curve *curve, const zecc_eddsa_signing *work)
{
    zecc_public_key pub = {.curve = curve};
    zecc_status status = zecc_eddsa_import(&pub, work->public_key);
    if (status == ZECC_OK)
        status = zecc_eddsa_check_equation(dev, &pub, signature, signature + curve->private_bytes,
                                           work->challenge);
    return zecc_own_verdict(dev, curve, status);
}

zecc_status zecc_eddsa_hardened_sign(zecc_device *dev, uint8_t *signature, const zecc_curve *curve,
                                     zecc_eddsa_signing *work, const zecc_stream *message,
                                     const zecc_signature_options *options)
{
    const size_t length = curve->private_bytes;
    zecc_int mask;
    zecc_status status = commit(dev, signature, &mask, curve, work->nonce, 2 * length);
    if (status == ZECC_OK)
        status = zecc_eddsa_challenge(work, curve, signature, message, options);
    if (status == ZECC_OK) {
        find_s(signature + length, curve, work, &mask);
        /* A wrong challenge gives the key away too, so the check has its own. */
        status = zecc_eddsa_challenge(work, curve, signature, message, options);
    }
    zecc_wipe(&mask, sizeof mask);
    if (status == ZECC_OK)
        status = check(dev, signature, curve, work);
    return zecc_finish(status, signature, 2 * length);
}
