#include <string.h>

#include "internal.h"

/* These keys are public: nothing here needs wiping. */
typedef struct known_answer {
    uint32_t curve_id;
    const uint8_t *scalar;
    const uint8_t *own;  /* uncompressed */
    const uint8_t *peer; /* compressed */
    const uint8_t *secret;
} known_answer;

static const known_answer answers[] = {
#include "known_answers.inc"
};

/* A good input that is refused is a wrong answer too; a fault keeps its own status. */
static zecc_status expect(zecc_status status, const uint8_t *got, const uint8_t *want,
                          size_t length)
{
    if (status >= ZECC_ERR_FIRST_FAULT)
        return status;
    return status == ZECC_OK && memcmp(got, want, length) == 0 ? ZECC_OK : ZECC_ERR_SELFTEST;
}

static zecc_status check(zecc_device *dev, const zecc_curve *curve, const known_answer *answer)
{
    const size_t length = curve->field_bytes;
    const int bare = curve->form == ZECC_FORM_MONTGOMERY;
    const size_t own_length = bare ? length : 1 + 2 * length, peer_length = length + !bare;
    uint8_t out[ZECC_MAX_POINT_BYTES];
    zecc_private_key key;
    zecc_public_key point;
    size_t written = 0;

    zecc_status status = zecc_private_key_import(&key, curve, answer->scalar, curve->order_bytes);
    if (status == ZECC_OK)
        status = zecc_derive_public_key(dev, &point, &key);
    if (status == ZECC_OK)
        status = zecc_public_key_export(dev, out, sizeof out, &written, &point, ZECC_UNCOMPRESSED);
    if ((status = expect(status, out, answer->own, own_length)) != ZECC_OK)
        return status;

    status = zecc_public_key_import(dev, &point, curve, answer->peer, peer_length);
    if (status == ZECC_OK)
        status = zecc_public_key_export(dev, out, sizeof out, &written, &point, ZECC_COMPRESSED);
    if ((status = expect(status, out, answer->peer, peer_length)) != ZECC_OK)
        return status;

    status = zecc_ecdh(dev, out, sizeof out, &key, &point);
    if ((status = expect(status, out, answer->secret, length)) != ZECC_OK)
        return status;

    if (bare)
        memset(point.x, 0, length);
    else
        point.y[length - 1] ^= 1;
    status = zecc_ecdh(dev, out, sizeof out, &key, &point);
    if (status == (bare ? ZECC_ERR_SMALL_ORDER : ZECC_ERR_NOT_ON_CURVE))
        return ZECC_OK;
    return status >= ZECC_ERR_FIRST_FAULT ? status : ZECC_ERR_SELFTEST;
}

zecc_status zecc_selftest(zecc_device *dev, const zecc_curve *curve)
{
    if (!dev || !curve)
        return ZECC_ERR_ARGUMENT;
    for (size_t i = 0; i < COUNT(answers); i++) {
        if (answers[i].curve_id == curve->id && zecc_has_curve(dev, curve))
            return check(dev, curve, &answers[i]);
    }
    return ZECC_ERR_CURVE;
}
