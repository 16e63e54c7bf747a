/* How many operations this process has had the core do. A child starts from zero. */
#ifndef ZP_STATS_H
#define ZP_STATS_H

#include <stdint.h>

typedef enum zp_counter {
    ZP_KEYGEN,
    ZP_ECDH,
    ZP_SIGN,
    ZP_VERIFY,
    ZP_COUNTERS,
    ZP_UNCOUNTED = ZP_COUNTERS
} zp_counter;

extern const char *const zp_counter_names[ZP_COUNTERS];
void zp_count(zp_counter counter);
uint64_t zp_counted(zp_counter counter);

#endif
