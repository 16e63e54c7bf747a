/* Reads lines of a curve's name, a key and a peer's x, both in hex. For each, prints the status and
 * the operands that a hardened device would get. A name with a colon is that of a custom curve,
 * with the order that follows. No core is needed. */
#include "harness.h"

static zecc_status print(void *context, uint32_t *cycles, const zecc_command *command,
                         uint32_t timeout_us, const zecc_task *overlap)
{
    (void)context, (void)cycles, (void)timeout_us, (void)overlap;
    for (const zecc_input *in = command->inputs; in < command->inputs + command->input_count;
         in++) {
        printf("%x=0", (unsigned)in->slot);
        for (size_t i = 0; i < in->length; i++)
            printf("%02x", in->data[i]);
        putchar(' ');
    }
    return ZECC_ERR_TIMEOUT;
}

int main(void)
{
    const zecc_info info = {.field_bits = 571, .engine_count = 1, .engines = {{"", 0, ~0u, ~0u}}};
    char name[200], key_text[200], x_text[200];
    uint64_t seed = 1;
    CHECK(zecc_open_port(&dev, &(zecc_port){NULL, print}, &info) == ZECC_OK);
    CHECK(zecc_harden(&dev, seeded, &seed) == ZECC_OK);

    while (scanf("%199s %199s %199s", name, key_text, x_text) == 3) {
        uint8_t order[ZECC_MAX_BYTES], bytes[ZECC_MAX_BYTES];
        zecc_curve curve = *zecc_curve_find(strtok(name, ":"));
        const char *order_text = strtok(NULL, ":");
        if (order_text) {
            curve.id = ZECC_CUSTOM_CURVE_ID;
            curve.order = order;
            CHECK(from_hex(order, sizeof order, order_text) == curve.order_bytes);
        }
        zecc_private_key key;
        zecc_public_key peer = {.curve = &curve};
        from_hex(peer.x, sizeof peer.x, x_text);
        const size_t length = from_hex(bytes, sizeof bytes, key_text);
        CHECK(zecc_private_key_import(&key, &curve, bytes, length) == ZECC_OK);
        printf("status=%x\n", curve.form == ZECC_FORM_EDWARDS
                                  ? zecc_derive_public_key(&dev, &peer, &key)
                                  : zecc_ecdh(&dev, bytes, sizeof bytes, &key, &peer));
    }
    return 0;
}
