/* ECDSA on binary curves: points on the core, and here the integers modulo n, which a GF(2^m)
 * datapath lacks. Each product divides by Montgomery's radix R. Dividing before an inversion makes
 * up for that, so nothing is ever converted. */
#include "ecdsa.h"

static const zecc_int one = {{1}};

typedef struct inversion {
    zecc_modulus n;
    zecc_int value;
    int done;
} inversion;

/* From the nonce to R^2 / nonce. */
static void invert(void *context)
{
    inversion *self = context;
    if (self->done)
        return;
    self->done = 1;
    zecc_mod_mul(&self->n, &self->value, &self->value, &one);
    zecc_mod_mul(&self->n, &self->value, &self->value, &one);
    zecc_int_invert(&self->n, &self->value, &self->value);
}

zecc_status zecc_binary_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                             const zecc_private_key *key, const uint8_t *nonce,
                             const uint8_t *digest)
{
    const zecc_curve *curve = key->curve;
    const size_t length = curve->order_bytes;
    uint8_t x[ZECC_MAX_BYTES];
    inversion inverse = {.done = 0};
    zecc_mod_init_order_var(&inverse.n, curve);
    zecc_int_read(&inverse.value, nonce, length);
    const zecc_operands operands = {.scalar = nonce,
                                    .scalar_len = length,
                                    .result_x = x,
                                    .overlap = &(zecc_task){invert, &inverse}};
    const zecc_status status = zecc_run(dev, ZECC_HW_OPCODE_PUBKEY, curve, &operands);
    if (status != ZECC_OK)
        return zecc_finish(status, &inverse, sizeof inverse);
    invert(&inverse); /* in case a port has not */

    /* s = (e + key * r) / nonce */
    const zecc_modulus *n = &inverse.n;
    zecc_int r, s, e;
    zecc_ecdsa_reduce_x(n, &r, x, curve);
    zecc_mod_mul_bytes(n, &e, digest, length, &one);
    zecc_mod_mul_bytes(n, &s, key->scalar, length, &r);
    zecc_mod_add(n, &s, &s, &e);
    zecc_mod_mul(n, &s, &s, &inverse.value);
    zecc_wipe(&inverse, sizeof inverse);
    return zecc_ecdsa_release(signature, curve, &r, &s);
}

/* Adds scalar * G to the point, and leaves the sum's x in it. */
ZECC_NOINLINE static zecc_status add_base_multiple(zecc_device *dev, zecc_public_key *point,
                                                   const uint8_t *scalar)
{
    const zecc_curve *curve = point->curve;
    const size_t length = curve->field_bytes;
    uint8_t x[ZECC_MAX_BYTES], y[ZECC_MAX_BYTES];
    const zecc_operands operands = {
        .scalar = scalar, .scalar_len = curve->order_bytes, .result_x = x, .result_y = y};
    const zecc_input inputs[] = {
        {ZECC_SLOT_POINT_X, point->x, length},
        {ZECC_SLOT_POINT_Y, point->y, length},
        {ZECC_SLOT_SECOND_X, x, length},
        {ZECC_SLOT_SECOND_Y, y, length},
    };
    const zecc_output sum = {ZECC_SLOT_RESULT_X, point->x, length};

    zecc_status status = zecc_run(dev, ZECC_HW_OPCODE_PUBKEY, curve, &operands);
    if (status == ZECC_OK)
        status =
            zecc_run_slots(dev, ZECC_HW_OPCODE_ADD, curve, &sum, 1, inputs, COUNT(inputs), NULL);
    if (status == ZECC_ERR_POINT_INFINITY)
        return ZECC_ERR_SIGNATURE;
    /* Both points are the core's own results, so a refusal is a fault, and not the key's. */
    return status == ZECC_OK || status >= ZECC_ERR_FIRST_FAULT ? status : ZECC_ERR_RESULT_CHECK;
}

zecc_status zecc_binary_verify_begin(zecc_ecdsa_verifying *work, const zecc_curve *curve)
{
    const size_t length = curve->order_bytes;
    if (zecc_check_scalar(curve, work->signature.r) != ZECC_OK ||
        zecc_check_scalar(curve, work->signature.s) != ZECC_OK)
        return ZECC_ERR_SIGNATURE;

    zecc_modulus n;
    zecc_int inverse, u;
    zecc_mod_init_order_var(&n, curve);
    zecc_mod_mul_bytes(&n, &inverse, work->signature.s, length, &one);
    zecc_int_invert(&n, &inverse, &inverse);
    zecc_mod_mul_bytes(&n, &u, work->digest, length, &inverse);
    zecc_int_write(work->u1, length, &u);
    zecc_mod_mul_bytes(&n, &u, work->signature.r, length, &inverse);
    zecc_int_write(work->u2, length, &u);
    return ZECC_OK;
}

ZECC_NOINLINE static zecc_status compare(const zecc_public_key *point, const uint8_t *expected)
{
    zecc_modulus n;
    zecc_int x, r;
    zecc_mod_init_order_var(&n, point->curve);
    zecc_ecdsa_reduce_x(&n, &x, point->x, point->curve);
    zecc_int_read(&r, expected, point->curve->order_bytes);
    return zecc_int_equal(&x, &r) ? ZECC_OK : ZECC_ERR_SIGNATURE;
}

zecc_status zecc_binary_verify_end(zecc_device *dev, const zecc_public_key *pub,
                                   const zecc_ecdsa_verifying *work)
{
    const zecc_curve *curve = pub->curve;
    const size_t length = curve->order_bytes;

    /* This product comes first, since it validates the key. */
    zecc_public_key point;
    zecc_status status = zecc_mul_public(dev, &point, work->u2, length, pub);
    if (status == ZECC_OK && zecc_check_scalar(curve, work->u1) != ZECC_ERR_SCALAR_ZERO)
        status = add_base_multiple(dev, &point, work->u1);
    return status == ZECC_OK ? compare(&point, work->signature.r) : status;
}
