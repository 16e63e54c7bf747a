#include <string.h>

#include "internal.h"

/* At least half of all draws succeed, so a working source never fails this often. */
#define MAX_DRAWS 128

size_t zecc_key_size(void)
{
    return sizeof(union {
        zecc_private_key private_key;
        zecc_public_key public_key;
    });
}

int zecc_shorten(const uint8_t **data, size_t *length, size_t limit)
{
    uint8_t dropped = 0;
    for (; *length > limit; --*length)
        dropped |= *(*data)++;
    return dropped == 0;
}

void zecc_reverse(uint8_t *to, const uint8_t *from, size_t length)
{
    for (size_t i = 0; 2 * i < length; i++) {
        const uint8_t first = from[i], last = from[length - 1 - i];
        to[i] = last;
        to[length - 1 - i] = first;
    }
}

/* Branches on the verdict alone. A Montgomery curve has no upper limit. */
static zecc_status check_range(const zecc_private_key *key)
{
    uint32_t any = 0, borrow = 0;
    for (size_t i = key->curve->order_bytes; i-- > 0;) {
        any |= key->scalar[i];
        borrow = ((uint32_t)key->scalar[i] - key->curve->order[i] - borrow) >> 31;
    }
    borrow |= key->curve->form == ZECC_FORM_MONTGOMERY;
    return !any ? ZECC_ERR_SCALAR_ZERO : !borrow ? ZECC_ERR_SCALAR_RANGE : ZECC_OK;
}

zecc_status zecc_private_key_import(zecc_private_key *key, const zecc_curve *curve,
                                    const uint8_t *scalar, size_t scalar_len)
{
    if (!key || !curve || !scalar)
        return zecc_finish(ZECC_ERR_ARGUMENT, key, sizeof *key);
    zecc_wipe(key, sizeof *key);
    if (curve->form == ZECC_FORM_MONTGOMERY) {
        if (scalar_len != curve->field_bytes)
            return ZECC_ERR_SCALAR_LENGTH;
        key->curve = curve;
        zecc_reverse(key->scalar, scalar, scalar_len);
        return ZECC_OK;
    }
    if (!zecc_shorten(&scalar, &scalar_len, curve->order_bytes))
        return ZECC_ERR_SCALAR_RANGE;
    key->curve = curve;
    memcpy(key->scalar + curve->order_bytes - scalar_len, scalar, scalar_len);
    return zecc_finish(check_range(key), key, sizeof *key);
}

zecc_status zecc_private_key_export(uint8_t *scalar, size_t scalar_len, const zecc_private_key *key)
{
    if (!scalar || !key || !key->curve)
        return zecc_finish(ZECC_ERR_ARGUMENT, scalar, scalar_len);
    if (scalar_len < key->curve->order_bytes)
        return zecc_finish(ZECC_ERR_BUFFER, scalar, scalar_len);
    memcpy(scalar, key->scalar, key->curve->order_bytes);
    if (key->curve->form == ZECC_FORM_MONTGOMERY)
        zecc_reverse(scalar, scalar, key->curve->order_bytes);
    return ZECC_OK;
}

/* Rejection sampling: reducing instead would favour some scalars. */
static zecc_status draw(zecc_private_key *key, const zecc_curve *curve, zecc_random_fn random,
                        void *context)
{
    zecc_wipe(key, sizeof *key);
    key->curve = curve;
    for (int i = 0; random && i < MAX_DRAWS; i++) {
        if (random(context, key->scalar, curve->order_bytes) != 0)
            break;
        /* Any string is a key on a Montgomery curve, but zeros show a stuck source. */
        if (curve->form != ZECC_FORM_MONTGOMERY)
            key->scalar[0] &= (uint8_t)(0xff >> (8 * curve->order_bytes - curve->order_bits));
        if (check_range(key) == ZECC_OK)
            return ZECC_OK;
    }
    return ZECC_ERR_ENTROPY;
}

zecc_status zecc_generate_key(zecc_device *dev, zecc_private_key *key, zecc_public_key *pub,
                              const zecc_curve *curve, zecc_random_fn random, void *random_context)
{
    zecc_status status =
        key && curve ? draw(key, curve, random, random_context) : ZECC_ERR_ARGUMENT;
    if (status == ZECC_OK)
        status = zecc_derive_public_key(dev, pub, key);
    zecc_finish(status, pub, sizeof *pub);
    return zecc_finish(status, key, sizeof *key);
}
