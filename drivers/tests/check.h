/* What the C test programs share, on the host and in QEMU. A check that fails prints what went
 * wrong, and ends the program with a status of 1. */
#ifndef CHECK_H
#define CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(condition) expect_equal(__FILE__, __LINE__, #condition, !!(condition), 1)
#define EXPECT(call, wanted) expect_equal(__FILE__, __LINE__, #call, call, wanted)

static inline void expect_equal(const char *file, int line, const char *text, int found, int wanted)
{
    if (found != wanted) {
        fprintf(stderr, "%s:%d: %s gave %d, not %d\n", file, line, text, found, wanted);
        exit(1);
    }
}

static inline int is_zero(const void *data, size_t length)
{
    const uint8_t *bytes = data;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0;
}

/* Returns how many bytes the text has, up to `room`. */
static inline size_t from_hex(uint8_t *bytes, size_t room, const char *text)
{
    size_t length = 0;
    while (length < room && sscanf(text + 2 * length, "%2hhx", &bytes[length]) == 1)
        length++;
    return length;
}

/* A repeatable stand-in for a random source. Its context is any uint64_t. */
static inline int seeded(void *context, unsigned char *bytes, size_t length)
{
    uint64_t *state = context;
    for (size_t i = 0; i < length; i++) {
        *state = *state * 6364136223846793005u + 1442695040888963407u;
        bytes[i] = (unsigned char)(*state >> 56);
    }
    return 0;
}

#endif
