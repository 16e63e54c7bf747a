// SPDX-License-Identifier: GPL-2.0-only
/* All that crosses between user memory and a command. Each byte is fetched once, then checked. */
#include <linux/bitfield.h>
#include <linux/kernel.h>
#include <linux/nospec.h>
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "zecc_driver.h"

#define MIN_FIELD_BITS	160
#define DIGITS(bits)	DIV_ROUND_UP((bits) + ZECC_PRIME_FOLD_BITS + ZECC_PRIME_SLACK_BITS, \
				     ZECC_PRIME_DIGIT_BITS)

/* The only offsets that a user can name. */
static const u16 input_slots[] = {
	ZECC_SLOT_POINT_X, ZECC_SLOT_POINT_Y, ZECC_SLOT_SCALAR, ZECC_SLOT_DIGEST,
	ZECC_SLOT_NONCE, ZECC_SLOT_SIGNATURE_R, ZECC_SLOT_SIGNATURE_S, ZECC_SLOT_NONCE_HIGH,
	ZECC_SLOT_DIGEST_HIGH, ZECC_SLOT_SECOND_X, ZECC_SLOT_SECOND_Y,
	ZECC_SLOT_MASK, ZECC_SLOT_SCALAR_HIGH, ZECC_SLOT_SCALAR_CHECK, ZECC_REG_BLINDED,
};

static const u16 output_slots[] = { ZECC_SLOT_RESULT_X, ZECC_SLOT_RESULT_Y, ZECC_SLOT_RESULT_SUM };

enum { LENGTHS, SHAPE, ORDER_SHAPE, FIRST_NUMBER };

static const u16 constant_slots[ZECC_IOC_CONSTANTS] = {
	[LENGTHS] = ZECC_REG_PRIME_LENGTHS,
	[SHAPE] = ZECC_REG_PRIME_SHAPE,
	[ORDER_SHAPE] = ZECC_REG_PRIME_ORDER_SHAPE,
	ZECC_SLOT_PRIME_ORDER, ZECC_SLOT_PRIME_MODULUS, ZECC_SLOT_PRIME_FOLD, ZECC_SLOT_PRIME_R2,
	ZECC_SLOT_PRIME_A, ZECC_SLOT_PRIME_B, ZECC_SLOT_PRIME_GX, ZECC_SLOT_PRIME_GY,
	ZECC_SLOT_PRIME_SCALE, ZECC_SLOT_PRIME_ORDER_FOLD, ZECC_SLOT_PRIME_ORDER_R2,
};

/* Each constant fills its slot, so that nothing of the last curve remains. */
struct zecc_custom {
	zecc_input constants[ZECC_IOC_CONSTANTS];
	__be32 values[ZECC_IOC_CONSTANTS][ZECC_SLOT_WORDS];
};

/* Returns the operand's index in slots, and marks it in seen; or else an error. */
static int check_operand(struct zecc_ioc_operand *operand, const u16 *slots, int count, u32 *seen)
{
	int i;

	if (operand->length > ZECC_SLOT_BYTES || operand->data != (uintptr_t)operand->data)
		return -EINVAL;
	operand->length = array_index_nospec(operand->length, ZECC_SLOT_BYTES + 1);
	for (i = 0; i < count; i++) {
		if (slots[i] == operand->slot && !(*seen & BIT(i))) {
			*seen |= BIT(i);
			return i;
		}
	}
	return -EINVAL;
}

static int read_list(struct zecc_ioc_operand *list, u32 room, u64 address, u32 count)
{
	if (count > room || address != (uintptr_t)address)
		return -EINVAL;
	if (count && copy_from_user(list, u64_to_user_ptr(address), count * sizeof(*list)))
		return -EFAULT;
	return 0;
}

static int read_inputs(struct zecc_operands *operands, const struct zecc_ioc_command *command)
{
	struct zecc_ioc_operand list[ZECC_IOC_MAX_INPUTS];
	u32 seen = 0, i;
	int error;

	error = read_list(list, ARRAY_SIZE(list), command->inputs, command->input_count);
	if (error)
		return error;
	for (i = 0; i < command->input_count; i++) {
		u8 *data = operands->data + operands->used;

		if (check_operand(&list[i], input_slots, ARRAY_SIZE(input_slots), &seen) < 0 ||
		    (list[i].slot == ZECC_REG_BLINDED && list[i].length > 4))
			return -EINVAL;
		operands->used += round_up(list[i].length, 4);
		if (copy_from_user(data, u64_to_user_ptr(list[i].data), list[i].length))
			return -EFAULT;
		operands->inputs[i] = (zecc_input) { list[i].slot, data, list[i].length };
	}
	operands->input_count = i;
	return 0;
}

static int read_outputs(struct zecc_run *job, const struct zecc_ioc_command *command)
{
	struct zecc_ioc_operand list[ZECC_IOC_MAX_OUTPUTS];
	u32 seen = 0, i;
	int error;

	error = read_list(list, ARRAY_SIZE(list), command->outputs, command->output_count);
	if (error)
		return error;
	for (i = 0; i < command->output_count; i++) {
		if (check_operand(&list[i], output_slots, ARRAY_SIZE(output_slots), &seen) < 0)
			return -EINVAL;
		job->outputs[i] = (zecc_output) { list[i].slot, job->data[i], list[i].length };
		job->destinations[i] = u64_to_user_ptr(list[i].data);
	}
	job->output_count = i;
	return 0;
}

static bool is_within(u32 value, u32 least, u32 most)
{
	return value >= least && value <= most;
}

/* The numbers are the user's affair, but the engine's loops must stay within its memories. */
static bool has_sound_shape(const zecc_info *info, const struct zecc_custom *custom)
{
	const u32 lengths = be32_to_cpu(custom->values[LENGTHS][0]);
	const u32 shape = be32_to_cpu(custom->values[SHAPE][0]);
	const u32 order = be32_to_cpu(custom->values[ORDER_SHAPE][0]);
	const u32 field_bits = FIELD_GET(ZECC_PRIME_LENGTHS_FIELD_BITS_MASK, lengths);
	const u32 order_bits = FIELD_GET(ZECC_PRIME_LENGTHS_SCALAR_BITS_MASK, lengths);

	return is_within(field_bits, MIN_FIELD_BITS, min(info->field_bits, ZECC_PRIME_WIDE_BITS)) &&
	       is_within(order_bits, field_bits - 1, field_bits + 1) &&
	       !(shape & ~ZECC_PRIME_SHAPE_DIGITS_MASK) &&	/* Weierstrass, with no table */
	       is_within(FIELD_GET(ZECC_PRIME_SHAPE_DIGITS_MASK, shape),
			 DIGITS(1), DIGITS(field_bits)) &&
	       is_within(FIELD_GET(ZECC_PRIME_ORDER_SHAPE_DIGITS_MASK, order),
			 DIGITS(1), DIGITS(order_bits)) &&
	       FIELD_GET(ZECC_PRIME_ORDER_SHAPE_WORDS_MASK, order) == DIV_ROUND_UP(order_bits, 32);
}

static noinline int read_custom(struct zecc_operands *operands,
				const struct zecc_ioc_command *command)
{
	struct zecc_ioc_operand list[ZECC_IOC_CONSTANTS];
	struct zecc_custom *custom;
	u32 seen = 0, i;
	int error;

	if (command->constant_count != ARRAY_SIZE(list))
		return -EINVAL;
	error = read_list(list, ARRAY_SIZE(list), command->constants, command->constant_count);
	if (error)
		return error;
	custom = kzalloc(sizeof(*custom), GFP_KERNEL);
	if (!custom)
		return -ENOMEM;
	operands->custom = custom;
	operands->constants = custom->constants;
	operands->constant_count = ARRAY_SIZE(list);

	for (i = 0; i < ARRAY_SIZE(list); i++) {
		const int at = check_operand(&list[i], constant_slots, ARRAY_SIZE(list), &seen);
		const size_t size = at < FIRST_NUMBER ? 4 : ZECC_SLOT_BYTES;
		u8 *value;

		if (at < 0 || list[i].length > size)
			return -EINVAL;
		value = (u8 *)custom->values[at];
		if (copy_from_user(value + size - list[i].length, u64_to_user_ptr(list[i].data),
				   list[i].length))
			return -EFAULT;
		custom->constants[at] = (zecc_input) { list[i].slot, value, size };
	}
	return 0;
}

/* A curve on the wrong engine would load one engine's constants under the other's id. */
static zecc_status choose_curve(const zecc_info *info, const struct zecc_run *job,
				struct zecc_operands *operands)
{
	const zecc_engine_info *engine = &info->engines[job->engine];

	if (job->engine >= info->engine_count || !(engine->curves & BIT(job->curve)))
		return ZECC_ERR_CURVE;
	if (!(engine->opcodes & BIT(job->opcode)))
		return ZECC_ERR_OPERATION;
	if (operands->custom)
		return has_sound_shape(info, operands->custom) ? ZECC_OK : ZECC_ERR_CURVE;
	if (engine->kind == ZECC_HW_ENGINE_KIND_WIDE_BINARY)
		return ZECC_OK;
	operands->constants = zecc_built_in_constants(job->curve, &operands->constant_count);
	return operands->constants ? ZECC_OK : ZECC_ERR_CURVE;
}

/* The job may run if this returns 0 and its status is ZECC_OK. Wipe the operands in any case. */
int zecc_request_read(const zecc_info *info, struct zecc_run *job, struct zecc_operands *operands,
		      const struct zecc_ioc_command __user *from)
{
	struct zecc_ioc_command command;
	int error;

	operands->used = 0;
	operands->custom = NULL;
	operands->constants = NULL;
	operands->constant_count = 0;

	if (copy_from_user(&command, from, sizeof(command)))
		return -EFAULT;
	if (command.wait > ZECC_WAIT_INTERRUPT || command.opcode >= ZECC_IDS ||
	    command.curve >= ZECC_IDS || command.engine >= ZECC_MAX_ENGINES)
		return -EINVAL;
	job->opcode = array_index_nospec(command.opcode, ZECC_IDS);
	job->curve = array_index_nospec(command.curve, ZECC_IDS);
	job->engine = array_index_nospec(command.engine, ZECC_MAX_ENGINES);
	job->wait = command.wait;
	job->timeout_us = min_t(u32, command.timeout_us, ZECC_IOC_MAX_TIMEOUT_US);

	error = read_inputs(operands, &command) ?: read_outputs(job, &command);
	if (error)
		return error;
	if (job->curve == ZECC_CUSTOM_CURVE_ID)
		error = read_custom(operands, &command);
	else if (command.constant_count)
		error = -EINVAL;
	if (!error)
		job->result = (struct zecc_ioc_result){ choose_curve(info, job, operands), 0 };
	return error;
}

void zecc_request_wipe(struct zecc_operands *operands)
{
	memzero_explicit(operands->data, operands->used);
	kfree(operands->custom);
}

/* Hands over the result, and wipes the kernel's copy even if that fails. */
int zecc_request_answer(struct zecc_run *job, struct zecc_ioc_result __user *to)
{
	bool failed = false;
	size_t i;

	for (i = 0; i < job->output_count; i++) {
		const size_t length = min_t(size_t, job->outputs[i].length, ZECC_SLOT_BYTES);

		if (job->result.status != ZECC_OK)
			memset(job->data[i], 0, length);
		failed |= copy_to_user(job->destinations[i], job->data[i], length) != 0;
		memzero_explicit(job->data[i], length);
	}
	return failed || copy_to_user(to, &job->result, sizeof(*to)) ? -EFAULT : 0;
}
