#include "hardened.h"

#include <string.h>

#define HARDENED_MUL (1u << ZECC_HW_OPCODE_HARDENED_MUL)
#define LOW_SCALAR_BYTES (4 * ZECC_LOW_SCALAR_WORDS)

/* Stands in for a missing source, so that the device stays hardened. */
static int no_random(void *context, unsigned char *buffer, size_t length)
{
    (void)context, (void)buffer, (void)length;
    return -1;
}

zecc_status zecc_harden(zecc_device *dev, zecc_random_fn random, void *random_context)
{
    if (!zecc_is_open(dev))
        return ZECC_ERR_ARGUMENT;
    dev->random = random ? random : no_random;
    dev->random_context = random_context;

    uint32_t opcodes = 0;
    for (uint32_t i = 0; i < dev->core.info.engine_count; i++)
        opcodes |= dev->core.info.engines[i].opcodes;
    if (!(opcodes & HARDENED_MUL))
        return ZECC_ERR_NOT_HARDENED;
    return random ? ZECC_OK : ZECC_ERR_ENTROPY;
}

int zecc_is_hardened(const zecc_device *dev)
{
    return zecc_hardens(dev);
}

static zecc_status find_blinding(zecc_blinding *blinding, const zecc_device *dev,
                                 const zecc_curve *curve)
{
    const zecc_status status = zecc_check_opcodes(dev, curve, HARDENED_MUL);
    if (status != ZECC_OK)
        return status == ZECC_ERR_OPERATION ? ZECC_ERR_NOT_HARDENED : status;
    return zecc_find_blinding(blinding, curve);
}

zecc_status zecc_check_hardened(const zecc_device *dev, const zecc_curve *curve)
{
    zecc_blinding blinding;
    return find_blinding(&blinding, dev, curve);
}

/* The driver takes the curve's tag back after any command that fails, as this one must: its scalar
 * is zero. Unlike a write to the tag, a command passes through every port. */
zecc_status zecc_report_fault(zecc_device *dev, const zecc_curve *curve)
{
    zecc_run_slots(dev, ZECC_HW_OPCODE_MUL, curve, NULL, 0, NULL, 0, NULL);
    return ZECC_ERR_RESULT_CHECK;
}

zecc_status zecc_own_verdict(zecc_device *dev, const zecc_curve *curve, zecc_status verdict)
{
    if (verdict == ZECC_OK || verdict >= ZECC_ERR_FIRST_FAULT)
        return verdict;
    return zecc_report_fault(dev, curve);
}

/* One command. */
typedef struct multiplication {
    const zecc_curve *curve;
    zecc_blinding blinding;
    const uint8_t *point_x, *point_y; /* a Montgomery curve has no y */
    uint8_t u[ZECC_MAX_EDWARDS_BYTES];
    zecc_blinded blinded;
    uint8_t results[3 * ZECC_MAX_BYTES]; /* secret: x, y and the sum, with no gaps */
} multiplication;

/* Returns N, a multiple of the point's order. The core refuses a point for which it is not. */
static zecc_integer choose_point(multiplication *m, const zecc_operands *operands)
{
    const zecc_curve *curve = m->curve;
    const size_t length = curve->field_bytes;
    if (curve->form == ZECC_FORM_MONTGOMERY) {
        memcpy(m->u,
               operands->x ? operands->x : zecc_curve_constant(curve, ZECC_SLOT_PRIME_GX, length),
               length);
        m->u[0] &= (uint8_t)(0xff >> (8 * length - curve->field_bits));
        m->point_x = m->u;
        m->point_y = NULL;
        if (!operands->x || !zecc_is_on_twist_var(curve, m->u))
            return m->blinding.points;
        m->blinding.lead = m->blinding.twist_lead;
        return m->blinding.twist_points;
    }
    if (curve->form == ZECC_FORM_EDWARDS) {
        m->point_x = m->blinding.gx;
        m->point_y = m->blinding.gy;
    } else {
        m->point_x = operands->x ? operands->x : curve->generator + 1;
        m->point_y = operands->x ? operands->y : curve->generator + 1 + length;
    }
    return (zecc_integer){curve->order, curve->order_bytes};
}

static zecc_status run(zecc_device *dev, multiplication *m, const zecc_task *overlap)
{
    const zecc_blinded *blinded = &m->blinded;
    const size_t length = m->curve->field_bytes, y_length = m->point_y ? length : 0;
    const size_t high =
        blinded->scalar_len > LOW_SCALAR_BYTES ? blinded->scalar_len - LOW_SCALAR_BYTES : 0;
    const uint8_t bits[] = {0, 0, (uint8_t)(m->blinding.bits >> 8), (uint8_t)m->blinding.bits};
    const zecc_input inputs[] = {
        {ZECC_REG_BLINDED, bits, sizeof bits},
        {ZECC_SLOT_POINT_X, m->point_x, length},
        {ZECC_SLOT_POINT_Y, m->point_y, y_length},
        {ZECC_SLOT_MASK, blinded->mask, blinded->mask_len},
        {ZECC_SLOT_SCALAR, blinded->scalar + high, blinded->scalar_len - high},
        {ZECC_SLOT_SCALAR_HIGH, blinded->scalar, high},
        {ZECC_SLOT_SCALAR_CHECK, blinded->check, 4},
        {ZECC_SLOT_SECOND_X, m->blinding.u, length},
        {ZECC_SLOT_SECOND_Y, m->blinding.c, length},
    };
    const zecc_output outputs[] = {
        {ZECC_SLOT_RESULT_X, m->results, length},
        {ZECC_SLOT_RESULT_Y, m->results + length, y_length},
        {ZECC_SLOT_RESULT_SUM, m->results + 2 * length, length},
    };
    return zecc_run_slots(dev, ZECC_HW_OPCODE_HARDENED_MUL, m->curve, outputs, COUNT(outputs),
                          inputs, COUNT(inputs) - (m->blinding.u ? 0 : 2), overlap);
}

/* The four bytes before `end`, or as many as there are. */
static inline uint32_t word_before(const uint8_t *bytes, size_t end)
{
    if (end >= 4)
        return zecc_read_word(bytes + end - 4);
    return zecc_read_word(bytes) >> (32 - 8 * end);
}

/* Each is zero if the two are equal. */
typedef struct comparison {
    uint32_t sum;  /* with what it should be */
    uint32_t x, y; /* with the point's */
    uint32_t zero; /* the result, with all zeros */
} comparison;

static inline comparison compare(const multiplication *m)
{
    const size_t length = m->curve->field_bytes;
    const int binary = m->curve->form == ZECC_FORM_BINARY;
    const uint8_t *x = m->results, *y = x + length, *sum = y + length;
    const uint8_t *point_y = m->point_y;
    if (!point_y)
        y = point_y = zecc_curve_constant(m->curve, ZECC_SLOT_PRIME_A, length);

    comparison differs = {0, 0, 0, 0};
    uint32_t carry = m->point_y ? 1 : 0, any_y = 0;
    for (size_t end = length;; end -= 4) {
        const uint32_t a = word_before(x, end), b = word_before(y, end);
        const uint32_t c = word_before(m->point_x, end);
        const uint64_t total = binary ? a ^ b ^ c ^ carry : (uint64_t)a + b + c + carry;
        const uint32_t difference = (uint32_t)total ^ word_before(sum, end);
        carry = (uint32_t)(total >> 32);
        differs.x |= a ^ c;
        differs.y |= b ^ word_before(point_y, end);
        differs.zero |= a;
        any_y |= b;
        if (end <= 4) {
            differs.sum |= difference << (32 - 8 * end);
            differs.zero |= m->point_y ? any_y : 0;
            return differs;
        }
        differs.sum |= difference;
    }
}

/* The core's own checks come down to 0 = 0 for two results that a fault can bring about. All zeros
 * is never right. The point or its negative is right only for a scalar of 1 or n - 1. */
static int result_is_right(const multiplication *m)
{
    const comparison differs = compare(m);
    uint32_t wrong = differs.sum | (zecc_is_nonzero(differs.zero) ^ 1);
    if (!zecc_has_string_keys(m->curve)) {
        const uint32_t not_first = zecc_is_nonzero(m->blinded.unlike_first);
        wrong |= zecc_is_nonzero(differs.x) ^ (not_first & zecc_is_nonzero(m->blinded.unlike_last));
        wrong |= zecc_is_nonzero(differs.x | differs.y) ^ not_first;
    }
    int right = wrong == 0;
    ZECC_DECLASSIFY(&right, sizeof right, "the status tells whether a fault was found");
    return right;
}

/* The core takes a double of infinity for a fault, but a peer may send the point with that double.
 * Its u is zero, which may be written as p too. */
static int has_order_two_var(const multiplication *m)
{
    if (m->curve->form != ZECC_FORM_MONTGOMERY)
        return 0;
    size_t length = m->curve->field_bytes;
    const uint8_t *u = m->u, *p = zecc_curve_constant(m->curve, ZECC_SLOT_PRIME_MODULUS, length);
    return memcmp(u, p, length) == 0 || zecc_shorten(&u, &length, 0);
}

static int refuses_point(zecc_status status)
{
    return status >= ZECC_ERR_COORDINATE_RANGE && status <= ZECC_ERR_SMALL_ORDER;
}

zecc_status zecc_hardened_mul(zecc_device *dev, const zecc_curve *curve,
                              const zecc_operands *operands, zecc_int *spare)
{
    const size_t length = curve->field_bytes;
    multiplication m;
    m.curve = curve;
    zecc_status status = find_blinding(&m.blinding, dev, curve);
    if (status != ZECC_OK)
        return status;
    const zecc_integer scalar = {operands->scalar, operands->scalar_len};
    status =
        zecc_blind(dev, &m.blinded, spare, curve, &m.blinding, scalar, choose_point(&m, operands));
    if (status == ZECC_OK)
        status = has_order_two_var(&m) ? ZECC_ERR_SMALL_ORDER : run(dev, &m, operands->overlap);

    /* Only a faulty core refuses the generator. */
    if (!operands->x && refuses_point(status))
        status = ZECC_ERR_RESULT_CHECK;
    if (status == ZECC_OK && !result_is_right(&m))
        status = zecc_report_fault(dev, curve);
    if (status == ZECC_OK) {
        memcpy(operands->result_x, m.results, length);
        if (operands->result_y && m.point_y)
            memcpy(operands->result_y, m.results + length, length);
    }
    zecc_wipe_blinded(&m.blinded);
    zecc_wipe(m.results, 3 * length);
    return status;
}
