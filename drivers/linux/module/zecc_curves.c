// SPDX-License-Identifier: GPL-2.0-only
/*
 * libzecc's table of curves. Constants stay in the core from one user to the
 * next, so those of a built-in curve must never come from a user.
 */
#include <linux/kernel.h>

#include "zecc.h"
#include "zecc_driver.h"

#define COUNT ARRAY_SIZE

#include "loaded_curves.inc"

static const zecc_curve curves[] = {
#include "curve_table.inc"
};

/* What an engine must hold for a curve, or NULL if there is no such curve. */
const zecc_input *zecc_built_in_constants(u32 curve, size_t *count)
{
	const zecc_curve *entry;

	for (entry = curves; entry < curves + ARRAY_SIZE(curves); entry++) {
		if (entry->id == curve) {
			*count = entry->constant_count;
			return entry->constants;
		}
	}
	return NULL;
}
