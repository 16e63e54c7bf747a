/* SPDX-License-Identifier: (GPL-2.0-only WITH Linux-syscall-note) OR MIT */
/*
 * The interface of /dev/zeccN. Its layout is the same on every architecture.
 *
 * A call fails with errno if the request is malformed (EINVAL, EFAULT, ENOTTY),
 * the file is not open for writing (EBADF), or the device has gone (ENODEV).
 * Otherwise it returns 0, and reports a zecc_status. Signals never cut it short.
 */
#ifndef _UAPI_ZECC_IOCTL_H
#define _UAPI_ZECC_IOCTL_H

#include <linux/ioctl.h>
#include <linux/types.h>

/* Rises with every change. A program needs the version that it was built for. */
#define ZECC_IOC_VERSION	2

#define ZECC_IOC_MAX_ENGINES	8
#define ZECC_IOC_MAX_INPUTS	9
#define ZECC_IOC_MAX_OUTPUTS	3
#define ZECC_IOC_CONSTANTS	14	/* of a custom curve */
#define ZECC_IOC_MAX_SUBMITTED	16	/* for each open file */
#define ZECC_IOC_MAX_TIMEOUT_US	2000000

#define ZECC_IOC_HAS_INTERRUPT	0x1

struct zecc_ioc_engine {
	__u32 kind;
	__u32 curves;
	__u32 opcodes;
};

/* What the core's registers say of it. */
struct zecc_ioc_info {
	__u32 version;		/* ZECC_IOC_VERSION */
	__u32 flags;
	__u32 core_major;
	__u32 core_minor;
	__u32 clock_khz;
	__u32 field_bits;
	__u8 profile[20];
	__u32 engine_count;
	struct zecc_ioc_engine engines[ZECC_IOC_MAX_ENGINES];
};

/*
 * A big-endian integer of up to 72 bytes, and the byte offset of its slot. The
 * register BLINDED counts as an input of up to 4 bytes.
 */
struct zecc_ioc_operand {
	__aligned_u64 data;
	__u32 slot;
	__u32 length;
};

struct zecc_ioc_result {
	__u32 status;		/* a zecc_status; unless it is 0, the outputs are zeroed */
	__u32 cycles;
};

/*
 * Each list is the address of an array of struct zecc_ioc_operand, which names
 * no slot twice. Whatever the inputs leave out is zero. Only the custom curve
 * takes constants, and it needs all of them.
 */
struct zecc_ioc_command {
	struct zecc_ioc_result result;
	__aligned_u64 inputs;
	__aligned_u64 outputs;
	__aligned_u64 constants;
	__u32 input_count;
	__u32 output_count;
	__u32 constant_count;
	__u32 opcode;
	__u32 curve;
	__u32 engine;
	__u32 wait;		/* a zecc_wait */
	__u32 timeout_us;	/* of each wait; cut to ZECC_IOC_MAX_TIMEOUT_US */
};

#define ZECC_IOC_TYPE		0xEC

#define ZECC_IOC_INFO		_IOR(ZECC_IOC_TYPE, 0x40, struct zecc_ioc_info)

/* Runs one whole command. */
#define ZECC_IOC_RUN		_IOWR(ZECC_IOC_TYPE, 0x41, struct zecc_ioc_command)

/*
 * Returns once the command has started. It ends and is wiped whether or not it
 * is collected. A status other than 0 is final: there is nothing to collect.
 * EBUSY if this thread has one to collect, or the file has too many.
 */
#define ZECC_IOC_SUBMIT		_IOWR(ZECC_IOC_TYPE, 0x42, struct zecc_ioc_command)

/* Waits for this thread's command and writes its outputs. ENOMSG if it has none. */
#define ZECC_IOC_COLLECT	_IOR(ZECC_IOC_TYPE, 0x43, struct zecc_ioc_result)

#endif
