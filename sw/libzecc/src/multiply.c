/* The three uses of scalar multiplication. */
#include "eddsa.h"
#include "hardened.h"

static zecc_status run_secret(zecc_device *dev, uint32_t opcode, const zecc_curve *curve,
                              const zecc_operands *operands)
{
    if (!zecc_hardens(dev))
        return zecc_run(dev, opcode, curve, operands);
    if (!curve)
        return ZECC_ERR_ARGUMENT;
    if (opcode == ZECC_HW_OPCODE_MUL && curve->form == ZECC_FORM_MONTGOMERY)
        return zecc_first_error(zecc_check_opcodes(dev, curve, 1u << opcode), ZECC_ERR_OPERATION);
    return zecc_hardened_mul(dev, curve, operands, NULL);
}

/* Runs a command whose result is a point. That may be its input too, so it is replaced last. */
static zecc_status run_to_point(zecc_device *dev, zecc_public_key *result, uint32_t opcode,
                                const zecc_curve *curve, zecc_operands operands)
{
    zecc_public_key point = {.curve = curve};
    operands.result_x = point.x;
    operands.result_y = point.y;
    const zecc_status status = run_secret(dev, opcode, curve, &operands);
    *result = point;
    zecc_wipe(&point, sizeof point);
    return zecc_finish(status, result, sizeof *result);
}

static zecc_status derive_edwards(zecc_device *dev, zecc_public_key *pub,
                                  const zecc_private_key *key)
{
    uint8_t point[ZECC_MAX_EDWARDS_BYTES];
    zecc_status status = zecc_eddsa_derive(dev, point, key);
    if (status == ZECC_OK)
        status = zecc_public_key_import(dev, pub, key->curve, point, key->curve->private_bytes);
    return zecc_finish(status, pub, sizeof *pub);
}

zecc_status zecc_derive_public_key(zecc_device *dev, zecc_public_key *pub,
                                   const zecc_private_key *key)
{
    if (!pub || !key || !key->curve)
        return zecc_finish(ZECC_ERR_ARGUMENT, pub, sizeof *pub);
    if (key->curve->form == ZECC_FORM_EDWARDS)
        return derive_edwards(dev, pub, key);
    const zecc_operands operands = {.scalar = key->scalar, .scalar_len = key->curve->order_bytes};
    const zecc_status status = run_to_point(dev, pub, ZECC_HW_OPCODE_PUBKEY, key->curve, operands);
    ZECC_DECLASSIFY(pub, sizeof *pub, "it is the public key");
    return status;
}

zecc_status zecc_mul(zecc_device *dev, zecc_public_key *product, const uint8_t *scalar,
                     size_t scalar_len, const zecc_public_key *point)
{
    if (!product || !scalar || !point)
        return zecc_finish(ZECC_ERR_ARGUMENT, product, sizeof *product);
    if (point->curve && point->curve->form == ZECC_FORM_EDWARDS)
        return zecc_finish(ZECC_ERR_OPERATION, product, sizeof *product);
    if (!zecc_shorten(&scalar, &scalar_len, ZECC_MAX_BYTES))
        return zecc_finish(ZECC_ERR_SCALAR_RANGE, product, sizeof *product);
    const zecc_operands operands = {
        .scalar = scalar, .scalar_len = scalar_len, .x = point->x, .y = point->y};
    return run_to_point(dev, product, ZECC_HW_OPCODE_MUL, point->curve, operands);
}

zecc_status zecc_mul_public(zecc_device *dev, zecc_public_key *product, const uint8_t *scalar,
                            size_t scalar_len, const zecc_public_key *point)
{
    const zecc_operands operands = {.scalar = scalar,
                                    .scalar_len = scalar_len,
                                    .x = point->x,
                                    .y = point->y,
                                    .result_x = product->x,
                                    .result_y = product->y};
    product->curve = point->curve;
    return zecc_run(dev, ZECC_HW_OPCODE_MUL, point->curve, &operands);
}

zecc_status zecc_ecdh(zecc_device *dev, uint8_t *secret, size_t secret_len,
                      const zecc_private_key *key, const zecc_public_key *peer)
{
    zecc_status status;
    if (!secret || !key || !key->curve || !peer || !peer->curve) {
        status = ZECC_ERR_ARGUMENT;
    } else if (key->curve != peer->curve) {
        status = ZECC_ERR_CURVE_MISMATCH;
    } else if (key->curve->form == ZECC_FORM_EDWARDS) {
        status = ZECC_ERR_OPERATION;
    } else if (secret_len < key->curve->field_bytes) {
        status = ZECC_ERR_BUFFER;
    } else {
        const zecc_operands operands = {.scalar = key->scalar,
                                        .scalar_len = key->curve->order_bytes,
                                        .x = peer->x,
                                        .y = peer->y,
                                        .result_x = secret};
        status = run_secret(dev, ZECC_HW_OPCODE_ECDH, key->curve, &operands);
        if (key->curve->form == ZECC_FORM_MONTGOMERY)
            zecc_reverse(secret, secret, key->curve->field_bytes);
    }
    return zecc_finish(status, secret, secret_len);
}
