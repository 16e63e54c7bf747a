/* A file that each process has open for itself: a child opens it again before fork returns. With
 * its parent's file, it would share the parent's flock, and keep that alive after its death.
 *
 * The library keeps these in a table, so a fork reads none of its callers' memory. */
#ifndef ZECC_OWN_FILE_H
#define ZECC_OWN_FILE_H

#include <sys/types.h>

#include "backend.h"

#define ZECC_MAX_OWN_FILES 256

typedef struct zecc_own_file {
    int fd;    /* not blocking; or -1, if a child could not open it */
    int error; /* the errno for that */
    dev_t device;
    ino_t inode;
    char path[ZECC_PATH_BYTES]; /* absolute, in case of chdir; empty if the entry is free */
} zecc_own_file;

#pragma GCC visibility push(hidden)

/* `flags` add to O_RDWR. Returns NULL, and sets errno, on failure. */
zecc_own_file *zecc_own_file_open(const char *path, int flags);
void zecc_own_file_close(zecc_own_file *file);

#pragma GCC visibility pop

#endif
