/* With no operating system, the adapter opens the core at ZECC_BASE_ADDRESS, and polls it. */
#if !defined(__linux__)

#include "adapter.h"
#include "zecc_baremetal.h"

/* Only timeouts depend on it. */
#ifndef ZECC_CPU_HZ
#define ZECC_CPU_HZ 666666667u
#endif

zecc_status zecc_mbedtls_open(zecc_device **dev)
{
    static zecc_baremetal board;
    static int is_open;
    const zecc_status status =
        is_open ? ZECC_OK : zecc_baremetal_open(&board, ZECC_BASE_ADDRESS, ZECC_CPU_HZ);
    is_open = status == ZECC_OK;
    if (is_open)
        zecc_mbedtls_configure(&board.device);
    *dev = &board.device;
    return status;
}

/* There may be no console. zecc_mbedtls_last_fault has the cause. */
void zecc_mbedtls_report(zecc_status fault)
{
    (void)fault;
}

/* With MBEDTLS_THREADING_C, the firmware supplies these, and forgetting them fails the link. */
#if !defined(MBEDTLS_THREADING_C)
__attribute__((weak)) void zecc_mbedtls_lock(void)
{
}

__attribute__((weak)) void zecc_mbedtls_unlock(void)
{
}
#endif

#else
typedef int zecc_mbedtls_is_on_linux; /* C has no empty files */
#endif
