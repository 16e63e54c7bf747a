// SPDX-License-Identifier: GPL-2.0-only
/* The character device. */
#include <linux/fs.h>
#include <linux/module.h>
#include <linux/pid.h>
#include <linux/sched.h>
#include <linux/slab.h>
#include <linux/spinlock.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "zecc_driver.h"

/* Threads and forked children share a file, so a submitted job belongs to one thread. */
struct zecc_place {
	struct pid *owner;
	bool submitted;
	struct zecc_run job;
};

struct zecc_file {
	struct zecc_unit *unit;
	spinlock_t lock;	/* guards the owners */
	struct zecc_place places[ZECC_IOC_MAX_SUBMITTED];
};

static struct zecc_place *find_place(struct zecc_file *file, const struct pid *owner)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(file->places); i++) {
		if (file->places[i].owner == owner)
			return &file->places[i];
	}
	return NULL;
}

static struct zecc_place *find_orphan(struct zecc_file *file)
{
	int i;

	for (i = 0; i < ARRAY_SIZE(file->places); i++) {
		if (!pid_has_task(file->places[i].owner, PIDTYPE_PID))
			return &file->places[i];
	}
	return NULL;
}

static void discard(struct zecc_file *file, struct zecc_place *place)
{
	if (place->submitted) {
		zecc_unit_await(file->unit, &place->job);
		memzero_explicit(place->job.data, sizeof(place->job.data));
		place->submitted = false;
	}
}

static struct zecc_place *take_place(struct zecc_file *file)
{
	struct zecc_place *place = NULL;
	struct pid *dead = NULL;

	spin_lock(&file->lock);
	if (!find_place(file, task_pid(current)))
		place = find_place(file, NULL) ?: find_orphan(file);
	if (place) {
		dead = place->owner;
		place->owner = get_pid(task_pid(current));
	}
	spin_unlock(&file->lock);
	if (dead) {
		discard(file, place);
		put_pid(dead);
	}
	return place;
}

static void leave_place(struct zecc_file *file, struct zecc_place *place)
{
	struct pid *owner = place->owner;

	place->submitted = false;
	spin_lock(&file->lock);
	place->owner = NULL;
	spin_unlock(&file->lock);
	put_pid(owner);
}

static noinline int carry_out(struct zecc_unit *unit, struct zecc_run *job,
			      struct zecc_ioc_command __user *command, bool *submitted)
{
	struct zecc_operands operands;
	int error;

	error = zecc_request_read(&unit->info, job, &operands, command);
	if (!error && job->result.status == ZECC_OK)
		error = zecc_unit_run(unit, job, &operands, submitted);
	zecc_request_wipe(&operands);
	return error;
}

static int run(struct zecc_unit *unit, struct zecc_ioc_command __user *command)
{
	struct zecc_run job;

	return carry_out(unit, &job, command, NULL) ?: zecc_request_answer(&job, &command->result);
}

static int submit(struct zecc_file *file, struct zecc_ioc_command __user *command)
{
	struct zecc_place *place = take_place(file);
	int error;

	if (!place)
		return -EBUSY;
	error = carry_out(file->unit, &place->job, command, &place->submitted);
	if (place->submitted) {
		if (!clear_user(&command->result, sizeof(command->result)))
			return 0;
		discard(file, place);
		error = -EFAULT;
	}
	error = error ?: zecc_request_answer(&place->job, &command->result);
	leave_place(file, place);
	return error;
}

static int collect(struct zecc_file *file, struct zecc_ioc_result __user *result)
{
	struct zecc_place *place;
	int error;

	spin_lock(&file->lock);
	place = find_place(file, task_pid(current));
	spin_unlock(&file->lock);
	if (!place)
		return -ENOMSG;
	zecc_unit_await(file->unit, &place->job);
	error = zecc_request_answer(&place->job, result);
	leave_place(file, place);
	return error;
}

static noinline int describe(const struct zecc_unit *unit, struct zecc_ioc_info __user *to)
{
	const zecc_info *info = &unit->info;
	struct zecc_ioc_info answer = {
		.version = ZECC_IOC_VERSION,
		.flags = unit->link.has_irq ? ZECC_IOC_HAS_INTERRUPT : 0,
		.core_major = info->version_major,
		.core_minor = info->version_minor,
		.clock_khz = info->clock_khz,
		.field_bits = info->field_bits,
		.engine_count = info->engine_count,
	};
	u32 i;

	BUILD_BUG_ON(ZECC_IOC_MAX_ENGINES != ZECC_MAX_ENGINES);
	if (READ_ONCE(unit->gone))
		return -ENODEV;
	memcpy(answer.profile, info->profile, sizeof(answer.profile));
	for (i = 0; i < info->engine_count; i++) {
		answer.engines[i].kind = info->engines[i].kind;
		answer.engines[i].curves = info->engines[i].curves;
		answer.engines[i].opcodes = info->engines[i].opcodes;
	}
	return copy_to_user(to, &answer, sizeof(answer)) ? -EFAULT : 0;
}

static long zecc_ioctl(struct file *filp, unsigned int request, unsigned long argument)
{
	struct zecc_file *file = filp->private_data;
	void __user *address = (void __user *)argument;
	const bool may_run = filp->f_mode & FMODE_WRITE;

	switch (request) {
	case ZECC_IOC_RUN:
		return may_run ? run(file->unit, address) : -EBADF;
	case ZECC_IOC_SUBMIT:
		return may_run ? submit(file, address) : -EBADF;
	case ZECC_IOC_COLLECT:
		return collect(file, address);
	case ZECC_IOC_INFO:
		return describe(file->unit, address);
	default:
		return -ENOTTY;
	}
}

/* misc_deregister() waits for this, so the unit is still there. */
static int zecc_open(struct inode *inode, struct file *filp)
{
	struct zecc_file *file;

	file = kzalloc(sizeof(*file), GFP_KERNEL_ACCOUNT);
	if (!file)
		return -ENOMEM;
	file->unit = container_of(filp->private_data, struct zecc_unit, node);
	kref_get(&file->unit->references);
	spin_lock_init(&file->lock);
	filp->private_data = file;
	return nonseekable_open(inode, filp);
}

static int zecc_release(struct inode *inode, struct file *filp)
{
	struct zecc_file *file = filp->private_data;
	int i;

	for (i = 0; i < ARRAY_SIZE(file->places); i++) {
		discard(file, &file->places[i]);
		put_pid(file->places[i].owner);
	}
	zecc_unit_put(file->unit);
	kfree(file);
	return 0;
}

const struct file_operations zecc_file_operations = {
	.owner = THIS_MODULE,
	.open = zecc_open,
	.release = zecc_release,
	.unlocked_ioctl = zecc_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};
