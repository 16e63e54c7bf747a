/* Times one batch call, and finds how much memory it takes beyond what its caller provides. */
#ifndef BENCH_BATCH_H
#define BENCH_BATCH_H

#include "cases.h"

void bench_time_batch(const bench_suite *suite, const bench_adapter *adapter,
                      bench_operation operation, size_t count);

#endif
