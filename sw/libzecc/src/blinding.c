#include "blinding.h"

#include <string.h>

#include "blindings.inc"

#define WORDS(bits) (((bits) + 31) / 32)

static uint32_t longest_run_var(const zecc_curve *curve)
{
    uint32_t longest = 0, run = 0, last = 0;
    for (size_t i = 0; i < curve->order_bits; i++) {
        const uint32_t bit = (uint32_t)curve->order[curve->order_bytes - 1 - i / 8] >> i % 8 & 1;
        run = bit == last ? run + 1 : 1;
        last = bit;
        if (run > longest)
            longest = run;
    }
    return longest;
}

zecc_status zecc_find_blinding(zecc_blinding *blinding, const zecc_curve *curve)
{
    if (curve->id < COUNT(blindings)) {
        *blinding = blindings[curve->id];
        return ZECC_OK;
    }
    uint32_t bits = longest_run_var(curve) + RUN_MARGIN_BITS;
    if (bits < ZECC_MIN_BLINDING_BITS)
        bits = ZECC_MIN_BLINDING_BITS;
    *blinding = (zecc_blinding){.random_bits = bits, .bits = bits + (uint32_t)curve->order_bits};
    return blinding->bits <= ZECC_BLINDED_BITS_MASK ? ZECC_OK : ZECC_ERR_NOT_HARDENED;
}

/* 1 if any word differs from `value`, and else 0. */
static uint32_t differs(const uint32_t *word, size_t count, uint32_t value)
{
    uint32_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= word[i] ^ value;
    return zecc_opaque(any | (0u - any)) >> 31;
}

/* Cuts WORDS(bits) words to that many bits. Returns 1 unless they are then zero. */
static uint32_t cut(uint32_t *word, size_t bits)
{
    word[WORDS(bits) - 1] &= ~0u >> (32 * WORDS(bits) - bits);
    return differs(word, WORDS(bits), 0);
}

/* Draws numbers of these lengths, one after the other in whole words. A source that repeats a byte
 * or a word is stuck, and so is one that leaves a number zero. */
static zecc_status draw(const zecc_device *dev, uint32_t *words, const size_t *bits, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += WORDS(bits[i]);
    memset(words, 0, 4 * total);
    if (dev->random(dev->random_context, (unsigned char *)words, 4 * total) != 0)
        return ZECC_ERR_ENTROPY;

    uint32_t works = differs(words, total, words[0]);
    for (size_t i = 0; i < count; words += WORDS(bits[i]), i++)
        works &= cut(words, bits[i]);
    ZECC_DECLASSIFY(&works, sizeof works, "the status tells whether the source is stuck");
    return works ? ZECC_OK : ZECC_ERR_ENTROPY;
}

/* sum = k + r * n, where k is no longer than n. */
static void multiply_add(uint32_t *sum, const uint32_t *k, const uint32_t *r, size_t r_words,
                         const uint32_t *n, size_t n_words)
{
    memcpy(sum, k, 4 * n_words);
    for (size_t i = 0; i < r_words; i++, sum++) {
        const uint32_t factor = r[i];
        uint32_t carry = 0;
        for (size_t j = 0; j < n_words; j++) {
            const uint64_t word = (uint64_t)factor * n[j] + sum[j] + carry;
            sum[j] = (uint32_t)word;
            carry = (uint32_t)(word >> 32);
        }
        sum[n_words] = carry;
    }
}

#if ZECC_SCALAR_CHECK_TAIL != (1 << 7 | 1 << 6 | 1 << 2 | 1)
#error "checksum() spells out another polynomial"
#endif

/* Horner's rule, a word at a time: t^32 is the tail, and what overflows is folded in first. K xor
 * 2K is K times 1 + t. */
static uint32_t checksum(const uint32_t *word, size_t count)
{
    uint32_t sum = 0;
    while (count-- > 0) {
        sum ^= sum >> 25 ^ sum >> 26 ^ sum >> 30;
        sum ^= sum << 7 ^ sum << 6 ^ sum << 2 ^ word[count];
    }
    return sum ^ sum << 1 ^ (zecc_opaque(0u - (sum >> 31)) & ZECC_SCALAR_CHECK_TAIL);
}

/* Big-endian, and faster than zecc_int_write. */
static void write_words(uint8_t *bytes, size_t length, const uint32_t *word)
{
    for (; length >= 4; length -= 4) {
        const uint32_t value = *word++;
        uint8_t *to = bytes + length - 4;
        to[0] = (uint8_t)(value >> 24);
        to[1] = (uint8_t)(value >> 16);
        to[2] = (uint8_t)(value >> 8);
        to[3] = (uint8_t)value;
    }
    for (size_t i = 0; i < length; i++)
        bytes[length - 1 - i] = (uint8_t)(*word >> 8 * i);
}

zecc_status zecc_blind(const zecc_device *dev, zecc_blinded *blinded, zecc_int *spare,
                       const zecc_curve *curve, const zecc_blinding *blinding, const zecc_int *k,
                       zecc_integer order)
{
    const size_t spare_words = WORDS(curve->order_bits + 2);
    const size_t bits[] = {blinding->random_bits, curve->field_bits - 1, 32 * spare_words};
    const size_t r_words = WORDS(bits[0]), mask_words = WORDS(bits[1]);
    struct {
        uint32_t random[3 * ZECC_SLOT_WORDS];
        uint32_t scalar[ZECC_MAX_BLINDED_WORDS + 1]; /* r and N may each end in part of a word */
    } secret;
    uint32_t *const mask = secret.random + r_words;

    const zecc_status status = draw(dev, secret.random, bits, spare ? 3 : 2);
    if (status == ZECC_OK) {
        const size_t words = WORDS(blinding->bits);
        zecc_int n;
        zecc_int_read(&n, order.data, order.length);
        multiply_add(secret.scalar, k->word, secret.random, r_words, n.word,
                     WORDS(8 * order.length));
        blinded->scalar_len = 4 * words;
        write_words(blinded->scalar, 4 * words, secret.scalar);
        secret.scalar[0] = checksum(secret.scalar, words);
        write_words(blinded->check, 4, secret.scalar);

        if (spare) {
            *spare = (zecc_int){{0}};
            memcpy(spare->word, mask + mask_words, 4 * spare_words);
        }
        mask[mask_words] = 0; /* the field may be a word longer than the mask */
        write_words(blinded->mask, curve->field_bytes, mask);
    }
    zecc_wipe(&secret, sizeof secret);
    return status;
}
