/* From a device's name to a backend, and from that to a zecc_device. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "backend.h"
#include "sysfs.h"
#include "zecc_linux.h"

#define SIMULATOR_PREFIX "sim:"
#define DEFAULT_ADDRESS 0x40000000u
#define MODULE_FOLDERS "/sys/class/misc/zecc"
#define UIO_FOLDERS "/sys/class/uio/uio"

ZECC_FITS(zecc_backend, state, zecc_linux);

static zecc_backend *backend_of(zecc_linux *link)
{
    return (zecc_backend *)link->state;
}

static zecc_status open_module(zecc_linux *link)
{
    link->driver = ZECC_LINUX_MODULE;
    return zecc_module_open(backend_of(link));
}

static zecc_status open_uio(zecc_linux *link, const char *sysfs_folder)
{
    link->driver = ZECC_LINUX_UIO;
    return zecc_uio_open(backend_of(link), sysfs_folder);
}

static zecc_status open_simulator(zecc_linux *link, const char *library)
{
    link->driver = ZECC_LINUX_SIMULATOR;
    snprintf(backend_of(link)->path, ZECC_PATH_BYTES, "%s", library);
    return zecc_simulator_open(backend_of(link), library);
}

static int starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static zecc_status explain_absence(zecc_linux *link, uint64_t address)
{
    const char *cause = "the device tree has no node there; apply the overlay for the module or "
                        "for UIO (docs/module.md, docs/uio.md)";
    char compatible[64];

    if (zecc_sysfs_compatible(compatible, sizeof compatible, address)) {
        if (strcmp(compatible, "generic-uio") == 0) {
            cause = "its UIO node has no driver; boot with uio_pdrv_genirq.of_id=generic-uio, or "
                    "run modprobe uio_pdrv_genirq of_id=generic-uio";
        } else if (strcmp(compatible, "zecc,ecc-core") != 0) {
            cause = "the device tree has another device there; check the address";
        } else if (access("/sys/bus/platform/drivers/zecc", F_OK) != 0) {
            cause = "the kernel module is not loaded; run modprobe zecc";
        } else if (access(ZECC_FABRIC_STATE, F_OK) == 0 &&
                   zecc_fabric_require(backend_of(link)) != ZECC_OK) {
            return ZECC_ERR_UNPROGRAMMED;
        } else {
            cause = "the kernel module is not bound to it; dmesg says why";
        }
    }
    return zecc_linux_fail(backend_of(link), ZECC_ERR_NO_DEVICE,
                           "no zecc core at 0x%08" PRIx64 ": %s", address, cause);
}

/* With no address, any of the module's devices will do. */
static zecc_status open_address(zecc_linux *link, const uint64_t *wanted)
{
    const uint64_t address = wanted ? *wanted : DEFAULT_ADDRESS;
    char folder[sizeof UIO_FOLDERS + 16];

    int number = zecc_sysfs_find(MODULE_FOLDERS, "address", wanted);
    if (number >= 0) {
        snprintf(backend_of(link)->path, ZECC_PATH_BYTES, "/dev/zecc%d", number);
        return open_module(link);
    }
    number = zecc_sysfs_find(UIO_FOLDERS, "maps/map0/addr", &address);
    if (number < 0)
        return explain_absence(link, address);
    snprintf(backend_of(link)->path, ZECC_PATH_BYTES, "/dev/uio%d", number);
    snprintf(folder, sizeof folder, UIO_FOLDERS "%d", number);
    return open_uio(link, folder);
}

/* Merely opening a device can act on it, so sysfs must first say whose node this is. */
static zecc_status open_path(zecc_linux *link, const char *path)
{
    char folder[48], target[ZECC_SYSFS_PATH_BYTES] = "";
    struct stat node;

    if (strlen(path) >= ZECC_PATH_BYTES)
        return zecc_linux_fail(backend_of(link), ZECC_ERR_ARGUMENT,
                               "%.40s...: the path is too long", path);
    strcpy(backend_of(link)->path, path);
    if (stat(path, &node) != 0)
        return zecc_linux_cannot_open(backend_of(link), errno, "check the folders that lead to it");

    snprintf(folder, sizeof folder, "/sys/dev/char/%u:%u", major(node.st_rdev),
             minor(node.st_rdev));
    if (S_ISCHR(node.st_mode) && readlink(folder, target, sizeof target - 1) > 0) {
        if (strstr(target, "/misc/zecc"))
            return open_module(link);
        if (strstr(target, "/uio/uio"))
            return open_uio(link, folder);
    }
    return zecc_linux_fail(backend_of(link), ZECC_ERR_NO_DEVICE,
                           "%s is not a device of the zecc module or of UIO; name /dev/zeccN, "
                           "/dev/uioN, an address, or auto",
                           path);
}

static zecc_status open_name(zecc_linux *link, const char *name)
{
    if (!name || !*name || strcmp(name, "auto") == 0)
        return open_address(link, NULL);
    if (starts_with(name, SIMULATOR_PREFIX))
        return open_simulator(link, name + strlen(SIMULATOR_PREFIX));
    if (!starts_with(name, "0x") && !starts_with(name, "0X"))
        return open_path(link, name);

    const size_t digits = strspn(name + 2, "0123456789abcdefABCDEF");
    if (digits == 0 || digits > 16 || name[2 + digits] != '\0')
        return zecc_linux_fail(backend_of(link), ZECC_ERR_ARGUMENT,
                               "%.40s is not an address; write one like 0x40000000", name);
    return open_address(link, &(uint64_t){strtoull(name, NULL, 16)});
}

/* Shows the caller what the backend has found. */
static zecc_status finish_opening(zecc_linux *link, zecc_status status)
{
    const zecc_backend *backend = backend_of(link);
    memcpy(link->path, backend->path, sizeof link->path);
    memcpy(link->error, backend->error, sizeof link->error);
    if (status == ZECC_OK)
        return zecc_open_port(&link->device, &backend->port, &backend->info);
    link->driver = ZECC_LINUX_NONE;
    return status;
}

zecc_status zecc_linux_open(zecc_linux *link, const char *name)
{
    if (!link)
        return ZECC_ERR_ARGUMENT;
    memset(link, 0, sizeof *link);
    return finish_opening(link, open_name(link, name ? name : secure_getenv("ZECC_DEVICE")));
}

zecc_status zecc_linux_open_window(zecc_linux *link, volatile void *registers,
                                   const char *lock_file)
{
    if (link)
        memset(link, 0, sizeof *link);
    if (!link || !registers || !lock_file || strlen(lock_file) >= ZECC_PATH_BYTES)
        return ZECC_ERR_ARGUMENT;
    link->driver = ZECC_LINUX_WINDOW;
    strcpy(backend_of(link)->path, lock_file);
    return finish_opening(link, zecc_window_open(backend_of(link), registers));
}

zecc_status zecc_linux_open_bus(zecc_linux *link, const zecc_bus *bus)
{
    if (link)
        memset(link, 0, sizeof *link);
    if (!link || !bus || !bus->read || !bus->write || !bus->now_us)
        return ZECC_ERR_ARGUMENT;
    link->driver = ZECC_LINUX_BUS;
    strcpy(backend_of(link)->path, "the bus");
    return finish_opening(link, zecc_bus_open(backend_of(link), bus));
}

void zecc_linux_close(zecc_linux *link)
{
    if (!link)
        return;
    if (link->driver != ZECC_LINUX_NONE)
        backend_of(link)->close(backend_of(link)->state);
    zecc_wipe(link, sizeof *link);
}

zecc_status zecc_linux_set_wait(zecc_linux *link, zecc_wait wait)
{
    if (!link || link->driver == ZECC_LINUX_NONE || (unsigned)wait > ZECC_WAIT_INTERRUPT)
        return ZECC_ERR_ARGUMENT;
    zecc_backend *backend = backend_of(link);
    if (wait == ZECC_WAIT_INTERRUPT &&
        !(backend->has_interrupt && backend->has_interrupt(backend->state)))
        return ZECC_ERR_INTERRUPT;
    __atomic_store_n(&backend->wait, wait, __ATOMIC_RELAXED);
    return ZECC_OK;
}

size_t zecc_linux_size(void)
{
    return sizeof(zecc_linux);
}

zecc_device *zecc_linux_device(zecc_linux *link)
{
    return link ? &link->device : NULL;
}
