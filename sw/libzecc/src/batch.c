/* Runs many jobs, and hashes for each while the core works on the one before. */
#include "hardened.h"
#include "signature.h"

typedef union preparation {
    zecc_signing signing;
    zecc_verifying verifying;
} preparation;

typedef struct batch {
    zecc_device *dev;
    zecc_device view;     /* the same core, whose commands pass through run_and_prepare */
    const zecc_job *next; /* unless it is prepared already */
    preparation *room;    /* for that one */
    preparation rooms[2];
    const zecc_task *own_task; /* the running command's own overlap callback */
} batch;

static int needs_preparing(const zecc_job *job)
{
    return job && (job->kind == ZECC_JOB_SIGN || job->kind == ZECC_JOB_VERIFY);
}

static void prepare(void *context)
{
    batch *self = context;
    const zecc_job *job = self->next;
    self->next = NULL;
    if (job && job->kind == ZECC_JOB_SIGN)
        zecc_sign_begin(self->dev, &self->room->signing, job->key, job->message, job->message_len,
                        job->options);
    if (job && job->kind == ZECC_JOB_VERIFY)
        zecc_verify_begin(self->dev, &self->room->verifying, job->pub, job->signature,
                          job->signature_len, job->message, job->message_len, job->options);
}

static void work_and_prepare(void *context)
{
    const batch *self = context;
    if (self->own_task)
        self->own_task->run(self->own_task->context);
    prepare(context);
}

/* Over UIO the core is held during the callback, and others may be waiting for it. So a long
 * message is not hashed then, which would gain little anyway. Nor is any inside a hardened
 * multiplication, which has taken much of the stack; a signature's verification comes soon after.
 */
static zecc_status run_and_prepare(void *context, uint32_t *cycles, const zecc_command *command,
                                   uint32_t timeout_us, const zecc_task *overlap)
{
    enum { SHORT_MESSAGE_BYTES = 16384 };
    batch *self = context;
    const zecc_task both = {work_and_prepare, self};
    const int ahead = needs_preparing(self->next) &&
                      self->next->message_len <= SHORT_MESSAGE_BYTES &&
                      command->opcode != ZECC_HW_OPCODE_HARDENED_MUL;
    (void)timeout_us;
    self->own_task = overlap;
    return zecc_run_command(self->dev, cycles, command, ahead ? &both : overlap);
}

static zecc_status run(zecc_device *dev, zecc_job *job, preparation *prepared,
                       zecc_random_fn random, void *random_context)
{
    zecc_status status;
    switch (job->kind) {
    case ZECC_JOB_KEYGEN:
        return zecc_generate_key(dev, job->new_key, job->new_pub, job->curve, random,
                                 random_context);
    case ZECC_JOB_ECDH:
        status = zecc_ecdh(dev, job->output, job->output_len, job->key, job->pub);
        job->written = status == ZECC_OK ? job->key->curve->field_bytes : 0;
        return status;
    case ZECC_JOB_SIGN:
        return zecc_sign_end(dev, job->output, job->output_len, &job->written, &prepared->signing);
    case ZECC_JOB_VERIFY:
        return zecc_verify_end(dev, &prepared->verifying);
    }
    return ZECC_ERR_ARGUMENT;
}

static void give_up(zecc_job *job, zecc_status status)
{
    if (job->kind == ZECC_JOB_KEYGEN) {
        zecc_finish(status, job->new_key, sizeof *job->new_key);
        zecc_finish(status, job->new_pub, sizeof *job->new_pub);
    } else if (job->kind == ZECC_JOB_ECDH || job->kind == ZECC_JOB_SIGN) {
        zecc_finish(status, job->output, job->output_len);
    }
    job->status = status;
}

zecc_status zecc_batch(zecc_device *dev, zecc_job *jobs, size_t count, zecc_random_fn random,
                       void *random_context)
{
    if (!jobs && count)
        return ZECC_ERR_ARGUMENT;
    batch self = {.dev = dev, .next = jobs};
    self.room = self.rooms;
    zecc_status fault =
        zecc_is_open(dev)
            ? zecc_open_port(&self.view, &(zecc_port){&self, run_and_prepare}, &dev->core.info)
            : ZECC_ERR_ARGUMENT;
    zecc_status first = fault;
    if (zecc_hardens(dev)) {
        self.view.random = dev->random;
        self.view.random_context = dev->random_context;
    }

    for (size_t i = 0; i < count; i++) {
        jobs[i].written = 0;
        if (fault != ZECC_OK) {
            give_up(&jobs[i], fault);
            continue;
        }
        prepare(&self);
        self.next = i + 1 < count ? &jobs[i + 1] : NULL;
        self.room = &self.rooms[(i + 1) % 2];
        jobs[i].status = run(&self.view, &jobs[i], &self.rooms[i % 2], random, random_context);
        first = zecc_first_error(first, jobs[i].status);
        if (jobs[i].status >= ZECC_ERR_FIRST_FAULT)
            fault = jobs[i].status;
    }
    zecc_wipe(self.rooms, sizeof self.rooms);
    return first;
}

int zecc_has_operation(const zecc_device *dev, const zecc_curve *curve, zecc_job_kind kind)
{
    if (!zecc_has_curve(dev, curve))
        return 0;
    if (kind != ZECC_JOB_VERIFY && zecc_hardens(dev) && zecc_check_hardened(dev, curve) != ZECC_OK)
        return 0;
    const int edwards = curve->form == ZECC_FORM_EDWARDS;
    switch (kind) {
    case ZECC_JOB_KEYGEN:
        return zecc_check_opcodes(
                   dev, curve, 1u << (edwards ? ZECC_HW_OPCODE_COMMIT : ZECC_HW_OPCODE_PUBKEY)) ==
               ZECC_OK;
    case ZECC_JOB_ECDH:
        return !edwards && zecc_check_opcodes(dev, curve, 1u << ZECC_HW_OPCODE_ECDH) == ZECC_OK;
    case ZECC_JOB_SIGN:
        return zecc_check_signatures(dev, curve, ZECC_SIGNING) == ZECC_OK;
    case ZECC_JOB_VERIFY:
        return zecc_check_signatures(dev, curve, ZECC_VERIFYING) == ZECC_OK;
    }
    return 0;
}

size_t zecc_job_size(void)
{
    return sizeof(zecc_job);
}
