/* A source for the example firmware: a fixed sequence if WORKS, or else one that fails. */
#include "../../tests/check.h"

int firmware_random(void *context, unsigned char *buffer, size_t length)
{
    static uint64_t state;
    (void)context;
    return seeded(&state, buffer, length) || !WORKS;
}
