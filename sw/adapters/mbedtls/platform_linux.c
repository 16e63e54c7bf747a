/* Under Linux, the adapter opens the core by itself, once for all threads. */
#if defined(__linux__)

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "adapter.h"
#include "zecc_linux.h"

/* Never closed: at exit, another thread may still be using it. */
static zecc_linux *shared;
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;

/* mbedTLS's error code has no room for the cause. Says it once, until there is another. */
static void say(zecc_status fault, const char *cause)
{
    static zecc_status said;
    if (__atomic_exchange_n(&said, fault, __ATOMIC_RELAXED) != fault)
        dprintf(STDERR_FILENO, "zecc: %s\n", cause);
}

/* Each try has memory of its own, so a child that is forked in the middle of one can start anew. */
static zecc_status open_shared(void)
{
    zecc_linux *link = malloc(sizeof *link);
    const zecc_status status = link ? zecc_linux_open(link, NULL) : ZECC_ERR_SYSTEM;
    if (status == ZECC_OK) {
        zecc_mbedtls_configure(&link->device);
        __atomic_store_n(&shared, link, __ATOMIC_RELEASE);
    } else {
        say(status, link ? link->error : strerror(ENOMEM));
        free(link);
    }
    return status;
}

zecc_status zecc_mbedtls_open(zecc_device **dev)
{
    zecc_status status = ZECC_OK;
    if (!__atomic_load_n(&shared, __ATOMIC_ACQUIRE)) {
        int cancel_state;
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
        pthread_mutex_lock(&opening);
        if (!shared)
            status = open_shared();
        pthread_mutex_unlock(&opening);
        pthread_setcancelstate(cancel_state, NULL);
    }
    if (status == ZECC_OK)
        *dev = &shared->device;
    return status;
}

void zecc_mbedtls_report(zecc_status fault)
{
    say(fault, zecc_status_message(fault));
}

int zecc_mbedtls_random(void *context, unsigned char *buffer, size_t length)
{
    return zecc_linux_random(context, buffer, length);
}

/* libzecc has its own lock here. */
void zecc_mbedtls_lock(void)
{
}

void zecc_mbedtls_unlock(void)
{
}

/* The mutex is not taken before a fork: libzecc takes its own then, and needs that to open. */
static void start_child(void)
{
    zecc_mbedtls_clear_counts();
    pthread_mutex_init(&opening, NULL);
}

__attribute__((constructor)) static void watch_forks(void)
{
    pthread_atfork(NULL, NULL, start_child);
}

/* One write, so that the lines of several processes do not mix. */
__attribute__((destructor)) static void write_counts(void)
{
    const char *path = secure_getenv("ZECC_STATS");
    if (!path || !*path)
        return;
    const int is_file = strcmp(path, "-") != 0;
    const int fd =
        is_file ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666) : STDERR_FILENO;
    const zecc_mbedtls_counts counts = zecc_mbedtls_get_counts();
    if (fd < 0 || dprintf(fd, "zecc: keygen=%lu ecdh=%lu sign=%lu verify=%lu\n", counts.keygen,
                          counts.ecdh, counts.sign, counts.verify) < 0)
        dprintf(STDERR_FILENO, "zecc: cannot write ZECC_STATS=%s: %s\n", path, strerror(errno));
    if (is_file && fd >= 0)
        close(fd);
}

#else
typedef int zecc_mbedtls_is_not_on_linux; /* C has no empty files */
#endif
