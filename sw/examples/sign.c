/* Signs a message and verifies it, on the simulated core. docs/c.md says how to build it. */
#include <inttypes.h>
#include <stdio.h>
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
    static const uint8_t message[] = "Meet at noon.";
    const zecc_curve *curve = zecc_curve_find("B-233"); /* or "P-256", or "Ed25519" */
    zecc_sim *sim = zecc_sim_create();
    zecc_device dev;
    zecc_private_key key;
    zecc_public_key pub;
    uint8_t signature[ZECC_MAX_SIGNATURE_BYTES];
    size_t length = 0;

    zecc_status status = sim ? zecc_open(&dev, zecc_sim_bus(sim)) : ZECC_ERR_BUS;
    if (status == ZECC_OK)
        status = zecc_generate_key(&dev, &key, &pub, curve, system_random, NULL);
    if (status == ZECC_OK)
        status = zecc_sign(&dev, signature, sizeof signature, &length, &key, message,
                           sizeof message - 1, NULL);
    if (status == ZECC_OK)
        status = zecc_verify(&dev, &pub, signature, length, message, sizeof message - 1, NULL);

    if (status == ZECC_OK)
        printf("the signature is valid, after %" PRIu64 " cycles\n", zecc_cycles(&dev));
    else
        fprintf(stderr, "sign: %s\n", zecc_status_message(status));

    zecc_wipe(&key, sizeof key);
    zecc_close(&dev);
    zecc_sim_destroy(sim);
    return status != ZECC_OK;
}
