#include "device.h"

#include <openssl/rand.h>

static bool open_link(zp_provider *provider)
{
    if (zecc_linux_open(&provider->link, provider->device_name) != ZECC_OK)
        return ZP_ERROR(provider, ZP_NO_DEVICE, "%s", provider->link.error);
    /* If this fails, so does each use of a secret, while verification goes on. */
    if (provider->hardened)
        zecc_harden(&provider->link.device, zp_random, provider);
    return true;
}

zecc_device *zp_device(zp_provider *provider)
{
    if (!provider->opened) {
        pthread_mutex_lock(&provider->lock);
        if (!provider->opened)
            provider->opened = open_link(provider);
        const bool opened = provider->opened;
        pthread_mutex_unlock(&provider->lock);
        if (!opened)
            return NULL;
    }
    return &provider->link.device;
}

zp_outcome zp_conclude(const zp_provider *provider, const zecc_curve *curve, zecc_status status,
                       zecc_job_kind kind)
{
    const zecc_job_kind needed = kind == ZP_VALIDATION ? ZECC_JOB_ECDH : kind;
    /* A core that refuses what it says it has is faulty. */
    const bool refused = status == ZECC_ERR_CURVE || status == ZECC_ERR_OPERATION;
    if (refused && !zecc_has_operation(&provider->link.device, curve, needed))
        return ZP_LEFT;
    if (status == ZECC_ERR_NOT_HARDENED) {
        ZP_ERROR(provider, ZP_NOT_HARDENED, "%s", zecc_status_message(status));
        return ZP_FAILED;
    }
    if (kind != ZP_VALIDATION)
        zp_count(kind);
    if (status == ZECC_OK || status == ZECC_ERR_SIGNATURE)
        return status == ZECC_OK ? ZP_DONE : ZP_INVALID;
    const bool fault = refused || status >= ZECC_ERR_FIRST_FAULT;
    ZP_ERROR(provider, fault ? ZP_DEVICE_FAILED : ZP_REFUSED, "%s", zecc_status_message(status));
    return fault ? ZP_FAILED : ZP_INVALID;
}

bool zp_allow_software(const zp_provider *provider)
{
    return !provider->hardened ||
           ZP_ERROR(provider, ZP_NOT_HARDENED,
                    "the core lacks this curve or option, and software may not take over");
}

int zp_random(void *provider, unsigned char *buffer, size_t length)
{
    return RAND_priv_bytes_ex(((zp_provider *)provider)->services, buffer, length, 0) <= 0;
}
