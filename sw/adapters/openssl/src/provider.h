/* An OpenSSL 3 provider that sends scalar multiplications to the zecc core.
 *
 * All else that a key can do (encodings, options, other curves) is left to OpenSSL's default
 * provider, which this one calls through its dispatch tables. So it behaves as that one does.
 */
#ifndef ZP_PROVIDER_H
#define ZP_PROVIDER_H

#include <pthread.h>
#include <stdbool.h>

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include "software.h"
#include "zecc_linux.h"

#define ZP_COUNT(array) (sizeof(array) / sizeof *(array))
#define ZP_FUNCTION(id, function)                                                                  \
    {                                                                                              \
        OSSL_FUNC_##id, (void (*)(void))(function)                                                 \
    }

struct zp_provider {
    const OSSL_CORE_HANDLE *handle;
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;

    OSSL_LIB_CTX *child;    /* mirrors the providers of the context that loaded this one */
    OSSL_LIB_CTX *services; /* for digests and random bytes */

    pthread_mutex_t lock; /* held only to set `software` up, and to open `link` */
    zp_software software;
    char *device_name;
    bool hardened;
    _Atomic bool opened;
    zecc_linux link;
};

static inline const zp_type *zp_type_of(void *provider, zp_kind kind)
{
    return &((zp_provider *)provider)->software.types[kind];
}

/* Errors ------------------------------------------------------------------------------------- */

typedef enum zp_reason {
    ZP_NO_DEVICE = 1,
    ZP_DEVICE_FAILED,
    ZP_REFUSED,
    ZP_BAD_REQUEST,
    ZP_NO_DEFAULT_PROVIDER,
    ZP_NOT_HARDENED
} zp_reason;

/* Puts an error on OpenSSL's stack, and returns 0. */
#define ZP_ERROR(provider, ...) zp_error(provider, __FILE__, __LINE__, __func__, __VA_ARGS__)
__attribute__((format(printf, 6, 7))) int zp_error(const zp_provider *provider, const char *file,
                                                   int line, const char *function, zp_reason reason,
                                                   const char *format, ...);

/* The core ----------------------------------------------------------------------------------- */

typedef enum zp_counter {
    ZP_KEYGEN,
    ZP_ECDH,
    ZP_SIGN,
    ZP_VERIFY,
    ZP_COUNTERS,
    ZP_UNCOUNTED = ZP_COUNTERS
} zp_counter;

typedef enum zp_outcome {
    ZP_FAILED,  /* the device is missing or faulty; the cause is on the error stack */
    ZP_DONE,    /* the core did it */
    ZP_INVALID, /* it found the signature wrong, or a key, which is an error too */
    ZP_LEFT     /* the core has no such curve or operation, so it is the default provider's */
} zp_outcome;

/* Opens the device on first use. Returns NULL, with an error, if it cannot; the next call tries
 * again. */
zecc_device *zp_device(zp_provider *provider);

/* Counts a call of libzecc, whatever came of it, and reports its error. */
zp_outcome zp_settle(const zp_provider *provider, const zecc_curve *curve, zecc_status status,
                     zp_counter counter);

/* Whether the default provider may multiply by a secret. If not, the error stack says so. */
bool zp_allow_software(const zp_provider *provider);

/* What a provider's verify returns: 1 valid, 0 not valid, -1 no verdict. */
static inline int zp_verdict(zp_outcome outcome)
{
    return outcome == ZP_FAILED ? -1 : outcome == ZP_DONE;
}

/* A zecc_random_fn, whose context is the provider. */
int zp_random(void *provider, unsigned char *buffer, size_t length);

/* Counts are the process's: a child starts from zero. */
extern const char *const zp_counter_names[ZP_COUNTERS];
void zp_count(zp_counter counter);
uint64_t zp_counted(zp_counter counter);

/* Algorithms --------------------------------------------------------------------------------- */

#define ZP_PROPERTIES "provider=zecc"
#define ZP_EC_NAMES "EC:id-ecPublicKey:1.2.840.10045.2.1"
#define ZP_X25519_NAMES "X25519:1.3.101.110"
#define ZP_X448_NAMES "X448:1.3.101.111"
#define ZP_ED25519_NAMES "ED25519:1.3.101.112"
#define ZP_ED448_NAMES "ED448:1.3.101.113"

extern const OSSL_ALGORITHM zp_key_managers[], zp_exchanges[];
extern const OSSL_DISPATCH zp_ecdsa[], zp_ed25519[], zp_ed448[];

#endif
