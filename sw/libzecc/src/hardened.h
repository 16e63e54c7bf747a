/* Hardened mode, in which the core sees a secret only as the blinded scalar of HARDENED_MUL. */
#ifndef ZECC_HARDENED_H
#define ZECC_HARDENED_H

#include "blinding.h"

/* True once zecc_harden has been called. Plain mode pays for no more than this test. */
static inline int zecc_hardens(const zecc_device *dev)
{
    return dev && dev->random;
}

/* Whether the device is open, and can multiply on the curve in hardened mode. */
ZECC_INTERNAL zecc_status zecc_check_hardened(const zecc_device *dev, const zecc_curve *curve);

/* Multiplies operands->x and y, or else the generator, by the scalar, and checks the result. On an
 * Edwards curve the point must be the generator. The scalar and `spare` are as for zecc_blind; the
 * latter is ready when operands->overlap runs. After an error, the results are as they were. */
ZECC_INTERNAL zecc_status zecc_hardened_mul(zecc_device *dev, const zecc_curve *curve,
                                            const zecc_operands *operands, zecc_int *spare);

/* For a fault that the core has not seen, and that may lie in a loaded constant. Has the curve
 * loaded again for the next command, and returns ZECC_ERR_RESULT_CHECK. */
ZECC_INTERNAL zecc_status zecc_report_fault(zecc_device *dev, const zecc_curve *curve);

/* Takes the verdict on a signature that the library has just made. Any refusal is a fault. */
ZECC_INTERNAL zecc_status zecc_own_verdict(zecc_device *dev, const zecc_curve *curve,
                                           zecc_status verdict);

#endif
