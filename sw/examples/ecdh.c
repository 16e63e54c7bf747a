/* Two parties agree on a secret, on the simulated core. docs/c.md says how to build it. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "zecc.h"
#include "zecc_sim.h"

static int system_random(void *context, unsigned char *buffer, size_t length)
{
    (void)context;
    return getentropy(buffer, length);
}

int main(void)
{
    const zecc_curve *curve = zecc_curve_find("B-233");
    zecc_sim *sim = zecc_sim_create();
    zecc_device dev;
    zecc_private_key keys[2];
    zecc_public_key points[2];
    uint8_t secrets[2][ZECC_MAX_BYTES];
    int agreed = 0;

    zecc_status status = sim ? zecc_open(&dev, zecc_sim_bus(sim)) : ZECC_ERR_BUS;
    for (int i = 0; i < 2 && status == ZECC_OK; i++)
        status = zecc_generate_key(&dev, &keys[i], &points[i], curve, system_random, NULL);
    for (int i = 0; i < 2 && status == ZECC_OK; i++)
        status = zecc_ecdh(&dev, secrets[i], sizeof secrets[i], &keys[i], &points[1 - i]);

    if (status == ZECC_OK) {
        agreed = memcmp(secrets[0], secrets[1], curve->field_bytes) == 0;
        printf("both sides %s, after %" PRIu64 " cycles\n", agreed ? "agree" : "differ",
               zecc_cycles(&dev));
    } else {
        fprintf(stderr, "ecdh: %s\n", zecc_status_message(status));
    }

    zecc_wipe(keys, sizeof keys);
    zecc_wipe(secrets, sizeof secrets);
    zecc_close(&dev);
    zecc_sim_destroy(sim);
    return !agreed;
}
