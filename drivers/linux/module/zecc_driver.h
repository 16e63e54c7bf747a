/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef ZECC_DRIVER_H
#define ZECC_DRIVER_H

#include <linux/completion.h>
#include <linux/fpga/fpga-mgr.h>
#include <linux/interrupt.h>
#include <linux/kref.h>
#include <linux/ktime.h>
#include <linux/miscdevice.h>
#include <linux/semaphore.h>
#include <linux/wait.h>
#include <linux/workqueue.h>

#include "zecc_core.h"
#include "zecc_ioctl.h"
#include "zecc_regs.h"

#define ZECC_SLOT_BYTES		(4 * ZECC_SLOT_WORDS)
#define ZECC_SLOT_STRIDE	(ZECC_SLOT_POINT_Y - ZECC_SLOT_POINT_X)
#define ZECC_PUBLIC_SLOTS	((ZECC_SLOT_SIGNATURE_S - ZECC_SLOT_POINT_X) / ZECC_SLOT_STRIDE + 1)
#define ZECC_IDS		32	/* curves and opcodes are bits of a word */

/* What a command needs until it has started. */
struct zecc_operands {
	zecc_input inputs[ZECC_IOC_MAX_INPUTS];
	size_t input_count;
	const zecc_input *constants;
	size_t constant_count;
	struct zecc_custom *custom;
	size_t used;		/* bytes of data */
	u8 data[ZECC_IOC_MAX_INPUTS * ZECC_SLOT_BYTES];
};

/* What it needs until its caller has the results. */
struct zecc_run {
	u32 opcode, curve, engine, wait, timeout_us;
	struct zecc_ioc_result result;
	size_t output_count;
	zecc_output outputs[ZECC_IOC_MAX_OUTPUTS];
	void __user *destinations[ZECC_IOC_MAX_OUTPUTS];
	u8 data[ZECC_IOC_MAX_OUTPUTS][ZECC_SLOT_BYTES];
	struct completion ended;	/* if it was submitted */
};

/* The core's registers and interrupt, and the state of the current wait. */
struct zecc_link {
	struct device *dev;
	void __iomem *registers;
	struct fpga_manager *fabric;	/* or NULL */
	bool has_irq;
	bool running;		/* the wait is for a command; a wipe raises no interrupt */
	bool timing;		/* since is valid */
	ktime_t since;
	bool expired;
	u32 waited_us, timeout_us;
	u32 wait;
	u32 expected_us;
	wait_queue_head_t sleeper;
	bool armed, fired;	/* shared with the handler */
	bool silent;		/* a command has ended without its interrupt */
};

/* One core. Open files keep it after the device has been unbound. */
struct zecc_unit {
	struct kref references;
	struct miscdevice node;
	char name[16];
	int number;
	phys_addr_t address;
	zecc_info info;
	struct delayed_work sweeper;

	/*
	 * Guards the rest. Unlike a mutex, it serves in order and can time out.
	 * Its holder never touches user memory, whose faults have no limit.
	 */
	struct semaphore turn;
	bool gone;
	bool suspect;		/* the fabric may hold another bitstream */
	struct zecc_run *submitted;
	struct zecc_link link;
	zecc_core core;
	u8 stale_words[ZECC_PUBLIC_SLOTS];
	zecc_input writes[ZECC_IOC_MAX_INPUTS + ZECC_PUBLIC_SLOTS + 1];	/* and BLINDED */
	u32 last_cycles[ZECC_IDS][ZECC_IDS];	/* by curve and opcode */
};

/* zecc_curves.c */
const zecc_input *zecc_built_in_constants(u32 curve, size_t *count);

/* zecc_link.c */
zecc_bus zecc_link_bus(struct zecc_link *link);
void zecc_link_expect_wipe(struct zecc_link *link, u32 timeout_us);
void zecc_link_expect_command(struct zecc_link *link, u32 wait, u32 expected_us, u32 timeout_us);
irqreturn_t zecc_link_interrupt(int irq, void *context);

/* zecc_unit.c */
struct zecc_unit *zecc_unit_create(void);
void zecc_unit_put(struct zecc_unit *unit);
zecc_status zecc_unit_start(struct zecc_unit *unit);
void zecc_unit_stop(struct zecc_unit *unit);
int zecc_unit_run(struct zecc_unit *unit, struct zecc_run *job,
		  const struct zecc_operands *operands, bool *submitted);
void zecc_unit_await(struct zecc_unit *unit, struct zecc_run *job);

/* zecc_request.c */
int zecc_request_read(const zecc_info *info, struct zecc_run *job, struct zecc_operands *operands,
		      const struct zecc_ioc_command __user *from);
void zecc_request_wipe(struct zecc_operands *operands);
int zecc_request_answer(struct zecc_run *job, struct zecc_ioc_result __user *to);

/* zecc_file.c */
extern const struct file_operations zecc_file_operations;

#endif
