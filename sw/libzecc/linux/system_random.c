#include <errno.h>
#include <sys/random.h>

#include "zecc_linux.h"

int zecc_linux_random(void *context, unsigned char *buffer, size_t length)
{
    (void)context;
    while (length > 0) {
        const ssize_t count = getrandom(buffer, length, 0);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return 1;
        buffer += count;
        length -= (size_t)count;
    }
    return 0;
}
