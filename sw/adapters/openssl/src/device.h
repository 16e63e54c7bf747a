/* Reaching the core, and turning what libzecc returns into what OpenSSL expects. */
#ifndef ZP_DEVICE_H
#define ZP_DEVICE_H

#include "context.h"
#include "stats.h"

typedef enum zp_outcome {
    ZP_FAILED,  /* the device is missing or faulty; the cause is on the error stack */
    ZP_DONE,    /* the core did it */
    ZP_INVALID, /* it found the signature wrong, or a key, which is an error too */
    ZP_LEFT     /* the core has no such curve or operation, so it is the default provider's */
} zp_outcome;

/* Opens the device on first use. Returns NULL, with an error, if it cannot; the next call tries
 * again. */
zecc_device *zp_device(zp_provider *provider);

/* The check of a peer's point: the first step of an ECDH, which is not counted. */
#define ZP_VALIDATION ((zecc_job_kind)0)

/* Counts a call of libzecc, whatever came of it, and reports its error. */
zp_outcome zp_conclude(const zp_provider *provider, const zecc_curve *curve, zecc_status status,
                       zecc_job_kind kind);

/* Whether the default provider may multiply by a secret. If not, the error stack says so. */
bool zp_allow_software(const zp_provider *provider);

/* What a provider's verify returns: 1 valid, 0 not valid, -1 no verdict. */
static inline int zp_verdict(zp_outcome outcome)
{
    return outcome == ZP_FAILED ? -1 : outcome == ZP_DONE;
}

/* A zecc_random_fn, whose context is the provider. */
int zp_random(void *provider, unsigned char *buffer, size_t length);

#endif
