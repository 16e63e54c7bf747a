/* Hardened mode. */
#include "harness.h"
#include "zecc_expert.h"

#define MAX_SEEN 64
#define BIT(opcode) (1u << ZECC_HW_OPCODE_##opcode)

static const uint8_t message[300] = "Meet at noon.";
static zecc_device plain;
static zecc_private_key key;
static zecc_public_key pub;
static uint8_t output[ZECC_MAX_SIGNATURE_BYTES];
static size_t written;
static uint64_t seed;
static unsigned draws;

/* What has been written to the core. */
static struct {
    uint32_t opcodes;
    uint32_t scalars[MAX_SEEN], masks[MAX_SEEN]; /* the lowest word of each HARDENED_MUL's */
    size_t count;
    unsigned key_words, loads;
    uint32_t damaged_offset; /* one write there has a bit flipped, after `spared` others */
    unsigned spared;
} seen;

static void watch(uint32_t offset, uint32_t *value)
{
    const uint32_t opcode = *value & ZECC_COMMAND_OPCODE_MASK;
    CHECK(seen.count < MAX_SEEN);
    if (offset == ZECC_SLOT_SCALAR)
        seen.scalars[seen.count] = *value;
    if (offset == ZECC_SLOT_MASK)
        seen.masks[seen.count] = *value;
    if (offset == ZECC_REG_COMMAND) {
        seen.opcodes |= 1u << opcode;
        seen.count += opcode == ZECC_HW_OPCODE_HARDENED_MUL;
    }
    seen.loads += offset == ZECC_SLOT_PRIME_MODULUS || offset == ZECC_SLOT_CURVE_ORDER;
    for (size_t i = 0; key.curve && i + 4 <= key.curve->order_bytes; i++) {
        const uint8_t *b = (key.prepared ? key.expanded : key.scalar) + i;
        seen.key_words +=
            *value == ((uint32_t)b[0] << 24 | (uint32_t)(b[1] << 16 | b[2] << 8) | b[3]);
    }
    if (offset == seen.damaged_offset && seen.spared-- == 0) {
        *value ^= 2;
        seen.damaged_offset = 0;
    }
}

static int counted_random(void *context, unsigned char *buffer, size_t length)
{
    draws++;
    return seeded(context, buffer, length);
}

/* Makes a key in plain mode, and hardens `dev`. */
static const zecc_curve *start(const char *name)
{
    const zecc_curve *curve = zecc_curve_find(name);
    wire.watch = NULL;
    CHECK(zecc_open(&plain, wire.real) == ZECC_OK);
    CHECK(zecc_generate_key(&plain, &key, &pub, curve, seeded, &seed) == ZECC_OK);
    zecc_harden(&dev, counted_random, &seed);
    memset(&seen, 0, sizeof seen);
    draws = wire.commands = 0;
    wire.watch = watch;
    return curve;
}

static zecc_status sign(zecc_device *device)
{
    memset(output, 0xaa, sizeof output);
    return zecc_sign(device, output, sizeof output, &written, &key, message, sizeof message, NULL);
}

static zecc_status verify(void)
{
    return zecc_verify(&dev, &pub, output, written, message, sizeof message, NULL);
}

static zecc_status ecdh(zecc_device *device)
{
    memset(output, 0xaa, sizeof output);
    return zecc_ecdh(device, output, sizeof output, &key, &pub);
}

static void check_same(zecc_status (*call)(zecc_device *))
{
    uint8_t expected[sizeof output];
    const zecc_status status = call(&plain);
    memcpy(expected, output, sizeof output);
    CHECK(call(&dev) == status && memcmp(expected, output, sizeof output) == 0);
}

static void check_blinded(size_t count)
{
    CHECK(seen.count == count && draws == count && seen.key_words == 0);
    CHECK(!(seen.opcodes & (BIT(ECDH) | BIT(SIGN) | BIT(COMMIT))));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++)
            CHECK(seen.scalars[i] != seen.scalars[j] && seen.masks[i] != seen.masks[j]);
    }
}

static void check_answers(const char *name, size_t multiplications)
{
    const zecc_curve *curve = start(name);
    zecc_private_key imported;
    zecc_public_key derived;
    CHECK(zecc_private_key_export(output, sizeof output, &key) == ZECC_OK);
    CHECK(zecc_private_key_import(&imported, curve, output, curve->private_bytes) == ZECC_OK);
    CHECK(zecc_derive_public_key(&dev, &derived, &imported) == ZECC_OK);
    CHECK(memcmp(&derived, &pub, sizeof pub) == 0);
    check_same(ecdh);
    check_same(sign);
    check_blinded(multiplications);
}

TEST(answers_are_those_of_plain_mode)
{
    check_answers("K-233", 4);
    check_answers("P-256", 4);
    check_answers("X25519", 2);
    check_answers("Ed25519", 2);
    check_answers("Ed448", 2);
}

TEST(plain_mode_shows_the_key_to_the_watch)
{
    start("B-163");
    CHECK(zecc_open(&plain, &bus) == ZECC_OK && !zecc_is_hardened(&plain));
    CHECK(ecdh(&plain) == ZECC_OK && seen.key_words == 5 && seen.opcodes == BIT(ECDH));
}

TEST(no_two_commands_carry_one_scalar)
{
    start("B-163");
    const uint64_t first = zecc_cycles(&dev);
    CHECK(ecdh(&dev) == ZECC_OK);
    const uint64_t each = zecc_cycles(&dev) - first;
    for (int i = 1; i < 20; i++)
        CHECK(ecdh(&dev) == ZECC_OK);
    CHECK(zecc_cycles(&dev) - first == 20 * each);
    CHECK(sign(&dev) == ZECC_OK && sign(&dev) == ZECC_OK);
    check_blinded(24);
}

static void check_mul(const uint8_t *scalar, size_t length, zecc_public_key point, zecc_status want)
{
    zecc_public_key expected;
    CHECK(zecc_mul(&plain, &expected, scalar, length, &point) == want);
    CHECK(zecc_mul(&dev, &point, scalar, length, &point) == want);
    CHECK(memcmp(&point, &expected, sizeof point) == 0);
}

static void check_edges(const char *name)
{
    const zecc_curve *curve = start(name);
    const size_t length = curve->order_bytes;
    uint8_t k[ZECC_MAX_BYTES + 1] = {0}, *low = k + sizeof k - length;
    zecc_public_key bad = pub;
    bad.y[5] ^= 1;

    check_mul(k, 0, pub, ZECC_ERR_SCALAR_ZERO);
    check_mul(k, sizeof k, bad, ZECC_ERR_SCALAR_ZERO);
    memcpy(low, curve->order, length);
    check_mul(k, sizeof k, pub, ZECC_ERR_SCALAR_RANGE);
    check_mul(low, length, bad, ZECC_ERR_SCALAR_RANGE);
    low[length - 1]--;
    k[1] = 1;
    check_mul(k, sizeof k, pub, ZECC_ERR_SCALAR_RANGE);
    CHECK(wire.commands == 0);

    check_mul(low, length, pub, ZECC_OK);
    check_mul(k + 1, 1, pub, ZECC_OK);
    check_mul(low, length, bad, ZECC_ERR_NOT_ON_CURVE);
    check_mul(low, length, (zecc_public_key){.curve = curve}, ZECC_ERR_POINT_INFINITY);
    check_mul(low, length, (zecc_public_key){.curve = NULL}, ZECC_ERR_ARGUMENT);
}

TEST(edges_and_errors_are_those_of_plain_mode)
{
    check_edges("B-163");
    check_edges("P-256");
    start("X25519");
    check_mul(key.scalar, 32, pub, ZECC_ERR_OPERATION);
}

/* Every call with a secret gives the status, and zeroes its output. None reaches the core. */
static void check_refused(zecc_status want)
{
    const zecc_curve *curve = key.curve;
    zecc_private_key other;
    zecc_public_key point;
    zecc_job job = {ZECC_JOB_SIGN, .key = &key, .output = output, .output_len = sizeof output};
    const unsigned accesses = wire.accesses;

    CHECK(zecc_is_hardened(&dev));
    CHECK(zecc_generate_key(&dev, &other, &point, curve, seeded, &seed) == want);
    CHECK(is_zero(&other, sizeof other) && is_zero(&point, sizeof point));
    CHECK(sign(&dev) == want && is_zero(output, sizeof output) && written == 0);
    CHECK(zecc_batch(&dev, &job, 1, NULL, NULL) == want);
    CHECK(zecc_selftest(&dev, curve) == want);
    if (curve->form != ZECC_FORM_EDWARDS) {
        CHECK(ecdh(&dev) == want && is_zero(output, sizeof output));
        CHECK(zecc_derive_public_key(&dev, &point, &key) == want);
        CHECK(zecc_mul(&dev, &point, key.scalar, 9, &pub) == want);
    }
    if (curve->form == ZECC_FORM_WEIERSTRASS)
        CHECK(zecc_sign_with_nonce(&dev, output, 64, &key, key.scalar, 32, message, 32) == want);
    CHECK(wire.accesses == accesses);
}

/* Says that it has succeeded, but writes only as many bytes as context says. */
static int lazy_random(void *context, unsigned char *buffer, size_t length)
{
    (void)length;
    return seeded(&seed, buffer, *(size_t *)context);
}

static int one_word(void *context, unsigned char *buffer, size_t length)
{
    (void)context;
    for (size_t i = 0; i < length; i++)
        buffer[i] = (unsigned char)"\xde\xad\xbe\xef"[i % 4];
    return 0;
}

static int failing_random(void *context, unsigned char *buffer, size_t length)
{
    return !seeded(context, buffer, length);
}

TEST(it_refuses_without_randomness)
{
    static const char *const names[] = {"B-163", "P-256", "Ed25519"};
    static unsigned char bytes[] = {0, 0xff, 0x5a};
    static size_t lengths[] = {0, 8};
    for (size_t i = 0; i < COUNT(names); i++) {
        start(names[i]);
        CHECK(zecc_harden(&dev, NULL, NULL) == ZECC_ERR_ENTROPY);
        check_refused(ZECC_ERR_ENTROPY);
        CHECK(sign(&plain) == ZECC_OK && verify() == ZECC_OK); /* which has no secret */
        CHECK(zecc_harden(&dev, failing_random, &seed) == ZECC_OK);
        check_refused(ZECC_ERR_ENTROPY);
        CHECK(zecc_harden(&dev, one_word, NULL) == ZECC_OK);
        check_refused(ZECC_ERR_ENTROPY);
        for (size_t j = 0; j < COUNT(bytes); j++) {
            CHECK(zecc_harden(&dev, stuck_random, &bytes[j]) == ZECC_OK);
            check_refused(ZECC_ERR_ENTROPY);
        }
        for (size_t j = 0; j < COUNT(lengths); j++) {
            CHECK(zecc_harden(&dev, lazy_random, &lengths[j]) == ZECC_OK);
            check_refused(ZECC_ERR_ENTROPY);
        }
    }
}

TEST(a_plain_core_refuses_secrets)
{
    const zecc_curve *curve = start("B-163");
    CHECK(zecc_harden(&dev, seeded, &seed) == ZECC_ERR_NOT_HARDENED);
    check_refused(ZECC_ERR_NOT_HARDENED);
    for (zecc_job_kind kind = ZECC_JOB_KEYGEN; kind <= ZECC_JOB_VERIFY; kind++)
        CHECK(zecc_has_operation(&dev, curve, kind) == (kind == ZECC_JOB_VERIFY));
    CHECK(sign(&plain) == ZECC_OK && verify() == ZECC_OK);
    CHECK(zecc_selftest(&dev, zecc_curve_find("P-256")) == ZECC_ERR_CURVE);

    zecc_close(&dev);
    CHECK(!zecc_is_hardened(&dev) && !zecc_is_hardened(NULL));
    CHECK(zecc_harden(&dev, seeded, &seed) == ZECC_ERR_ARGUMENT);
    CHECK(zecc_harden(NULL, seeded, &seed) == ZECC_ERR_ARGUMENT);
    CHECK(zecc_open(&dev, &bus) == ZECC_OK && ecdh(&dev) == ZECC_OK);
}

TEST(a_batch_is_hardened)
{
    const zecc_curve *curve = start("B-163");
    uint8_t outputs[2][sizeof output];
    zecc_private_key made;
    zecc_public_key made_pub;
    zecc_job jobs[] = {
        {ZECC_JOB_KEYGEN, .curve = curve, .new_key = &made, .new_pub = &made_pub},
        {ZECC_JOB_ECDH, .key = &key, .pub = &pub, .output = outputs[0], .output_len = 21},
        {ZECC_JOB_SIGN, .key = &key, .message = message, .message_len = sizeof message,
         .output = outputs[1], .output_len = sizeof output},
    };
    CHECK(zecc_batch(&dev, jobs, COUNT(jobs), seeded, &seed) == ZECC_OK);
    check_blinded(4);
    CHECK(ecdh(&plain) == ZECC_OK && memcmp(output, outputs[0], 21) == 0);
    CHECK(sign(&plain) == ZECC_OK && memcmp(output, outputs[1], written) == 0);
}

static zecc_status sign_with_nonce(zecc_device *device)
{
    memset(output, 0, sizeof output);
    const zecc_status status =
        zecc_sign_with_nonce(device, output, 64, &key, message, 32, message, 32);
    CHECK(status == ZECC_OK);
    return status;
}

TEST(the_other_calls_are_hardened)
{
    start("P-256");
    check_same(sign_with_nonce);
    check_blinded(2);
    CHECK(zecc_selftest(&dev, zecc_curve_find("B-163")) == ZECC_OK);
    check_blinded(7);
    for (size_t i = 0; zecc_curve_at(i); i++) {
        for (zecc_job_kind kind = ZECC_JOB_KEYGEN; kind <= ZECC_JOB_VERIFY; kind++)
            CHECK(zecc_has_operation(&dev, zecc_curve_at(i), kind) ==
                  zecc_has_operation(&plain, zecc_curve_at(i), kind));
    }
}

static void check_caught(zecc_status (*call)(zecc_device *))
{
    CHECK(call(&dev) == ZECC_ERR_RESULT_CHECK && is_zero(output, sizeof output));
    CHECK(seen.damaged_offset == 0);
    wire.forged_bits = 0;
}

TEST(a_changed_result_is_withheld)
{
    static const uint32_t slots[] = {ZECC_SLOT_RESULT_X, ZECC_SLOT_RESULT_SUM, ZECC_SLOT_RESULT_Y};
    start("B-163");
    for (uint32_t i = 0; i < 3 * 6; i++) {
        wire.forged_offset = slots[i % 3] + i / 3 * 4;
        wire.forged_bits = 1u << (i < 15 ? 2 * i : 2);
        check_caught(ecdh);
    }
    static const char *const names[] = {"P-256", "X25519", "Ed25519"};
    for (uint32_t i = 0; i < COUNT(names); i++) {
        start(names[i]);
        wire.forged_offset = slots[i] + 28;
        wire.forged_bits = 1u << 31;
        check_caught(i < 2 ? ecdh : sign);
    }
}

/* Replaces the whole result, with a sum that fits. */
static uint8_t forged[3][ZECC_MAX_BYTES];
static void forge_result(uint32_t offset, uint32_t *value)
{
    const size_t length = key.curve->field_bytes, stride = ZECC_SLOT_RESULT_Y - ZECC_SLOT_RESULT_X;
    const size_t slot = (offset - ZECC_SLOT_RESULT_X) / stride, first = offset % stride;
    for (size_t i = first + 4; slot < COUNT(forged) && i-- > first;)
        *value = *value << 8 | (i < length ? forged[slot][length - 1 - i] : 0);
}

/* On X25519, y stands for A - 1. */
static void forge(const uint8_t *x, const uint8_t *y, const uint8_t *point_x)
{
    const size_t length = key.curve->field_bytes;
    memcpy(forged[0], x, length);
    memcpy(forged[1], y, length);
    for (size_t i = length, carry = 1; i-- > 0; carry >>= 8) {
        carry = key.curve->form == ZECC_FORM_BINARY ? carry ^ x[i] ^ y[i] ^ point_x[i]
                                                    : carry + x[i] + y[i] + point_x[i];
        forged[2][i] = (uint8_t)carry;
    }
    wire.tamper = forge_result;
}

TEST(a_degenerate_result_is_withheld)
{
    static const char *const names[] = {"B-163", "P-256"};
    static const uint8_t zeros[ZECC_MAX_BYTES], other[ZECC_MAX_BYTES] = {0, 7};
    static const uint8_t a_less_one[32] = {[29] = 0x07, 0x6d, 0x05};
    for (size_t i = 0; i < COUNT(names); i++) {
        wire.tamper = NULL;
        const size_t length = start(names[i])->order_bytes;
        uint8_t last[ZECC_MAX_BYTES];
        zecc_public_key product;
        memcpy(last, key.curve->order, length);
        last[length - 1]--;

        forge(other, other, pub.x); /* only the core could tell that this one is wrong */
        CHECK(ecdh(&dev) == ZECC_OK && output[1] == 7);
        CHECK(zecc_mul(&dev, &product, last, length, &pub) == ZECC_ERR_RESULT_CHECK);
        forge(zeros, zeros, pub.x);
        check_caught(ecdh);
        forge(pub.x, pub.y, pub.x);
        check_caught(ecdh);
        CHECK(zecc_mul(&dev, &product, last, length, &pub) == ZECC_ERR_RESULT_CHECK);
        forge(pub.x, other, pub.x);
        check_caught(ecdh);
        CHECK(zecc_mul(&dev, &product, (const uint8_t[]){1}, 1, &pub) == ZECC_ERR_RESULT_CHECK);
    }
    wire.tamper = NULL;
    start("X25519");
    forge(other, a_less_one, pub.x);
    CHECK(ecdh(&dev) == ZECC_OK && output[30] == 7);
    forge(zeros, a_less_one, pub.x);
    check_caught(ecdh);
}

/* Every A and u make a valid X25519, so only the library's sum can show that one has changed. */
TEST(the_next_call_works_after_a_constant_changes)
{
    start("X25519");
    CHECK(zecc_core_reclaim(&dev.core) == ZECC_OK);
    CHECK(bus.write(bus.context, ZECC_REG_PRIME_LOADED, 0) == ZECC_OK);
    seen.damaged_offset = ZECC_SLOT_PRIME_A + 4;
    check_caught(ecdh);
    CHECK(seen.loads == 1 && ecdh(&dev) == ZECC_OK && seen.loads == 2);
    check_same(ecdh);
    seen.damaged_offset = ZECC_SLOT_POINT_X;
    seen.spared = 0;
    check_caught(ecdh);
}

TEST(a_refused_generator_is_a_fault)
{
    zecc_public_key point;
    start("B-163");
    seen.damaged_offset = ZECC_SLOT_POINT_Y;
    CHECK(zecc_derive_public_key(&dev, &point, &key) == ZECC_ERR_RESULT_CHECK);
}

/* Changes x and the sum together, in the first command, so that they still fit. */
static void forge_r(uint32_t offset, uint32_t *value)
{
    static uint32_t change;
    if (wire.commands == 1 && offset == ZECC_SLOT_RESULT_X) {
        change = *value & 1 ? ~0u : 1;
        *value += change;
    }
    if (wire.commands == 1 && offset == ZECC_SLOT_RESULT_SUM)
        *value = key.curve->form == ZECC_FORM_BINARY ? *value ^ 1 : *value + change;
}

TEST(a_faulty_signature_is_withheld)
{
    static const char *const names[] = {"B-163", "P-256", "Ed25519"};
    for (size_t i = 0; i < COUNT(names); i++) {
        start(names[i]);
        wire.tamper = forge_r;
        check_caught(sign);
        CHECK(written == 0 && seen.opcodes & (BIT(ADD) | BIT(VERIFY)));
    }
    key.public_key[3] ^= 1; /* two signatures under different public keys give the key away */
    check_caught(sign);
}

static uint8_t result[3][56]; /* x, y and the sum */
static void record_result(uint32_t offset, uint32_t *value)
{
    const size_t stride = ZECC_SLOT_RESULT_Y - ZECC_SLOT_RESULT_X;
    const size_t slot = (offset - ZECC_SLOT_RESULT_X) / stride, first = offset % stride;
    for (size_t i = 0; slot < COUNT(result) && i < 4; i++)
        result[slot][sizeof *result - 1 - first - i] = (uint8_t)(*value >> 8 * i);
}

static void subtract(uint8_t *difference, const uint8_t *a, const uint8_t *b)
{
    for (unsigned i = sizeof *result, borrow = 0; i-- > 0;) {
        const unsigned byte = (unsigned)a[i] - b[i] - borrow;
        difference[i] = (uint8_t)byte;
        borrow = byte >> 31;
    }
}

/* (-x, -y) is R plus the point of order 2. Verifiers take that signature on Ed448, but beside the
 * right one it gives the key away. */
TEST(an_r_that_is_off_by_a_small_order_is_withheld)
{
    start("Ed448");
    wire.tamper = record_result;
    CHECK(sign(&dev) == ZECC_OK);

    uint8_t p[56], *x = result[0], *y = result[1], *gx = result[2];
    memset(p, 0xff, sizeof p);
    p[27]--;
    subtract(gx, gx, x);
    subtract(gx, gx, y);
    subtract(gx, gx, (const uint8_t[56]){[55] = 1});
    subtract(x, p, x);
    subtract(y, p, y);
    forge(x, y, gx);
    seen.opcodes = 0;
    check_caught(sign);
    CHECK(seen.opcodes & BIT(VERIFY));
}

static unsigned forged_command;
static void forge_verdict(uint32_t offset, uint32_t *value)
{
    if (offset == ZECC_REG_STATUS && wire.commands == forged_command &&
        *value & ZECC_STATUS_DONE_MASK)
        *value ^= ZECC_HW_ERROR_BAD_SIGNATURE << ZECC_STATUS_ERROR_SHIFT;
}

TEST(a_verdict_needs_two_runs)
{
    start("Ed25519");
    CHECK(sign(&plain) == ZECC_OK);
    wire.tamper = forge_verdict;
    for (int valid = 1; valid >= 0; valid--, output[40] ^= 1) {
        for (forged_command = 0; forged_command < 3; forged_command++) {
            wire.commands = 0;
            const zecc_status honest = valid ? ZECC_OK : ZECC_ERR_SIGNATURE;
            CHECK(verify() == (forged_command ? ZECC_ERR_RESULT_CHECK : honest));
        }
    }
}

int main(int argc, char **argv)
{
    plug_in();
    return run_test(argc, argv);
}
