#include "eddsa.h"

#include <string.h>

#include "hardened.h"
#include "hash.h"

#define MAX_STRING ZECC_MAX_EDWARDS_BYTES
#define SIGN_BIT 0x80

static zecc_hash hash_of(const zecc_curve *curve)
{
    return zecc_is_ed448(curve) ? ZECC_SHAKE256 : ZECC_SHA512;
}

/* Writes the clamped scalar, as an integer, and then the prefix. */
static zecc_status expand(uint8_t *hash, const zecc_private_key *key)
{
    const size_t length = key->curve->private_bytes;
    if (key->prepared) {
        memcpy(hash, key->expanded, 2 * length);
        return ZECC_OK;
    }
    zecc_hasher hasher;
    zecc_hash_start(&hasher, hash_of(key->curve));
    zecc_hash_update(&hasher, key->scalar, length);
    const zecc_status status = zecc_hash_finish(&hasher, hash);

    if (zecc_is_ed448(key->curve)) {
        hash[0] &= 0xfc;
        hash[55] |= 0x80;
        hash[56] = 0;
    } else {
        hash[0] &= 0xf8;
        hash[31] = (hash[31] & 0x7f) | 0x40;
    }
    zecc_reverse(hash, hash, length);
    return status;
}

/* Writes the string of the generator's multiple by an integer in two halves. */
static zecc_status commit(zecc_device *dev, uint8_t *point, const zecc_curve *curve,
                          const uint8_t *high, const uint8_t *low)
{
    const size_t length = curve->private_bytes;
    uint8_t x[MAX_STRING] = {0}, y[MAX_STRING] = {0};
    const zecc_input inputs[] = {
        {ZECC_SLOT_NONCE, low, length},
        {ZECC_SLOT_NONCE_HIGH, high, length},
    };
    const zecc_output outputs[] = {
        {ZECC_SLOT_RESULT_X, x, 1},
        {ZECC_SLOT_RESULT_Y, y + length - curve->field_bytes, curve->field_bytes},
    };
    const zecc_status status = zecc_run_slots(dev, ZECC_HW_OPCODE_COMMIT, curve, outputs,
                                              COUNT(outputs), inputs, COUNT(inputs), NULL);
    zecc_edwards_encode(point, curve, x[0], y);
    return status;
}

static zecc_status public_key_of(zecc_device *dev, uint8_t *point, const zecc_private_key *key,
                                 const uint8_t *expanded)
{
    static const uint8_t zero[MAX_STRING];
    if (!key->prepared)
        return zecc_hardens(dev) ? zecc_eddsa_hardened_derive(dev, point, key->curve, expanded)
                                 : commit(dev, point, key->curve, zero, expanded);
    memcpy(point, key->public_key, key->curve->private_bytes);
    return ZECC_OK;
}

zecc_status zecc_eddsa_derive(zecc_device *dev, uint8_t *point, const zecc_private_key *key)
{
    zecc_eddsa_hash expanded;
    zecc_status status = expand(expanded, key);
    if (status == ZECC_OK)
        status = public_key_of(dev, point, key, expanded);
    zecc_wipe(expanded, sizeof expanded);
    return status;
}

zecc_status zecc_eddsa_prepare(zecc_device *dev, zecc_private_key *key)
{
    zecc_status status = expand(key->expanded, key);
    if (status == ZECC_OK)
        status = public_key_of(dev, key->public_key, key, key->expanded);
    key->prepared = status == ZECC_OK;
    return zecc_finish(status, key->expanded, sizeof key->expanded);
}

zecc_status zecc_eddsa_import(zecc_public_key *pub, const uint8_t *point)
{
    zecc_reverse(pub->x, point, pub->curve->private_bytes);
    /* These bits of y lie past the words that the core looks at. */
    return zecc_is_ed448(pub->curve) && pub->x[0] & ~SIGN_BIT ? ZECC_ERR_COORDINATE_RANGE : ZECC_OK;
}

/* Starts one of the two hashes that the message goes into. */
static void start_hash(zecc_hasher *hasher, const zecc_curve *curve,
                       const zecc_signature_options *options)
{
    zecc_hash_start(hasher, hash_of(curve));
    if (zecc_is_ed448(curve)) {
        const uint8_t dom4[] = {'S', 'i', 'g', 'E', 'd',
                                '4', '4', '8', 0,   (uint8_t)options->context_len};
        zecc_hash_update(hasher, dom4, sizeof dom4);
        zecc_hash_update(hasher, options->context, options->context_len);
    }
}

static void start_nonce(zecc_hasher *hasher, const zecc_curve *curve, const uint8_t *expanded,
                        const zecc_signature_options *options)
{
    start_hash(hasher, curve, options);
    zecc_hash_update(hasher, expanded + curve->private_bytes, curve->private_bytes);
}

static void start_challenge(zecc_hasher *hasher, const zecc_curve *curve, const uint8_t *r,
                            const uint8_t *public_key, const zecc_signature_options *options)
{
    start_hash(hasher, curve, options);
    zecc_hash_update(hasher, r, curve->private_bytes);
    zecc_hash_update(hasher, public_key, curve->private_bytes);
}

/* Signing ------------------------------------------------------------------------------------ */

zecc_status zecc_eddsa_sign_begin(zecc_eddsa_signing *work, const zecc_private_key *key,
                                  const zecc_stream *message, const zecc_signature_options *options)
{
    zecc_status status = expand(work->key, key);
    if (status != ZECC_OK)
        return status;
    zecc_hasher hasher;
    start_nonce(&hasher, key->curve, work->key, options);
    status = zecc_hash_finish_stream(&hasher, work->nonce, message);
    zecc_reverse(work->nonce, work->nonce, 2 * key->curve->private_bytes);
    return status;
}

/* One nonce with two challenges gives the key away. So the second reading must give the same nonce
 * as the first, which nobody can arrange for another message without the key. */
static zecc_status read_again(zecc_eddsa_signing *work, zecc_hasher *challenge,
                              const zecc_curve *curve, const zecc_stream *message,
                              const zecc_signature_options *options)
{
    const size_t length = 2 * curve->private_bytes;
    zecc_hasher nonce;
    start_nonce(&nonce, curve, work->key, options);
    zecc_status status = zecc_hash_stream(challenge, &nonce, message);
    status = zecc_first_error(status, zecc_hash_finish(&nonce, work->nonce_again));

    uint8_t differs = 0;
    for (size_t i = 0; i < length; i++)
        differs |= work->nonce[i] ^ work->nonce_again[length - 1 - i];
    int changed = differs != 0;
    ZECC_DECLASSIFY(&changed, sizeof changed, "the status tells whether the message changed");
    return zecc_first_error(status, changed ? ZECC_ERR_MESSAGE_CHANGED : ZECC_OK);
}

zecc_status zecc_eddsa_challenge(zecc_eddsa_signing *work, const zecc_curve *curve,
                                 const uint8_t *r, const zecc_stream *message,
                                 const zecc_signature_options *options)
{
    zecc_hasher hasher;
    start_challenge(&hasher, curve, r, work->public_key, options);
    zecc_status status = work->message_is_ours ? zecc_hash_stream(&hasher, NULL, message)
                                               : read_again(work, &hasher, curve, message, options);
    status = zecc_first_error(status, zecc_hash_finish(&hasher, work->challenge));
    zecc_reverse(work->challenge, work->challenge, 2 * curve->private_bytes);
    return status;
}

static zecc_status find_s(zecc_device *dev, uint8_t *s, const zecc_curve *curve,
                          const zecc_eddsa_signing *work)
{
    const size_t length = curve->private_bytes;
    const zecc_input inputs[] = {
        {ZECC_SLOT_DIGEST, work->challenge + length, length},
        {ZECC_SLOT_DIGEST_HIGH, work->challenge, length},
        {ZECC_SLOT_NONCE, work->nonce + length, length},
        {ZECC_SLOT_NONCE_HIGH, work->nonce, length},
        {ZECC_SLOT_SCALAR, work->key, length},
    };
    const zecc_output output = {ZECC_SLOT_RESULT_Y, s, curve->field_bytes};
    memset(s, 0, length);
    const zecc_status status =
        zecc_run_slots(dev, ZECC_HW_OPCODE_SIGN, curve, &output, 1, inputs, COUNT(inputs), NULL);
    zecc_reverse(s, s, curve->field_bytes);
    ZECC_DECLASSIFY(s, length, "it is half of the signature");
    return status;
}

zecc_status zecc_eddsa_sign_end(zecc_device *dev, uint8_t *signature, const zecc_private_key *key,
                                zecc_eddsa_signing *work, const zecc_stream *message,
                                const zecc_signature_options *options)
{
    const zecc_curve *curve = key->curve;
    const size_t length = curve->private_bytes;
    zecc_status status = public_key_of(dev, work->public_key, key, work->key);
    if (status == ZECC_OK && zecc_hardens(dev))
        return zecc_eddsa_hardened_sign(dev, signature, curve, work, message, options);
    if (status == ZECC_OK)
        status = commit(dev, signature, curve, work->nonce, work->nonce + length);
    if (status == ZECC_OK)
        status = zecc_eddsa_challenge(work, curve, signature, message, options);
    if (status == ZECC_OK)
        status = find_s(dev, signature + length, curve, work);
    return zecc_finish(status, signature, 2 * length);
}

/* Verifying ---------------------------------------------------------------------------------- */

/* Clears the sign in a point that is an integer already, and returns it. */
static uint8_t take_sign(uint8_t *point)
{
    const uint8_t sign = point[0] >> 7;
    point[0] &= SIGN_BIT - 1;
    return sign;
}

/* Writes what POINT_X and POINT_Y take for a key. `signs` must be zeros. */
static void split_key(uint8_t *y, uint8_t *signs, const zecc_public_key *pub)
{
    const size_t length = pub->curve->field_bytes;
    uint8_t point[MAX_STRING];
    memcpy(point, pub->x, sizeof point);
    signs[length - 1] = take_sign(point);
    memcpy(y, point + pub->curve->private_bytes - length, length);
}

zecc_status zecc_eddsa_validate(zecc_device *dev, const zecc_public_key *pub)
{
    if (zecc_edwards_has_small_order_var(pub))
        return ZECC_ERR_SMALL_ORDER;
    uint8_t y[MAX_STRING], signs[MAX_STRING] = {0};
    split_key(y, signs, pub);
    const zecc_operands operands = {.x = y, .y = signs};
    return zecc_run(dev, ZECC_HW_OPCODE_VALIDATE, pub->curve, &operands);
}

zecc_status zecc_eddsa_verify_begin(uint8_t *challenge, const zecc_public_key *pub,
                                    const uint8_t *signature, const zecc_stream *message,
                                    const zecc_signature_options *options)
{
    const size_t length = pub->curve->private_bytes;
    uint8_t public_key[MAX_STRING];
    zecc_hasher hasher;
    zecc_reverse(public_key, pub->x, length);
    start_challenge(&hasher, pub->curve, signature, public_key, options);
    const zecc_status status = zecc_hash_finish_stream(&hasher, challenge, message);
    zecc_reverse(challenge, challenge, 2 * length);
    return status;
}

zecc_status zecc_eddsa_check_equation(zecc_device *dev, const zecc_public_key *pub,
                                      const uint8_t *encoded_r, const uint8_t *encoded_s,
                                      const uint8_t *challenge)
{
    const zecc_curve *curve = pub->curve;
    const size_t length = curve->private_bytes;
    uint8_t y[MAX_STRING], signs[MAX_STRING] = {0}, r[MAX_STRING], s[MAX_STRING];
    zecc_reverse(r, encoded_r, length);
    zecc_reverse(s, encoded_s, length);
    split_key(y, signs, pub);
    signs[curve->field_bytes - 1] |= (uint8_t)(take_sign(r) << 1);
    const zecc_input inputs[] = {
        {ZECC_SLOT_POINT_X, y, curve->field_bytes},
        {ZECC_SLOT_POINT_Y, signs, curve->field_bytes},
        {ZECC_SLOT_DIGEST, challenge + length, length},
        {ZECC_SLOT_DIGEST_HIGH, challenge, length},
        {ZECC_SLOT_SIGNATURE_R, r, length},
        {ZECC_SLOT_SIGNATURE_S, s, length},
    };
    return zecc_run_slots(dev, ZECC_HW_OPCODE_VERIFY, curve, NULL, 0, inputs, COUNT(inputs), NULL);
}

/* On Ed448, OpenSSL checks [4]SB = [4]R + [4]hA. That holds just if SB - hA is R plus one of the
 * four points of small order, so the core tries each sum. An honest signature needs only R. */
static zecc_status check_cofactored(zecc_device *dev, const zecc_public_key *pub,
                                    const uint8_t *signature, const uint8_t *challenge)
{
    uint8_t others[ZECC_ED448_COFACTOR - 1][MAX_STRING];
    const uint8_t *s = signature + pub->curve->private_bytes;
    zecc_status status = zecc_eddsa_check_equation(dev, pub, signature, s, challenge);
    if (status == ZECC_OK && !zecc_ed448_allows_r_var(pub->curve, signature))
        return ZECC_ERR_SIGNATURE;
    if (status != ZECC_ERR_SIGNATURE || !zecc_ed448_coset_var(others, pub->curve, signature))
        return status;
    for (size_t i = 0; i < COUNT(others) && status == ZECC_ERR_SIGNATURE; i++)
        status = zecc_eddsa_check_equation(dev, pub, others[i], s, challenge);
    return status;
}

zecc_status zecc_eddsa_verify_end(zecc_device *dev, const zecc_public_key *pub,
                                  const uint8_t *signature, const uint8_t *challenge)
{
    if (zecc_edwards_has_small_order_var(pub))
        return ZECC_ERR_SMALL_ORDER;
    if (zecc_is_ed448(pub->curve))
        return check_cofactored(dev, pub, signature, challenge);
    return zecc_eddsa_check_equation(dev, pub, signature, signature + pub->curve->private_bytes,
                                     challenge);
}
