/* The bus for a machine with no board: the real RTL, compiled by Verilator and driven through its
 * AXI4-Lite pins. One shared library holds one profile; `zecc sim-library` builds it. */
#ifndef ZECC_SIM_H
#define ZECC_SIM_H

#include "zecc_bus.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ZECC_SIM_API __attribute__((visibility("default")))

typedef struct zecc_sim zecc_sim;

/* Powers up a core, with random values in every register that has no reset, and resets it.
 * Returns NULL if memory runs out. */
ZECC_SIM_API zecc_sim *zecc_sim_create(void);
ZECC_SIM_API void zecc_sim_destroy(zecc_sim *sim);

/* Valid until the core is destroyed. Its clock shows simulated time, which passes only in calls. */
ZECC_SIM_API const zecc_bus *zecc_sim_bus(zecc_sim *sim);

/* The pins that a bus does not reach. */
ZECC_SIM_API void zecc_sim_reset(zecc_sim *sim);
ZECC_SIM_API void zecc_sim_run(zecc_sim *sim, uint32_t cycles);
ZECC_SIM_API int zecc_sim_irq(const zecc_sim *sim);

#ifdef __cplusplus
}
#endif

#endif
