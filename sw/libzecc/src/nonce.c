#include "nonce.h"

#include <string.h>

#include "modular.h"

enum { INNER_PAD = 0x36, OUTER_PAD = 0x5c };

void zecc_truncate(uint8_t *integer, const zecc_curve *curve, const uint8_t *data, size_t length)
{
    const size_t bytes = curve->order_bytes, excess = 8 * bytes - curve->order_bits;
    if (length < bytes) {
        memset(integer, 0, bytes - length);
        memcpy(integer + bytes - length, data, length);
        return;
    }
    for (size_t i = 0; i < bytes; i++)
        integer[i] = (uint8_t)(((i ? data[i - 1] << 8 : 0) | data[i]) >> excess);
}

/* HMAC is spelled out because mbedtls_md_setup takes its state from the heap. */
static void start_keyed(const zecc_nonces *nonces, zecc_hasher *hasher, uint8_t pad)
{
    uint8_t block[ZECC_MAX_BLOCK_BYTES];
    memset(block, pad, sizeof block);
    for (size_t i = 0; i < zecc_hash_bytes(nonces->hash); i++)
        block[i] ^= nonces->key[i];
    zecc_hash_start(hasher, nonces->hash);
    zecc_hash_update(hasher, block, zecc_hash_block_bytes(nonces->hash));
    zecc_wipe(block, sizeof block);
}

/* HMAC_K(V || parts). mac may be K or V. */
static void hmac(zecc_nonces *nonces, uint8_t *mac, const zecc_integer *parts, size_t count)
{
    const size_t length = zecc_hash_bytes(nonces->hash);
    uint8_t inner[ZECC_MAX_DIGEST_BYTES];
    zecc_hasher hasher;

    start_keyed(nonces, &hasher, INNER_PAD);
    zecc_hash_update(&hasher, nonces->value, length);
    for (size_t i = 0; i < count; i++)
        zecc_hash_update(&hasher, parts[i].data, parts[i].length);
    nonces->status = zecc_first_error(nonces->status, zecc_hash_finish(&hasher, inner));

    start_keyed(nonces, &hasher, OUTER_PAD);
    zecc_hash_update(&hasher, inner, length);
    nonces->status = zecc_first_error(nonces->status, zecc_hash_finish(&hasher, mac));
    zecc_wipe(inner, sizeof inner);
}

static void rekey(zecc_nonces *nonces, const zecc_integer *parts, size_t count)
{
    hmac(nonces, nonces->key, parts, count);
    hmac(nonces, nonces->value, NULL, 0);
}

void zecc_nonces_start(zecc_nonces *nonces, const zecc_private_key *key, const uint8_t *digest,
                       const zecc_signature_options *options)
{
    const size_t length = key->curve->order_bytes;
    uint8_t reduced[ZECC_MAX_BYTES];
    zecc_int order, value;
    zecc_int_read(&order, key->curve->order, length);
    zecc_int_read(&value, digest, length);
    zecc_int_reduce_once(&value, &order);
    zecc_int_write(reduced, length, &value);

    *nonces = (zecc_nonces){.curve = key->curve, .hash = options->hash};
    memset(nonces->value, 1, sizeof nonces->value);
    for (uint8_t round = 0; round < 2; round++) {
        const zecc_integer seed[] = {
            {&round, 1},
            {key->scalar, length},
            {reduced, length},
            {options->extra, options->extra_len},
        };
        rekey(nonces, seed, COUNT(seed));
    }
}

static void draw(zecc_nonces *nonces, uint8_t *candidate)
{
    const size_t step = zecc_hash_bytes(nonces->hash), length = nonces->curve->order_bytes;
    uint8_t bits[ZECC_MAX_BYTES + ZECC_MAX_DIGEST_BYTES];
    if (nonces->drawn)
        rekey(nonces, &(zecc_integer){(const uint8_t[]){0}, 1}, 1);
    nonces->drawn = 1;
    for (size_t filled = 0; filled < length; filled += step) {
        hmac(nonces, nonces->value, NULL, 0);
        memcpy(bits + filled, nonces->value, step);
    }
    zecc_truncate(candidate, nonces->curve, bits, length);
    zecc_wipe(bits, sizeof bits);
}

/* That a candidate was thrown away tells nothing of the one that is kept. */
zecc_status zecc_nonces_next(zecc_nonces *nonces, uint8_t *nonce)
{
    for (int i = 0; i < ZECC_MAX_DRAWS && nonces->status == ZECC_OK; i++) {
        draw(nonces, nonce);
        if (zecc_check_scalar(nonces->curve, nonce) == ZECC_OK)
            return nonces->status;
    }
    return ZECC_ERR_HASH;
}
