/* What sysfs says of devices and of the fabric. */
#ifndef ZECC_SYSFS_H
#define ZECC_SYSFS_H

#include "backend.h"

#define ZECC_SYSFS_PATH_BYTES 320
#define ZECC_FABRIC_STATE "/sys/class/fpga_manager/fpga0/state"

#pragma GCC visibility push(hidden)

/* Reads the first line of folder/name. Returns whether it could. */
int zecc_sysfs_text(char *text, size_t size, const char *folder, const char *name);
int zecc_sysfs_number(uint64_t *number, const char *folder, const char *name);

/* Finds the lowest-numbered of the folders PREFIX0, PREFIX1, ... whose attribute holds *address,
 * or of them all if address is NULL. Returns its number, or -1. */
int zecc_sysfs_find(const char *prefix, const char *attribute, const uint64_t *address);

/* Reads the first compatible string of the device tree's node at an address, if there is one. */
int zecc_sysfs_compatible(char *text, size_t size, uint64_t address);

/* False if the user vouches for the fabric. */
int zecc_fabric_is_checked(void);

/* Whether the FPGA manager is operating. *fd starts as -1, and keeps the file for the next call. */
int zecc_fabric_is_programmed(int *fd);

/* Returns ZECC_OK, or else ZECC_ERR_UNPROGRAMMED with a message. */
zecc_status zecc_fabric_require(zecc_backend *backend);

#pragma GCC visibility pop

#endif
