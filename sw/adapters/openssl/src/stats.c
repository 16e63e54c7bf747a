/* The counts, and the line that ZECC_STATS asks for. */
#include "stats.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *const zp_counter_names[] = {[ZECC_JOB_KEYGEN] = "keygen", "ecdh", "sign", "verify"};

static _Atomic uint64_t counts[ZECC_JOB_VERIFY + 1];

void zp_count(zecc_job_kind kind)
{
    counts[kind]++;
}

uint64_t zp_counted(zecc_job_kind kind)
{
    return counts[kind];
}

static void forget(void)
{
    for (zecc_job_kind kind = ZECC_JOB_KEYGEN; kind <= ZECC_JOB_VERIFY; kind++)
        counts[kind] = 0;
}

__attribute__((constructor)) static void start(void)
{
    pthread_atfork(NULL, NULL, forget);
}

/* Not in the provider's teardown, which a program that still holds a key never reaches. The module
 * is never unloaded, so this runs once. The line is one write, so that processes can share a file.
 */
__attribute__((destructor)) static void report(void)
{
    const char *path = secure_getenv("ZECC_STATS");
    if (!path || !*path)
        return;
    const bool to_file = strcmp(path, "-") != 0;
    const int file =
        to_file ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666) : STDERR_FILENO;
    if (file < 0) {
        dprintf(STDERR_FILENO, "zecc: cannot write ZECC_STATS=%s: %m\n", path);
        return;
    }
    dprintf(file, "zecc: keygen=%" PRIu64 " ecdh=%" PRIu64 " sign=%" PRIu64 " verify=%" PRIu64 "\n",
            zp_counted(ZECC_JOB_KEYGEN), zp_counted(ZECC_JOB_ECDH), zp_counted(ZECC_JOB_SIGN),
            zp_counted(ZECC_JOB_VERIFY));
    if (to_file)
        close(file);
}
