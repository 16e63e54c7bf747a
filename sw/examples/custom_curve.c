/* ECDH on P-224, which is not built in, on the simulated core. docs/c.md says how to build it. */
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "zecc.h"
#include "zecc_sim.h"

/* A string of escapes, as a big-endian integer. */
#define INTEGER(bytes) ((zecc_integer){(const uint8_t *)(bytes), sizeof(bytes) - 1})

static int system_random(void *context, unsigned char *buffer, size_t length)
{
    (void)context;
    return getentropy(buffer, length);
}

int main(void)
{
    const zecc_curve_parameters p224 = {
        .name = "P-224",
        .p = INTEGER("\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
                     "\xff\xff\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01"),
        .a = INTEGER("\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
                     "\xff\xfe\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xfe"),
        .b = INTEGER("\xb4\x05\x0a\x85\x0c\x04\xb3\xab\xf5\x41\x32\x56\x50\x44"
                     "\xb0\xb7\xd7\xbf\xd8\xba\x27\x0b\x39\x43\x23\x55\xff\xb4"),
        .gx = INTEGER("\xb7\x0e\x0c\xbd\x6b\xb4\xbf\x7f\x32\x13\x90\xb9\x4a\x03"
                      "\xc1\xd3\x56\xc2\x11\x22\x34\x32\x80\xd6\x11\x5c\x1d\x21"),
        .gy = INTEGER("\xbd\x37\x63\x88\xb5\xf7\x23\xfb\x4c\x22\xdf\xe6\xcd\x43"
                      "\x75\xa0\x5a\x07\x47\x64\x44\xd5\x81\x99\x85\x00\x7e\x34"),
        .n = INTEGER("\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff"
                     "\x16\xa2\xe0\xb8\xf0\x3e\x13\xdd\x29\x45\x5c\x5c\x2a\x3d"),
    };
    zecc_sim *sim = zecc_sim_create();
    zecc_device dev;
    zecc_custom_curve custom;
    zecc_private_key keys[2];
    zecc_public_key points[2];
    uint8_t secrets[2][ZECC_MAX_BYTES];

    zecc_status status = sim ? zecc_open(&dev, zecc_sim_bus(sim)) : ZECC_ERR_BUS;
    if (status == ZECC_OK)
        status = zecc_curve_define(&dev, &custom, &p224, system_random, NULL);
    for (int i = 0; i < 2 && status == ZECC_OK; i++)
        status = zecc_generate_key(&dev, &keys[i], &points[i], &custom.curve, system_random, NULL);
    for (int i = 0; i < 2 && status == ZECC_OK; i++)
        status = zecc_ecdh(&dev, secrets[i], sizeof secrets[i], &keys[i], &points[1 - i]);

    const int agreed =
        status == ZECC_OK && memcmp(secrets[0], secrets[1], custom.curve.field_bytes) == 0;
    if (status == ZECC_OK)
        printf("both sides %s on %s\n", agreed ? "agree" : "differ", custom.curve.name);
    else
        fprintf(stderr, "custom_curve: %s\n", zecc_status_message(status));

    zecc_wipe(keys, sizeof keys);
    zecc_wipe(secrets, sizeof secrets);
    zecc_close(&dev);
    zecc_sim_destroy(sim);
    return !agreed;
}
