// SPDX-License-Identifier: GPL-2.0-only
/*
 * Shares one core among users who distrust one another.
 *
 * A command has two halves, begin() and end(), and the turn may be given up
 * between them. Whoever takes it next ends that command first.
 */
#include <linux/jiffies.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/string.h>

#include "zecc_driver.h"

/* How long the result of a submitted command may stay in the core. */
#define SWEEP_MS	20

static const u8 zeros[ZECC_SLOT_BYTES];

static void distrust_slots(struct zecc_unit *unit)
{
	memset(unit->stale_words, ZECC_SLOT_WORDS, sizeof(unit->stale_words));
}

/*
 * Public slots keep their words between commands. Lists the inputs, and zeros
 * for each word of an earlier command that they would leave in place.
 */
static size_t list_writes(struct zecc_unit *unit, const struct zecc_operands *operands)
{
	u8 words[ZECC_PUBLIC_SLOTS] = {};
	size_t count, i;

	for (count = 0; count < operands->input_count; count++) {
		const zecc_input *input = &operands->inputs[count];

		i = (input->slot - ZECC_SLOT_POINT_X) / ZECC_SLOT_STRIDE;
		if (i < ZECC_PUBLIC_SLOTS)
			words[i] = DIV_ROUND_UP(input->length, 4);
		unit->writes[count] = *input;
	}
	for (i = 0; i < ZECC_PUBLIC_SLOTS; i++) {
		if (unit->stale_words[i] > words[i])
			unit->writes[count++] = (zecc_input){
				.slot = ZECC_SLOT_POINT_X + i * ZECC_SLOT_STRIDE + 4 * words[i],
				.data = zeros,
				.length = 4 * (unit->stale_words[i] - words[i]),
			};
		unit->stale_words[i] = words[i];
	}
	return count;
}

/* BLINDED keeps its value too, but only HARDENED_MUL looks at it. Returns the new count. */
static size_t list_blinded(struct zecc_unit *unit, size_t count)
{
	size_t i;

	for (i = 0; i < count; i++) {
		if (unit->writes[i].slot == ZECC_REG_BLINDED && unit->writes[i].length)
			return count;
	}
	unit->writes[count] = (zecc_input){ ZECC_REG_BLINDED, zeros, 4 };
	return count + 1;
}

/* Takes over a core that anyone may have used, and reads what it is into core. */
static zecc_status adopt(struct zecc_unit *unit, zecc_core *core)
{
	const zecc_bus bus = zecc_link_bus(&unit->link);

	distrust_slots(unit);
	return zecc_core_open(core, &bus) ?:
	       bus.write(bus.context, ZECC_REG_IRQ_ENABLE, 0) ?:
	       bus.write(bus.context, ZECC_REG_LOADED, 0) ?:
	       bus.write(bus.context, ZECC_REG_PRIME_LOADED, 0);
}

static noinline zecc_status readopt(struct zecc_unit *unit)
{
	zecc_core found;
	zecc_status status = adopt(unit, &found);

	if (status == ZECC_OK && memcmp(&found.info, &unit->info, sizeof(found.info)))
		status = ZECC_ERR_IDENTITY;
	unit->suspect = status != ZECC_OK;
	return status;
}

/* Programming the fabric resets the core, and need not unbind this driver. */
static zecc_status check_identity(struct zecc_unit *unit)
{
	const zecc_bus *bus = &unit->core.bus;
	zecc_status status;
	u32 word;

	status = bus->read(bus->context, ZECC_REG_ID, &word);
	if (status == ZECC_OK && word != ZECC_ID_MAGIC_VALUE)
		status = ZECC_ERR_IDENTITY;
	if (status == ZECC_OK)
		status = bus->read(bus->context, ZECC_REG_STATUS, &word);
	if (status != ZECC_OK || word & ZECC_STATUS_WAS_RESET_MASK)
		unit->suspect = true;
	return status == ZECC_OK && unit->suspect ? readopt(unit) : status;
}

static zecc_status begin(struct zecc_unit *unit, const struct zecc_run *job,
			 const struct zecc_operands *operands)
{
	zecc_command command = {
		.opcode = job->opcode,
		.curve = job->curve,
		.engine = job->engine,
		.inputs = unit->writes,
		.constants = operands->constants,
		.constant_count = operands->constant_count,
	};
	zecc_status status;

	if (job->wait == ZECC_WAIT_INTERRUPT && !unit->link.has_irq)
		return ZECC_ERR_INTERRUPT;
	zecc_link_expect_wipe(&unit->link, job->timeout_us);
	status = check_identity(unit);
	if (status != ZECC_OK)
		return status;

	command.input_count = list_writes(unit, operands);
	if (job->opcode == ZECC_HW_OPCODE_HARDENED_MUL)
		command.input_count = list_blinded(unit, command.input_count);
	status = zecc_core_start(&unit->core, &command);
	if (status != ZECC_OK)
		distrust_slots(unit);
	unit->suspect |= status == ZECC_ERR_RESET;
	return status;
}

static void end(struct zecc_unit *unit, struct zecc_run *job)
{
	const zecc_command command = { .outputs = job->outputs, .output_count = job->output_count };
	/* The count is the same for every key. */
	u32 *last_cycles = &unit->last_cycles[job->curve][job->opcode];
	const u32 mhz = max(unit->info.clock_khz / 1000, 1U);
	zecc_status status;

	zecc_link_expect_command(&unit->link, job->wait, *last_cycles / mhz, job->timeout_us);
	status = zecc_core_finish(&unit->core, &job->result.cycles, &command);
	if (status == ZECC_OK)
		*last_cycles = job->result.cycles;
	if (status >= ZECC_ERR_FIRST_FAULT) {
		distrust_slots(unit);
		unit->suspect |= status == ZECC_ERR_RESET || status == ZECC_ERR_UNPROGRAMMED;
	} else if (job->wait == ZECC_WAIT_INTERRUPT && unit->link.silent) {
		status = ZECC_ERR_INTERRUPT;
	}
	job->result.status = status;
}

/* The first thing to do in every turn. */
static void end_submitted(struct zecc_unit *unit)
{
	struct zecc_run *job = unit->submitted;

	if (job) {
		unit->submitted = NULL;
		end(unit, job);
		complete(&job->ended);
	}
}

/* Does not wait for the turn: if another has it, it ends the command. */
static void try_to_end_submitted(struct zecc_unit *unit)
{
	if (!down_trylock(&unit->turn)) {
		end_submitted(unit);
		up(&unit->turn);
	}
}

static void sweep(struct work_struct *work)
{
	struct zecc_unit *unit = container_of(work, struct zecc_unit, sweeper.work);

	down(&unit->turn);
	end_submitted(unit);
	up(&unit->turn);
}

/*
 * Runs a job, or with submitted only starts it, and says there whether it has.
 * Unless it has, or this fails, job->result is final.
 */
int zecc_unit_run(struct zecc_unit *unit, struct zecc_run *job,
		  const struct zecc_operands *operands, bool *submitted)
{
	int error = 0;

	if (down_timeout(&unit->turn, usecs_to_jiffies(job->timeout_us) + 1)) {
		job->result.status = ZECC_ERR_LOCKED;
		return 0;
	}
	end_submitted(unit);
	if (unit->gone)
		error = -ENODEV;
	else if (fatal_signal_pending(current))
		error = -EINTR;
	else
		job->result.status = begin(unit, job, operands);

	if (!error && job->result.status == ZECC_OK) {
		if (submitted) {
			*submitted = true;
			init_completion(&job->ended);
			unit->submitted = job;
			queue_delayed_work(system_long_wq, &unit->sweeper,
					   msecs_to_jiffies(SWEEP_MS));
		} else {
			end(unit, job);
		}
	}
	up(&unit->turn);
	return error;
}

/* The job's own timeout limits this wait. */
void zecc_unit_await(struct zecc_unit *unit, struct zecc_run *job)
{
	if (try_wait_for_completion(&job->ended))
		return;
	try_to_end_submitted(unit);
	wait_for_completion(&job->ended);
}

zecc_status zecc_unit_start(struct zecc_unit *unit)
{
	zecc_status status;

	zecc_link_expect_wipe(&unit->link, ZECC_DEFAULT_TIMEOUT_US);
	status = adopt(unit, &unit->core);
	memcpy(&unit->info, &unit->core.info, sizeof(unit->info));
	return status;
}

/* Lets the commands that already wait go first. After it, nothing touches the core. */
void zecc_unit_stop(struct zecc_unit *unit)
{
	down(&unit->turn);
	end_submitted(unit);
	/* The last wipe must end before the clock stops. */
	zecc_link_expect_wipe(&unit->link, ZECC_DEFAULT_TIMEOUT_US);
	if (check_identity(unit) == ZECC_OK)
		zecc_core_reclaim(&unit->core);
	WRITE_ONCE(unit->gone, true);
	up(&unit->turn);
	cancel_delayed_work_sync(&unit->sweeper);
}

struct zecc_unit *zecc_unit_create(void)
{
	struct zecc_unit *unit;

	unit = kzalloc(sizeof(*unit), GFP_KERNEL);
	if (unit) {
		kref_init(&unit->references);
		sema_init(&unit->turn, 1);
		INIT_DELAYED_WORK(&unit->sweeper, sweep);
		init_waitqueue_head(&unit->link.sleeper);
	}
	return unit;
}

static void release(struct kref *references)
{
	kfree(container_of(references, struct zecc_unit, references));
}

void zecc_unit_put(struct zecc_unit *unit)
{
	kref_put(&unit->references, release);
}
