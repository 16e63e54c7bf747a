#include "device.h"

#include <string.h>

#include "bench.h"
#include "bench_clock.h"
#include "settings.h"

#if defined(__linux__)

#include "zecc_linux.h"

static zecc_linux opened;

const char *bench_device_open(zecc_device **dev)
{
    static const char *const waits[] = {
        [ZECC_WAIT_AUTO] = "auto", [ZECC_WAIT_POLL] = "poll", [ZECC_WAIT_INTERRUPT] = "interrupt"};
    const char *wait = bench_setting("wait");
    if (zecc_linux_open(&opened, NULL) != ZECC_OK)
        return opened.error;
    *dev = &opened.device;
    for (zecc_wait i = 0; wait && i < BENCH_COUNT(waits); i++) {
        if (strcmp(wait, waits[i]) == 0) {
            const zecc_status status = zecc_linux_set_wait(&opened, i);
            return status == ZECC_OK ? NULL : zecc_status_message(status);
        }
    }
    return wait ? "wait must be auto, poll or interrupt" : NULL;
}

void bench_device_close(void)
{
    zecc_linux_close(&opened);
}

const char *bench_device_driver(void)
{
    return opened.driver == ZECC_LINUX_MODULE ? "module"
           : opened.driver == ZECC_LINUX_UIO  ? "uio"
                                              : "simulator";
}

#else

#include "zecc_baremetal.h"

static zecc_baremetal opened;

const char *bench_device_open(zecc_device **dev)
{
    const zecc_status status = zecc_baremetal_open(&opened, ZECC_BASE_ADDRESS, BENCH_CPU_HZ);
    *dev = &opened.device;
    return status == ZECC_OK ? NULL : zecc_status_message(status);
}

void bench_device_close(void)
{
    zecc_baremetal_close(&opened);
}

const char *bench_device_driver(void)
{
    return "bare-metal";
}

#endif
