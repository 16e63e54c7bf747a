/* How many operations this process has had the core do. A child starts from zero. */
#ifndef ZP_STATS_H
#define ZP_STATS_H

#include "zecc.h"

extern const char *const zp_counter_names[ZECC_JOB_VERIFY + 1];
void zp_count(zecc_job_kind kind);
uint64_t zp_counted(zecc_job_kind kind);

#endif
