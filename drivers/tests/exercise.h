/* Checks that every driver must pass in QEMU. Each prints what went wrong, and ends the program
 * with a status of 1. */
#ifndef EXERCISE_H
#define EXERCISE_H

#include <stdio.h>
#include <stdlib.h>

#include "zecc.h"
#include "zecc_probe.h"

#define CHECK(condition)                                                                           \
    ((condition) ? (void)0                                                                         \
                 : (printf("%s:%d: not true: %s\n", __FILE__, __LINE__, #condition), exit(1)))

#define EXPECT(call, status) exercise_expect(__FILE__, __LINE__, #call, call, status)
void exercise_expect(const char *file, int line, const char *call, zecc_status got,
                     zecc_status want);

uint64_t exercise_count(volatile uint32_t *probe, enum zecc_probe_counter counter);

/* One B-233 ECDH. Returns its status, having checked its answer, or that it left zeros. */
zecc_status exercise_ecdh(zecc_device *dev);

/* Every operation on every curve that the core has, and on one that is defined at run time. The
 * answers are the self-test's, which other tests hold against OpenSSL. Returns how many curves. */
int exercise_answers(zecc_device *dev);

/* Hardens the device for good. Then runs known answers on each engine, or checks the refusal if the
 * core has no such mode. Returns whether it has. */
int exercise_hardened(zecc_device *dev, volatile uint32_t *probe, zecc_random_fn random);

/* A fixed sequence, for a machine with no random source. */
int exercise_random(void *context, unsigned char *buffer, size_t length);

/* On z7020: each error status, a core that never ends, and a reset. The next call must work. */
void exercise_faults(zecc_device *dev, volatile uint32_t *probe);

#endif
