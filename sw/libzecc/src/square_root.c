/* Tonelli and Shanks's square root, for public points. */
#include "modular.h"

static void read_constant(zecc_int *x, const zecc_curve *curve, uint32_t slot)
{
    zecc_int_read(x, zecc_curve_constant(curve, slot, curve->field_bytes), curve->field_bytes);
}

/* The k for which x has order 2^k. If there is none up to `limit`, returns limit + 1. */
static size_t order_var(const zecc_modulus *m, zecc_int x, size_t limit)
{
    size_t k = 0;
    for (; k <= limit && !zecc_int_equal(&x, &m->one); k++)
        zecc_mod_mul(m, &x, &x, &x);
    return k;
}

/* Returns whether x has a root other than zero. */
static int square_root_var(const zecc_modulus *m, zecc_int *root, const zecc_int *x)
{
    zecc_int odd, generator, error;
    zecc_int_sub(&odd, &m->value, &(zecc_int){{1}});
    size_t twos = zecc_int_strip_twos_var(&odd);

    /* Every second number has no root, and its power generates the group of order 2^twos. */
    uint32_t trial = 2;
    do {
        zecc_mod_small(m, &generator, trial++);
        zecc_mod_pow_var(m, &generator, &generator, &odd);
    } while (order_var(m, generator, twos) != twos);

    /* root^2 = x * error, and each round makes the order of the error smaller. */
    zecc_mod_pow_var(m, &error, x, &odd);
    zecc_int_halve(&odd);
    zecc_mod_pow_var(m, root, x, &odd);
    zecc_mod_mul(m, root, root, x);
    for (size_t k; (k = order_var(m, error, twos)) != 0;) {
        if (k >= twos)
            return 0;
        for (; twos > k + 1; twos--)
            zecc_mod_mul(m, &generator, &generator, &generator);
        zecc_mod_mul(m, root, root, &generator);
        zecc_mod_mul(m, &generator, &generator, &generator);
        zecc_mod_mul(m, &error, &error, &generator);
        twos = k;
    }
    return 1;
}

zecc_status zecc_find_y_var(uint8_t *y, const zecc_curve *curve, const uint8_t *x, unsigned parity)
{
    zecc_modulus m;
    zecc_int abscissa, cubic, term;

    read_constant(&term, curve, ZECC_SLOT_PRIME_MODULUS);
    zecc_mod_init_var(&m, &term);
    zecc_int_read(&abscissa, x, curve->field_bytes);
    if (!zecc_int_below(&abscissa, &m.value))
        return ZECC_ERR_COORDINATE_RANGE;

    zecc_mod_enter(&m, &abscissa, &abscissa);
    zecc_mod_mul(&m, &cubic, &abscissa, &abscissa);
    read_constant(&term, curve, ZECC_SLOT_PRIME_A);
    zecc_mod_enter(&m, &term, &term);
    zecc_mod_add(&m, &cubic, &cubic, &term);
    zecc_mod_mul(&m, &cubic, &cubic, &abscissa);
    read_constant(&term, curve, ZECC_SLOT_PRIME_B);
    zecc_mod_enter(&m, &term, &term);
    zecc_mod_add(&m, &cubic, &cubic, &term);

    if (!square_root_var(&m, &term, &cubic))
        return ZECC_ERR_NOT_ON_CURVE;
    zecc_mod_leave(&m, &term, &term);
    if ((term.word[0] & 1) != parity)
        zecc_int_sub(&term, &m.value, &term);
    zecc_int_write(y, curve->field_bytes, &term);
    return ZECC_OK;
}
