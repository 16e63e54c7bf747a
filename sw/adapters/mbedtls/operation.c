/* What goes before and after each operation on the core. */
#include "adapter.h"

static unsigned long counts[ZECC_JOB_VERIFY + 1]; /* by zecc_job_kind */
static zecc_status last_fault;
static zecc_device *given_device;

#define LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_RELAXED)
#define STORE(variable, value) __atomic_store_n(&(variable), value, __ATOMIC_RELAXED)

/* Firmware holds the lock here, and may run with no MMU, which exclusive accesses need. */
#if defined(__linux__)
#define INCREMENT(variable) __atomic_add_fetch(&(variable), 1, __ATOMIC_RELAXED)
#else
#define INCREMENT(variable) STORE(variable, (variable) + 1)
#endif

zecc_mbedtls_counts zecc_mbedtls_get_counts(void)
{
    return (zecc_mbedtls_counts){.keygen = LOAD(counts[ZECC_JOB_KEYGEN]),
                                 .ecdh = LOAD(counts[ZECC_JOB_ECDH]),
                                 .sign = LOAD(counts[ZECC_JOB_SIGN]),
                                 .verify = LOAD(counts[ZECC_JOB_VERIFY])};
}

void zecc_mbedtls_clear_counts(void)
{
    for (int i = ZECC_JOB_KEYGEN; i <= ZECC_JOB_VERIFY; i++)
        STORE(counts[i], 0);
}

zecc_status zecc_mbedtls_last_fault(void)
{
    return LOAD(last_fault);
}

int zecc_mbedtls_is_hardened(void)
{
#if defined(ZECC_MBEDTLS_HARDENED)
    return 1;
#else
    return 0;
#endif
}

/* The f_rng of a call will not do: for a deterministic signature, it repeats with the message. */
void zecc_mbedtls_configure(zecc_device *dev)
{
#if defined(ZECC_MBEDTLS_HARDENED)
    if (dev && !zecc_is_hardened(dev))
        zecc_harden(dev, zecc_mbedtls_random, NULL);
#else
    (void)dev;
#endif
}

void zecc_mbedtls_set_device(zecc_device *dev)
{
    zecc_mbedtls_configure(dev);
    given_device = dev;
}

static int fail(zecc_status fault)
{
    STORE(last_fault, fault);
    return MBEDTLS_ERR_PLATFORM_HW_ACCEL_FAILED;
}

int zecc_mbedtls_allow_software(void)
{
    if (!zecc_mbedtls_is_hardened())
        return 0;
    zecc_mbedtls_report(ZECC_ERR_NOT_HARDENED);
    return fail(ZECC_ERR_NOT_HARDENED);
}

int zecc_mbedtls_begin(zecc_device **dev)
{
    zecc_mbedtls_lock();
    *dev = given_device;
    zecc_status status = *dev ? ZECC_OK : zecc_mbedtls_open(dev);
    /* The program may have closed the device that it gave, and opened it again. */
    if (status == ZECC_OK && zecc_mbedtls_is_hardened() && !zecc_is_hardened(*dev))
        status = ZECC_ERR_NOT_HARDENED;
    if (status == ZECC_OK)
        return 0;
    zecc_mbedtls_unlock();
    return fail(status);
}

static int translate(zecc_status status)
{
    switch (status) {
    case ZECC_OK:
    case ZECC_ERR_NONCE: /* the signature is zero, which asks for another nonce */
        return 0;
    case ZECC_ERR_DIGEST_LENGTH: /* over 64 bytes, on P-521 */
        return ZECC_MBEDTLS_NOT_ON_CORE;
    case ZECC_ERR_SIGNATURE:
        return MBEDTLS_ERR_ECP_VERIFY_FAILED;
    case ZECC_ERR_SCALAR_ZERO:
    case ZECC_ERR_SCALAR_RANGE:
    case ZECC_ERR_COORDINATE_RANGE:
    case ZECC_ERR_POINT_INFINITY:
    case ZECC_ERR_NOT_ON_CURVE:
    case ZECC_ERR_NOT_IN_SUBGROUP:
    case ZECC_ERR_SMALL_ORDER:
        return MBEDTLS_ERR_ECP_INVALID_KEY;
    default:
        zecc_mbedtls_report(status);
        return fail(status);
    }
}

int zecc_mbedtls_end(const zecc_device *dev, const zecc_curve *curve, zecc_job_kind operation,
                     zecc_status status)
{
    /* A core that refuses what it says it has is faulty. */
    const int lacking = (status == ZECC_ERR_CURVE || status == ZECC_ERR_OPERATION) &&
                        !zecc_has_operation(dev, curve, operation);
    const int ret = lacking ? ZECC_MBEDTLS_NOT_ON_CORE : translate(status);
    if (ret != ZECC_MBEDTLS_NOT_ON_CORE)
        INCREMENT(counts[operation]);
    zecc_mbedtls_unlock();
    return ret;
}
