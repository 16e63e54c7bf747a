/* Malformed requests to the character device, from a user who is not root. */
#include "request.h"

#define KERNEL_ADDRESS 0xc0008000u

/* After a change to a sound request, both ways to start it must fail, with no access to the core.
 */
#define REFUSED(setup, change, error)                                                              \
    do {                                                                                           \
        const uint64_t accesses = count(ZECC_COUNT_ACCESSES);                                      \
        setup;                                                                                     \
        change;                                                                                    \
        CHECK(call(ZECC_IOC_RUN, &r.command) == (error));                                          \
        CHECK(call(ZECC_IOC_SUBMIT, &r.command) == (error));                                       \
        CHECK(count(ZECC_COUNT_ACCESSES) == accesses);                                             \
    } while (0)
#define PLAIN(change, error) REFUSED(prepare("B-163"), change, error)
#define CUSTOM(change, error) REFUSED(prepare_custom(), change, error)

static uint8_t *edge;
static uint8_t values[ZECC_IOC_CONSTANTS][ZECC_MAX_BYTES];

static uint32_t draw(void)
{
    static uint32_t state = 6;
    state = state * 1664525 + 1013904223;
    return state >> 8;
}

static uint8_t *constant(uint32_t slot)
{
    size_t i = 0;
    while (r.constants[i].slot != slot)
        CHECK(++i < ZECC_IOC_CONSTANTS);
    return values[i];
}

/* P-256 as a custom curve. Each register's value is big-endian. */
static void prepare_custom(void)
{
    prepare("P-256");
    r.command.curve = ZECC_CUSTOM_CURVE_ID;
    r.command.constant_count = ZECC_IOC_CONSTANTS;
    for (size_t i = 0; i < ZECC_IOC_CONSTANTS; i++) {
        const zecc_input *from = &r.curve->constants[i];
        memcpy(values[i], from->data, from->length);
        r.constants[i] = (struct zecc_ioc_operand){ADDRESS(values[i]), from->slot, from->length};
    }
    constant(ZECC_REG_PRIME_SHAPE)[0] = 0; /* no table */
}

static void check_numbers(void)
{
    static const unsigned long unknown[] = {
        0,
        _IO(ZECC_IOC_TYPE, 0x41),
        _IOWR(ZECC_IOC_TYPE, 0x41, struct zecc_ioc_info),
        _IOWR(ZECC_IOC_TYPE, 0x44, struct zecc_ioc_command),
        _IOWR('z', 0x41, struct zecc_ioc_command),
        TCGETS,
    };
    for (size_t i = 0; i < COUNT(unknown); i++)
        CHECK(call(unknown[i], &r.command) == ENOTTY);
    CHECK(read(node, r.x, 4) < 0 && write(node, r.x, 4) < 0 && lseek(node, 0, SEEK_SET) < 0);
    CHECK(mmap(NULL, 4096, PROT_READ, MAP_SHARED, node, 0) == MAP_FAILED);

    const int writable = node;
    node = open(board.path, O_RDONLY);
    PLAIN(, EBADF);
    close(node);
    node = writable;
}

static void check_fields(void)
{
    PLAIN(r.command.wait = 3, EINVAL);
    PLAIN(r.command.opcode += 0x100, EINVAL);
    PLAIN(r.command.curve += 32, EINVAL);
    PLAIN(r.command.engine = 8, EINVAL);
    PLAIN(r.command.input_count = ZECC_IOC_MAX_INPUTS + 1, EINVAL);
    PLAIN(r.command.input_count = 0x10000001, EINVAL);
    PLAIN(r.command.output_count = ZECC_IOC_MAX_OUTPUTS + 1, EINVAL);
    PLAIN(r.inputs[0].length = ZECC_MAX_BYTES + 1, EINVAL);
    PLAIN(r.inputs[0].length = UINT32_MAX, EINVAL);
    PLAIN((r.inputs[0].slot = ZECC_REG_BLINDED, r.inputs[0].length = 5), EINVAL);
    PLAIN(r.output.length = ZECC_MAX_BYTES + 1, EINVAL);
    PLAIN(r.inputs[r.command.input_count++] = r.inputs[0], EINVAL);

    PLAIN(r.command.opcode = 0, 0);
    CHECK(r.command.result.status == ZECC_ERR_OPERATION && r.x[0] == 0 && r.x[20] == 0);
    CHECK(r.x[21] == 0xaa);
    PLAIN(r.command.curve = 30, 0);
    CHECK(r.command.result.status == ZECC_ERR_CURVE);
    PLAIN(r.command.engine = 7, 0);
    CHECK(r.command.result.status == ZECC_ERR_CURVE);
}

static void check_pointers(void)
{
    const uint64_t bad[] = {0, ADDRESS(edge), ADDRESS(edge - 2), KERNEL_ADDRESS, UINT32_MAX};
    for (size_t i = 0; i < COUNT(bad); i++) {
        void *pointer = (void *)(uintptr_t)bad[i];
        CHECK(call(ZECC_IOC_INFO, pointer) == EFAULT && call(ZECC_IOC_RUN, pointer) == EFAULT);
        CHECK(call(ZECC_IOC_SUBMIT, pointer) == EFAULT);
        PLAIN(r.command.inputs = bad[i], EFAULT);
        PLAIN(r.command.outputs = bad[i], EFAULT);
        PLAIN((r.inputs[0].data = bad[i], r.inputs[0].length = 21), EFAULT);
        CUSTOM(r.command.constants = bad[i], EFAULT);
        CUSTOM(r.constants[3].data = bad[i], EFAULT);

        prepare("B-163");
        r.output.data = bad[i];
        CHECK(call(ZECC_IOC_RUN, &r.command) == EFAULT);
        prepare("B-163");
        CHECK(call(ZECC_IOC_SUBMIT, &r.command) == 0 && call(ZECC_IOC_COLLECT, pointer) == EFAULT);
    }
    PLAIN(r.command.inputs += 1ull << 32, EINVAL);
    PLAIN(r.inputs[0].data += 1ull << 32, EINVAL);

    /* A request that can be read, but not answered. */
    uint8_t *page = edge - getpagesize();
    prepare("B-163");
    memcpy(page, &r.command, sizeof r.command);
    CHECK(mprotect(page, 1, PROT_READ) == 0);
    CHECK(call(ZECC_IOC_RUN, page) == EFAULT && call(ZECC_IOC_SUBMIT, page) == EFAULT);
    CHECK(call(ZECC_IOC_COLLECT, &r.command.result) == ENOMSG);
    expect_clean_core();
}

/* Each list takes exactly its own slots. An unknown opcode keeps the core out of it. */
static void check_slots(void)
{
    int inputs = 0, outputs = 0;
    prepare("B-163");
    r.command.opcode = 0;
    for (uint32_t slot = 0; slot < 0x6000; slot += slot % 0x80 < 8 || slot < 0x130 ? 2 : 0x78) {
        r.output.slot = ZECC_SLOT_RESULT_X;
        r.inputs[0].slot = slot;
        if (call(ZECC_IOC_RUN, &r.command) == 0) {
            CHECK(slot == ZECC_REG_BLINDED ||
                  (slot >= ZECC_SLOT_SCALAR && slot < ZECC_SLOT_RESULT_X && slot % 0x80 == 0));
            inputs++;
        }
        r.inputs[0].slot = ZECC_SLOT_SCALAR;
        r.output.slot = slot;
        outputs += call(ZECC_IOC_RUN, &r.command) == 0;
        if (slot == 0x12e)
            slot = 0x17e;
    }
    CHECK(inputs == 15 && outputs == 3);
    PLAIN(r.inputs[0].slot += 0x10000, EINVAL);
}

static void check_constants(void)
{
    prepare_custom();
    CHECK(status_of_run() == ZECC_OK && has_answer());
    CUSTOM(r.command.curve = r.curve->id, EINVAL);
    CUSTOM(r.command.constant_count--, EINVAL);
    CUSTOM(r.command.constant_count++, EINVAL);
    CUSTOM(r.constants[0] = r.constants[1], EINVAL);
    CUSTOM(r.constants[13].slot = ZECC_REG_PRIME_LOADED, EINVAL);
    CUSTOM(r.constants[0].slot = ZECC_SLOT_CURVE_B, EINVAL);
    CUSTOM(r.constants[13].length = 8, EINVAL);

    static const struct {
        uint32_t slot, byte, value;
    } shapes[] = {
        {ZECC_REG_PRIME_LENGTHS, 0, 3},      {ZECC_REG_PRIME_LENGTHS, 2, 3},
        {ZECC_REG_PRIME_SHAPE, 0, 2},        {ZECC_REG_PRIME_SHAPE, 1, 63},
        {ZECC_REG_PRIME_SHAPE, 1, 0},        {ZECC_REG_PRIME_SHAPE, 3, 2},
        {ZECC_REG_PRIME_ORDER_SHAPE, 1, 63}, {ZECC_REG_PRIME_ORDER_SHAPE, 3, 31},
    };
    for (size_t i = 0; i < COUNT(shapes); i++) {
        CUSTOM(constant(shapes[i].slot)[shapes[i].byte] = shapes[i].value, 0);
        CHECK(r.command.result.status == ZECC_ERR_CURVE);
    }

    /* A binary curve's id must not come to stand for the prime engine's constants. */
    REFUSED(prepare("B-283"), r.command.engine = command_for("P-256", 0).engine, 0);
    CHECK(r.command.result.status == ZECC_ERR_CURVE);
}

/* Whatever numbers one user loads, the next one's curve is sound. */
static void check_wrong_numbers(void)
{
    static const char *const next[] = {"P-256", "X25519", "Ed25519"};
    for (int round = 0; round < 6; round++) {
        prepare_custom();
        for (size_t i = 0; i < ZECC_IOC_CONSTANTS; i++) {
            if (r.constants[i].length > 4 && (round % 2 || draw() % 3 == 0)) {
                r.constants[i].length = ZECC_MAX_BYTES;
                for (size_t j = 0; j < ZECC_MAX_BYTES; j++)
                    values[i][j] = (uint8_t)draw();
            }
        }
        constant(ZECC_REG_PRIME_SHAPE)[1] = (uint8_t)(3 + draw() % 15);
        CHECK(status_of_run() != ZECC_ERR_TIMEOUT);
        EXPECT(zecc_selftest(dev, zecc_curve_find(next[round / 2])), ZECC_OK);
    }
}

/* The last user's point is neither there to use, nor to guess a word at a time. */
static void check_leftovers(void)
{
    for (uint32_t length = 0; length <= 4; length += 4) {
        EXPECT(exercise_ecdh(dev), ZECC_OK);
        prepare("B-233");
        r.command.opcode = ZECC_HW_OPCODE_VALIDATE;
        r.inputs[0] = (struct zecc_ioc_operand){ADDRESS(r.curve->generator + 31 - 4),
                                                ZECC_SLOT_POINT_X, length};
        r.inputs[1] = (struct zecc_ioc_operand){ADDRESS(r.curve->generator + 61 - 4),
                                                ZECC_SLOT_POINT_Y, length};
        r.command.input_count = 2;
        EXPECT(status_of_run(), length ? ZECC_ERR_NOT_ON_CURVE : ZECC_ERR_POINT_INFINITY);
    }

    /* Nor is the last user's digest signed. */
    uint8_t s[2][32];
    for (int i = 0; i < 2; i++) {
        static const uint8_t digest[32] = {7, 7, 7}, zeros[32];
        prepare("P-256");
        r.command.opcode = ZECC_HW_OPCODE_SIGN;
        r.output.slot = ZECC_SLOT_RESULT_Y;
        r.inputs[1] = r.inputs[0];
        r.inputs[1].slot = ZECC_SLOT_NONCE;
        r.inputs[2] = (struct zecc_ioc_operand){ADDRESS(digest), ZECC_SLOT_DIGEST, 32};
        r.command.input_count = 3;
        EXPECT(status_of_run(), ZECC_OK);
        r.inputs[2].data = ADDRESS(zeros);
        r.command.input_count = 2 + i;
        EXPECT(status_of_run(), ZECC_OK);
        memcpy(s[i], r.x, 32);
    }
    CHECK(memcmp(s[0], s[1], 32) == 0);
}

/* Of K xor 2K, big-endian. */
static void write_checksum(uint8_t bytes[4], const uint8_t *scalar, size_t length)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < 8 * length; i++)
        sum = sum << 1 ^ (sum >> 31) * ZECC_SCALAR_CHECK_TAIL ^ (scalar[i / 8] >> (7 - i % 8) & 1);
    sum ^= sum << 1 ^ (sum >> 31) * ZECC_SCALAR_CHECK_TAIL;
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(sum >> (24 - 8 * i));
}

static uint8_t blinded_bits[2];

/* 1 * G once more, as K = 1 + 2^72 n. */
static void prepare_hardened(const char *name)
{
    static const uint8_t mask = 3, low[9] = {[8] = 1};
    static uint8_t scalar[ZECC_MAX_BYTES], check[4];
    prepare(name);
    const size_t length = r.curve->order_bytes + sizeof low;
    const size_t bits = r.curve->order_bits + 8 * sizeof low;
    memcpy(scalar, r.curve->order, r.curve->order_bytes);
    memcpy(scalar + r.curve->order_bytes, low, sizeof low);
    write_checksum(check, scalar, length);
    blinded_bits[0] = (uint8_t)(bits >> 8);
    blinded_bits[1] = (uint8_t)bits;

    const uint8_t *x = r.curve->generator + 1;
    const uint32_t size = r.curve->field_bytes;
    r.command.opcode = ZECC_HW_OPCODE_HARDENED_MUL;
    r.inputs[0] = (struct zecc_ioc_operand){ADDRESS(scalar), ZECC_SLOT_SCALAR, length};
    r.inputs[1] = (struct zecc_ioc_operand){ADDRESS(x), ZECC_SLOT_POINT_X, size};
    r.inputs[2] = (struct zecc_ioc_operand){ADDRESS(x + size), ZECC_SLOT_POINT_Y, size};
    r.inputs[3] = (struct zecc_ioc_operand){ADDRESS(check), ZECC_SLOT_SCALAR_CHECK, 4};
    r.inputs[4] = (struct zecc_ioc_operand){ADDRESS(&mask), ZECC_SLOT_MASK, 1};
    r.inputs[5] = (struct zecc_ioc_operand){ADDRESS(blinded_bits), ZECC_REG_BLINDED, 2};
    r.command.input_count = 6;
}

/* Whichever operand a hardened command leaves out, the last user's does not stand in for it. */
static void check_hardened_leftovers(void)
{
    for (size_t missing = 0; missing < 6; missing++) {
        prepare_hardened("B-163");
        CHECK(status_of_run() == ZECC_OK && has_answer());
        r.inputs[missing] = r.inputs[--r.command.input_count];
        CHECK(status_of_run() != ZECC_OK);
    }

    /* Nor does it if it came with a command that had no use for it. */
    prepare_hardened("B-163");
    r.command.opcode = ZECC_HW_OPCODE_VALIDATE;
    r.inputs[3].length = 0;
    EXPECT(status_of_run(), ZECC_OK);
    prepare_hardened("B-163");
    r.inputs[4].length = 0;
    EXPECT(status_of_run(), ZECC_ERR_ENTROPY);

    /* A checksum fails a plain command, but only its own. */
    prepare_hardened("B-163");
    r.command.opcode = ZECC_HW_OPCODE_VALIDATE;
    EXPECT(status_of_run(), ZECC_ERR_RESULT_CHECK);
    EXPECT(run_generator("B-163", NULL, NULL), ZECC_OK);

    /* The longest length that a user can ask for harms nobody. */
    prepare_hardened("P-256");
    memset(blinded_bits, 0xff, sizeof blinded_bits);
    CHECK(status_of_run() != ZECC_ERR_TIMEOUT);
    EXPECT(run_generator("P-256", NULL, NULL), ZECC_OK);
    prepare_hardened("B-233");
    CHECK(status_of_run() == ZECC_OK && has_answer());
    expect_clean_core();
}

static void collect_nothing(void *context)
{
    (void)context;
    CHECK(call(ZECC_IOC_COLLECT, &r.command.result) == ENOMSG);
}

static void submit_and_leave(void *context)
{
    (void)context;
    CHECK(call(ZECC_IOC_SUBMIT, &r.command) == 0 && r.command.result.status == ZECC_OK);
}

static void check_submissions(void)
{
    prepare("B-163");
    collect_nothing(NULL);
    submit_and_leave(NULL);
    CHECK(call(ZECC_IOC_SUBMIT, &r.command) == EBUSY);
    expect_end(spawn(collect_nothing, NULL), 0);
    /* The dead give up their places, and the living do not. */
    for (int i = 0; i < ZECC_IOC_MAX_SUBMITTED + 2; i++)
        expect_end(spawn(submit_and_leave, NULL), 0);
    CHECK(call(ZECC_IOC_COLLECT, &r.command.result) == 0 && has_answer());
    collect_nothing(NULL);

    submit_and_leave(NULL);
    close(node);
    node = open(board.path, O_RDWR);
    expect_clean_core();
}

static void wait_too_long(void *context)
{
    (void)context;
    prepare("B-163");
    r.command.timeout_us = UINT32_MAX;
    const uint64_t start = now_us();
    EXPECT(status_of_run(), ZECC_ERR_TIMEOUT);
    CHECK(now_us() - start < 2 * ZECC_IOC_MAX_TIMEOUT_US + 50000); /* the command, and its wipe */
}

static void check_timeouts(void)
{
    probe[ZECC_PROBE_FAULTS] = ZECC_FAULT_STUCK;
    const pid_t child = spawn(wait_too_long, NULL);
    usleep(100000);
    EXPECT(exercise_ecdh(dev), ZECC_ERR_LOCKED);
    expect_end(child, 0);
    probe[ZECC_PROBE_FAULTS] = 0;

    /* An impatient user cuts short no command but their own. */
    prepare("B-283");
    r.command.timeout_us = 0;
    EXPECT(status_of_run(), ZECC_ERR_TIMEOUT);
    expect_clean_core();
}

/* Changes a few random bytes of a request and its lists. */
static void check_random_requests(void)
{
    for (int round = 0; round < 400; round++) {
        prepare("K-163");
        r.command.opcode = ZECC_HW_OPCODE_VALIDATE;
        for (uint32_t changes = 1 + draw() % 3; changes; changes--) {
            uint8_t *bytes = draw() % 2 ? (uint8_t *)&r.command + draw() % sizeof r.command
                                        : (uint8_t *)r.inputs + draw() % sizeof *r.inputs;
            *bytes = (uint8_t)(draw() % 2 ? draw() : draw() % 4);
        }
        r.command.outputs = ADDRESS(&r.output); /* or we would scribble on ourselves */
        const int error = call(ZECC_IOC_RUN, &r.command);
        CHECK(error == 0 || error == EINVAL || error == EFAULT);
    }
    expect_clean_core();
}

int main(void)
{
    map_probe();
    CHECK(setgid(1000) == 0 && setuid(1000) == 0);
    open_board();
    node = open(board.path, O_RDWR);
    edge = edge_of_memory();

    check_numbers();
    check_fields();
    check_pointers();
    check_slots();
    check_constants();
    check_wrong_numbers();
    check_leftovers();
    check_hardened_leftovers();
    check_submissions();
    check_timeouts();
    check_random_requests();
    return 0;
}
