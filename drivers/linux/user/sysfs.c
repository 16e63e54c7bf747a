#include "sysfs.h"

#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int read_line(char *text, size_t size, int fd)
{
    const ssize_t length = fd < 0 ? -1 : pread(fd, text, size - 1, 0);
    text[length < 0 ? 0 : length] = '\0';
    text[strcspn(text, "\n")] = '\0';
    return length > 0;
}

static int read_file(char *text, size_t size, const char *path)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const int found = read_line(text, size, fd);
    if (fd >= 0)
        close(fd);
    return found;
}

int zecc_sysfs_text(char *text, size_t size, const char *folder, const char *name)
{
    char path[ZECC_SYSFS_PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return read_file(text, size, path);
}

int zecc_sysfs_number(uint64_t *number, const char *folder, const char *name)
{
    char text[32];
    return zecc_sysfs_text(text, sizeof text, folder, name) &&
           sscanf(text, "%" SCNx64, number) == 1;
}

int zecc_sysfs_find(const char *prefix, const char *attribute, const uint64_t *address)
{
    char pattern[ZECC_SYSFS_PATH_BYTES];
    glob_t folders = {0};
    int lowest = -1;

    snprintf(pattern, sizeof pattern, "%s[0-9]*", prefix);
    glob(pattern, GLOB_NOSORT, NULL, &folders);
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        const int number = atoi(folders.gl_pathv[i] + strlen(prefix));
        uint64_t found;
        if (zecc_sysfs_number(&found, folders.gl_pathv[i], attribute) &&
            (!address || found == *address) && (lowest < 0 || number < lowest))
            lowest = number;
    }
    globfree(&folders);
    return lowest;
}

int zecc_sysfs_compatible(char *text, size_t size, uint64_t address)
{
    char pattern[ZECC_SYSFS_PATH_BYTES];
    glob_t folders = {0};

    snprintf(pattern, sizeof pattern, "/sys/bus/platform/devices/%" PRIx64 ".*", address);
    const int found = glob(pattern, 0, NULL, &folders) == 0 &&
                      zecc_sysfs_text(text, size, folders.gl_pathv[0], "of_node/compatible");
    globfree(&folders);
    return found;
}

int zecc_fabric_is_checked(void)
{
    const char *setting = secure_getenv("ZECC_CHECK_FABRIC");
    return !setting || strcmp(setting, "0") != 0;
}

int zecc_fabric_is_programmed(int *fd)
{
    char state[32];
    if (!read_line(state, sizeof state, *fd)) {
        if (*fd >= 0)
            close(*fd);
        *fd = open(ZECC_FABRIC_STATE, O_RDONLY | O_CLOEXEC);
        read_line(state, sizeof state, *fd);
    }
    return strcmp(state, "operating") == 0;
}

zecc_status zecc_fabric_require(zecc_backend *backend)
{
    char state[32];
    if (!zecc_fabric_is_checked())
        return ZECC_OK;
    if (!read_file(state, sizeof state, ZECC_FABRIC_STATE))
        return zecc_linux_fail(backend, ZECC_ERR_UNPROGRAMMED,
                               "cannot tell whether the fabric is programmed, since %s is missing; "
                               "if it is, set ZECC_CHECK_FABRIC=0",
                               ZECC_FABRIC_STATE);
    if (strcmp(state, "operating") != 0)
        return zecc_linux_fail(backend, ZECC_ERR_UNPROGRAMMED,
                               "the fabric is not programmed: the FPGA manager's state is \"%s\"; "
                               "load the bitstream first",
                               state);
    return ZECC_OK;
}
