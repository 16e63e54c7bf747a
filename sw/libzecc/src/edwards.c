/* The points of small order on Ed25519 and Ed448. Everything here is public. */
#include "edwards.h"

#include "modular.h"

static const zecc_int one = {{1}};

/* The four points of order 8 on Ed25519 have this y, or its negative. Ed448 has none. */
static const zecc_int y_of_order_8 = {{0x8f95e826, 0xb027b2c2, 0x89f4c345, 0xf098eff2, 0x05acdfd5,
                                       0x3933c6d3, 0x880238b1, 0x05fc536d}};

/* From an encoding that has been reversed into an integer, as a key holds it. */
static void read_y(zecc_int *y, const zecc_curve *curve, const uint8_t *integer)
{
    const size_t sign_bit = 8 * curve->private_bytes - 1;
    zecc_int_read(y, integer, curve->private_bytes);
    y->word[sign_bit / 32] &= ~((uint32_t)1 << sign_bit % 32);
}

/* Returns the sign of x. */
static unsigned decode_y(zecc_int *y, const zecc_curve *curve, const uint8_t *point)
{
    uint8_t integer[ZECC_MAX_EDWARDS_BYTES];
    zecc_reverse(integer, point, curve->private_bytes);
    read_y(y, curve, integer);
    return integer[0] >> 7;
}

static void negate(zecc_int *x, const zecc_int *p)
{
    zecc_int_sub(x, p, x);
    zecc_int_reduce_once(x, p);
}

static int is_plus_or_minus(const zecc_int *y, const zecc_int *value, const zecc_int *p)
{
    zecc_int negative;
    zecc_int_sub(&negative, p, value);
    return zecc_int_equal(y, value) || zecc_int_equal(y, &negative);
}

/* y decides: 1 and -1 are the points of order 1 and 2, and 0 those of order 4. */
int zecc_edwards_has_small_order_var(const zecc_public_key *pub)
{
    /* The second byte from the top already rules out most keys. */
    const uint8_t byte = pub->x[1], of_order_8 = (uint8_t)(y_of_order_8.word[7] >> 16);
    if (byte != 0 && byte != 0xff && byte != of_order_8 && byte != 0xff - of_order_8)
        return 0;

    zecc_int p, y;
    zecc_int_read_constant(&p, pub->curve, ZECC_SLOT_PRIME_MODULUS);
    read_y(&y, pub->curve, pub->x);
    zecc_int_reduce_once(&y, &p);
    return zecc_int_is_zero(&y) || is_plus_or_minus(&y, &one, &p) ||
           (!zecc_is_ed448(pub->curve) && is_plus_or_minus(&y, &y_of_order_8, &p));
}

int zecc_ed448_allows_r_var(const zecc_curve *curve, const uint8_t *r)
{
    zecc_int p, y;
    zecc_int_read_constant(&p, curve, ZECC_SLOT_PRIME_MODULUS);
    decode_y(&y, curve, r);
    return zecc_int_below(&y, &p) && !is_plus_or_minus(&y, &one, &p);
}

/* Solves x^2 = (y^2 - 1) / (by^2 - 1). Returns whether there is such an x, other than zero. */
static int find_x_var(zecc_int *x, const zecc_modulus *m, const zecc_curve *curve,
                      const zecc_int *y, unsigned sign)
{
    zecc_int top, bottom, minus_one;
    zecc_int_sub(&minus_one, &m->value, &m->one);
    zecc_mod_enter(m, &top, y);
    zecc_mod_mul(m, &top, &top, &top);
    zecc_int_read_constant(&bottom, curve, ZECC_SLOT_PRIME_B);
    zecc_mod_enter(m, &bottom, &bottom);
    zecc_mod_mul(m, &bottom, &bottom, &top);
    zecc_mod_add(m, &top, &top, &minus_one);
    zecc_mod_add(m, &bottom, &bottom, &minus_one);
    zecc_mod_invert(m, &bottom, &bottom);
    zecc_mod_mul(m, &top, &top, &bottom);
    return zecc_square_root_var(m, x, &top, sign);
}

/* Adding (1, 0), which has order 4, takes (x, y) to (y, -x). */
int zecc_ed448_coset_var(uint8_t others[ZECC_ED448_COFACTOR - 1][ZECC_MAX_EDWARDS_BYTES],
                         const zecc_curve *curve, const uint8_t *r)
{
    zecc_modulus m;
    zecc_int x, y;
    zecc_int_read_constant(&x, curve, ZECC_SLOT_PRIME_MODULUS);
    zecc_mod_init_var(&m, &x);
    const unsigned sign = decode_y(&y, curve, r);
    if (!zecc_ed448_allows_r_var(curve, r) || !find_x_var(&x, &m, curve, &y, sign))
        return 0;

    for (size_t i = 0; i < ZECC_ED448_COFACTOR - 1; i++) {
        const zecc_int next_x = y;
        y = x;
        negate(&y, &m.value);
        x = next_x;
        zecc_int_write(others[i], curve->private_bytes, &y);
        zecc_edwards_encode(others[i], curve, (uint8_t)x.word[0], others[i]);
    }
    return 1;
}
