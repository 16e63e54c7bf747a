/* Prints what each call costs the processor: instructions, and bus accesses. Commands take no
 * time here, so waiting adds to neither. */
#include "guest.h"

static zecc_private_key key;
static zecc_public_key pub;
static uint8_t output[ZECC_MAX_SIGNATURE_BYTES], message[32];
static size_t length;

static zecc_status keygen(const zecc_curve *curve)
{
    return zecc_generate_key(dev, &key, &pub, curve, same_key, NULL);
}

static zecc_status ecdh(const zecc_curve *curve)
{
    return zecc_ecdh(dev, output, curve->field_bytes, &key, &pub);
}

static zecc_status sign(const zecc_curve *curve)
{
    (void)curve;
    return zecc_sign(dev, output, sizeof output, &length, &key, message, sizeof message, NULL);
}

static zecc_status verify(const zecc_curve *curve)
{
    (void)curve;
    return zecc_verify(dev, &pub, output, length, message, sizeof message, NULL);
}

static uint32_t latched(enum zecc_probe_counter counter)
{
    return probe[ZECC_PROBE_COUNTERS + 2 * counter];
}

static void measure(const zecc_curve *curve, const char *name,
                    zecc_status (*call)(const zecc_curve *))
{
    probe[ZECC_PROBE_LATCH] = 1;
    const uint32_t instructions = latched(ZECC_COUNT_INSTRUCTIONS);
    const uint32_t accesses = latched(ZECC_COUNT_ACCESSES);
    const zecc_status status = call(curve);
    probe[ZECC_PROBE_LATCH] = 1;
    EXPECT(status, ZECC_OK);
    CHECK(latched(ZECC_COUNT_POLLS) == 0);
    printf("%-8s %-7s %7lu instructions %4lu accesses\n", curve->name, name,
           (unsigned long)(latched(ZECC_COUNT_INSTRUCTIONS) - instructions),
           (unsigned long)(latched(ZECC_COUNT_ACCESSES) - accesses));
}

int main(void)
{
    static const char *const names[] = {"B-233", "P-256", "X25519", "Ed25519", "P-521"};
    probe[ZECC_PROBE_INSTANT] = 1;
    open_board(ZECC_WAIT_POLL);
    for (size_t i = 0; i < COUNT(names); i++) {
        const zecc_curve *curve = zecc_curve_find(names[i]);
        measure(curve, "first", keygen);
        measure(curve, "keygen", keygen);
        if (curve->form != ZECC_FORM_EDWARDS)
            measure(curve, "ecdh", ecdh);
        if (curve->form != ZECC_FORM_MONTGOMERY) {
            measure(curve, "sign", sign);
            measure(curve, "verify", verify);
        }
    }
    return 0;
}
