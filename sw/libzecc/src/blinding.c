#include "blinding.h"

#include <string.h>

#include "blindings.inc"

#define WORDS(bits) (((bits) + 31) / 32)

/* Linux makes 32 random bytes in half the time of 33. */
#define CHEAP_DRAW_WORDS 8
#define MIN_MASK_WORDS 3

static uint32_t order_bit(const zecc_curve *curve, size_t i)
{
    return (uint32_t)curve->order[curve->order_bytes - 1 - i / 8] >> i % 8 & 1;
}

/* 2 if n is below 101010... in binary, so that 3n is only one bit longer. */
static uint32_t lead_var(const zecc_curve *curve)
{
    for (size_t i = curve->order_bits; i-- > 0;) {
        if (order_bit(curve, i) != (curve->order_bits - i) % 2)
            return 2 + order_bit(curve, i);
    }
    return 2;
}

static uint32_t longest_run_var(const zecc_curve *curve)
{
    uint32_t longest = 0, run = 0, last = 0;
    for (size_t i = 0; i < curve->order_bits; i++) {
        const uint32_t bit = order_bit(curve, i);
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
    *blinding = (zecc_blinding){.random_bits = bits, .lead = lead_var(curve)};
    blinding->bits = bits + (uint32_t)curve->order_bits + blinding->lead - 1;
    return blinding->bits <= ZECC_BLINDED_BITS_MASK ? ZECC_OK : ZECC_ERR_NOT_HARDENED;
}

/* Lowest word first. The integer fits. */
static void read_words(uint32_t *word, size_t count, zecc_integer from)
{
    uint32_t *const end = word + count, top = 0;
    for (; from.length >= 4; from.length -= 4)
        *word++ = zecc_read_word(from.data + from.length - 4);
    for (size_t i = 0; i < from.length; i++)
        top = top << 8 | from.data[i];
    for (; word < end; top = 0)
        *word++ = top;
}

static zecc_status check_range(zecc_blinded *blinded, const uint32_t *k, const uint32_t *n,
                               size_t words)
{
    uint32_t borrow = (uint32_t)(((uint64_t)k[0] - n[0]) >> 63), high = 0, unlike_n = 0;
    for (size_t i = 1; i < words; i++) {
        borrow = (uint32_t)(((uint64_t)k[i] - n[i] - borrow) >> 63);
        high |= k[i];
        unlike_n |= k[i] ^ n[i];
    }
    blinded->unlike_first = high | (k[0] ^ 1);
    blinded->unlike_last = unlike_n | (k[0] ^ (n[0] - 1)); /* n is odd */
    return zecc_scalar_verdict(high | k[0], borrow);
}

static void clamp(uint32_t *k, size_t bits, uint32_t cofactor)
{
    const uint32_t top = (uint32_t)1 << (bits - 1) % 32;
    k[0] &= 0u - cofactor;
    k[WORDS(bits) - 1] = (k[WORDS(bits) - 1] & (top - 1)) | top;
}

/* The bits that count in the top word of a number. */
static uint32_t top_bits(size_t bits)
{
    return ~0u >> (32 * WORDS(bits) - bits);
}

/* Nonzero unless every word equals `value`. */
static uint32_t differences(const uint32_t *word, size_t count, uint32_t value)
{
    uint32_t any = 0;
    while (count-- > 0)
        any |= *word++ ^ value;
    return any;
}

/* A call on a small binary curve is so short that the draw counts, so there the mask is cut. */
static size_t find_mask_bits(const zecc_curve *curve, size_t r_words)
{
    if (curve->form == ZECC_FORM_BINARY && r_words + MIN_MASK_WORDS <= CHEAP_DRAW_WORDS)
        return 32 * (CHEAP_DRAW_WORDS - r_words);
    return curve->field_bits - 1;
}

/* Draws r as words, lowest first; the mask as big-endian bytes; and the spare words. A source that
 * repeats a byte or a word is stuck, and so is one that leaves any of the three zero. */
static zecc_status draw(const zecc_device *dev, uint32_t *r, size_t r_bits, size_t mask_bits,
                        size_t spare_words)
{
    const size_t r_words = WORDS(r_bits), mask_words = WORDS(mask_bits);
    const size_t total = r_words + mask_words + spare_words;
    uint32_t *const mask = r + r_words;
    memset(r, 0, 4 * total);
    if (dev->random(dev->random_context, (unsigned char *)r, 4 * total) != 0)
        return ZECC_ERR_ENTROPY;

    uint32_t works = zecc_is_nonzero(differences(r, total, r[0]));
    r[r_words - 1] &= top_bits(r_bits);
    zecc_write_word((uint8_t *)mask, mask[0] & top_bits(mask_bits));
    works &= zecc_is_nonzero(differences(r, r_words, 0)) &
             zecc_is_nonzero(differences(mask, mask_words, 0));
    if (spare_words)
        works &= zecc_is_nonzero(differences(mask + mask_words, spare_words, 0));
    ZECC_DECLASSIFY(&works, sizeof works, "the status tells whether the source is stuck");
    return works ? ZECC_OK : ZECC_ERR_ENTROPY;
}

static void put_bit(uint32_t *word, size_t i, uint32_t bit)
{
    word[i / 32] = (word[i / 32] & ~((uint32_t)1 << i % 32)) | bit << i % 32;
}

/* Adds r * n to a sum that has n's words, and gains r's. */
static void multiply_add(uint32_t *sum, const uint32_t *r, size_t r_words, const uint32_t *n,
                         size_t n_words)
{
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
#error "write_with_check spells out another polynomial"
#endif

/* Writes K big-endian, and then its checksum. That takes Horner's rule a word at a time: t^32 is
 * the tail, and what would overflow is folded in first. K xor 2K is K times 1 + t. */
static void write_with_check(uint8_t *bytes, const uint32_t *k, size_t words)
{
    uint32_t sum = 0;
    for (; words > 0; bytes += 4) {
        const uint32_t word = k[--words];
        zecc_write_word(bytes, word);
        sum ^= sum >> 25 ^ sum >> 26 ^ sum >> 30;
        sum ^= sum << 7 ^ sum << 6 ^ sum << 2 ^ word;
    }
    zecc_write_word(bytes,
                    sum ^ sum << 1 ^ (zecc_opaque(0u - (sum >> 31)) & ZECC_SCALAR_CHECK_TAIL));
}

zecc_status zecc_blind(const zecc_device *dev, zecc_blinded *blinded, zecc_int *spare,
                       const zecc_curve *curve, const zecc_blinding *blinding, zecc_integer scalar,
                       zecc_integer order)
{
    const size_t r_bits = blinding->random_bits + (blinding->lead < 4 ? 2 : 3);
    const size_t n_words = WORDS(8 * order.length), r_words = WORDS(r_bits);
    const size_t mask_bits = find_mask_bits(curve, r_words);
    const size_t words = WORDS(blinding->bits), mask_words = WORDS(mask_bits);
    const size_t spare_words = spare ? WORDS(curve->order_bits + 2) : 0;
    uint32_t *const k = blinded->room, *const r = k + n_words + r_words, *const mask = r + r_words;
    uint32_t *const written = mask + mask_words + spare_words;
    uint32_t n[ZECC_SLOT_WORDS];
    blinded->used_words = (size_t)(written + words + 1 - blinded->room);

    if (scalar.length > order.length && !zecc_shorten(&scalar.data, &scalar.length, order.length))
        return ZECC_ERR_SCALAR_RANGE;
    read_words(n, n_words, order);
    read_words(k, n_words, scalar);
    zecc_status status = ZECC_OK;
    if (curve->form == ZECC_FORM_MONTGOMERY)
        clamp(k, curve->field_bits, blinding->cofactor);
    else if (curve->form != ZECC_FORM_EDWARDS)
        status = check_range(blinded, k, n, n_words);
    if (status == ZECC_OK)
        status = draw(dev, r, r_bits, mask_bits, spare_words);
    if (status != ZECC_OK)
        return status;

    for (size_t i = blinding->random_bits; i < r_bits; i++)
        put_bit(r, i, blinding->lead >> (i - blinding->random_bits) & 1);
    multiply_add(k, r, r_words, n, n_words);
    write_with_check((uint8_t *)written, k, words);
    blinded->scalar = (uint8_t *)written;
    blinded->scalar_len = 4 * words;
    blinded->check = (uint8_t *)(written + words);
    blinded->mask = (uint8_t *)mask;
    blinded->mask_len = 4 * mask_words;
    if (spare) {
        *spare = (zecc_int){{0}};
        memcpy(spare->word, mask + mask_words, 4 * spare_words);
    }
    return ZECC_OK;
}
