/* ECDSA on binary curves: points on the core, and here the integers modulo n, which a GF(2^m)
 * datapath lacks. A residue times a plain integer is a plain integer, which saves conversions. */
#include <string.h>

#include "ecdsa.h"
#include "modular.h"

static void set_up_order(zecc_modulus *n, const zecc_curve *curve)
{
    zecc_int order;
    zecc_int_read(&order, curve->order, curve->order_bytes);
    zecc_mod_init_var(n, &order);
}

/* Takes an x too: the cofactor is at most 4, so a field element is at most two bits longer than n.
 */
static void read_residue(const zecc_modulus *n, zecc_int *residue, const uint8_t *data,
                         size_t length)
{
    zecc_int_read(residue, data, length);
    zecc_mod_enter(n, residue, residue);
}

static void write_residue(const zecc_modulus *n, uint8_t *data, size_t length, zecc_int *residue)
{
    zecc_mod_leave(n, residue, residue);
    zecc_int_write(data, length, residue);
}

/* integer * residue, as a plain integer below n. */
static void multiply(const zecc_modulus *n, zecc_int *product, const uint8_t *integer,
                     size_t length, const zecc_int *residue)
{
    zecc_int_read(product, integer, length);
    zecc_mod_mul(n, product, product, residue);
}

zecc_status zecc_binary_sign(zecc_device *dev, zecc_ecdsa_signature *signature,
                             const zecc_private_key *key, const uint8_t *nonce,
                             const uint8_t *digest)
{
    const zecc_curve *curve = key->curve;
    const size_t length = curve->order_bytes;
    uint8_t x[ZECC_MAX_BYTES];
    const zecc_operands operands = {.scalar = nonce, .scalar_len = length, .result_x = x};
    const zecc_status status = zecc_run(dev, ZECC_HW_OPCODE_PUBKEY, curve, &operands);
    if (status != ZECC_OK)
        return status;

    zecc_modulus n;
    zecc_int r, s, e, inverse;
    set_up_order(&n, curve);
    read_residue(&n, &r, x, curve->field_bytes);
    read_residue(&n, &inverse, nonce, length);
    zecc_mod_invert(&n, &inverse, &inverse);
    zecc_int_read(&e, digest, length);
    zecc_int_reduce_once(&e, &n.value);

    /* s = (e + key * r) / nonce */
    multiply(&n, &s, key->scalar, length, &r);
    zecc_mod_add(&n, &s, &s, &e);
    zecc_mod_mul(&n, &s, &s, &inverse);
    zecc_wipe(&inverse, sizeof inverse);

    write_residue(&n, signature->r, length, &r);
    zecc_int_write(signature->s, length, &s);
    return zecc_int_is_zero(&r) | zecc_int_is_zero(&s) ? ZECC_ERR_NONCE : ZECC_OK;
}

/* Adds scalar * G to the point, and leaves the sum's x in it. */
static zecc_status add_base_multiple(zecc_device *dev, zecc_public_key *point,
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
        status = zecc_run_slots(dev, ZECC_HW_OPCODE_ADD, curve, &sum, 1, inputs, COUNT(inputs));
    if (status == ZECC_ERR_POINT_INFINITY)
        return ZECC_ERR_SIGNATURE;
    /* Both points are the core's own results, so a refusal is a fault, and not the key's. */
    return status == ZECC_OK || status >= ZECC_ERR_FIRST_FAULT ? status : ZECC_ERR_RESULT_CHECK;
}

zecc_status zecc_binary_verify(zecc_device *dev, const zecc_public_key *pub,
                               const zecc_ecdsa_signature *signature, const uint8_t *digest)
{
    const zecc_curve *curve = pub->curve;
    const size_t length = curve->order_bytes;
    if (zecc_check_scalar(curve, signature->r) != ZECC_OK ||
        zecc_check_scalar(curve, signature->s) != ZECC_OK)
        return zecc_refuse_signature(dev, pub);

    zecc_modulus n;
    zecc_int inverse, u1, u2, x;
    set_up_order(&n, curve);
    read_residue(&n, &inverse, signature->s, length);
    zecc_mod_invert(&n, &inverse, &inverse);
    multiply(&n, &u1, digest, length, &inverse);
    multiply(&n, &u2, signature->r, length, &inverse);

    /* This product comes first, since it validates the key. */
    uint8_t integer[ZECC_MAX_BYTES];
    zecc_public_key point;
    zecc_int_write(integer, length, &u2);
    zecc_status status = zecc_mul(dev, &point, integer, length, pub);
    if (status == ZECC_OK && !zecc_int_is_zero(&u1)) {
        zecc_int_write(integer, length, &u1);
        status = add_base_multiple(dev, &point, integer);
    }
    if (status != ZECC_OK)
        return status;

    read_residue(&n, &x, point.x, curve->field_bytes);
    write_residue(&n, integer, length, &x);
    return memcmp(integer, signature->r, length) == 0 ? ZECC_OK : ZECC_ERR_SIGNATURE;
}
