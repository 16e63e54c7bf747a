/* Runs the calls on the Cortex-A9, and prints each one's instructions and the stack that it left.
 * Commands take no time here, so nothing waits. trace.c sees the two writes to LATCH around each
 * call. */
#include "guest.h"

#include "calls.h"

#define PAINT 0x5aa5c33cu
#define PAINTED_WORDS 2048

static volatile uint32_t *top;
static uint32_t first_instruction;

static uint32_t latch_instructions(void)
{
    probe[ZECC_PROBE_LATCH] = 1;
    return probe[ZECC_PROBE_COUNTERS + 2 * ZECC_COUNT_INSTRUCTIONS];
}

void begin_call(void)
{
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (int i = 1; i <= PAINTED_WORDS; i++)
        top[-i] = PAINT;
    first_instruction = latch_instructions();
}

void end_call(const test_case *given, int hardened, const char *name, zecc_status status)
{
    const uint32_t instructions = latch_instructions() - first_instruction;
    int used = PAINTED_WORDS;
    while (used > 0 && top[-used] == PAINT)
        used--;
    static uint32_t left[PAINTED_WORDS]; /* since printf will use the stack */
    for (int i = 0; i < used; i++)
        left[i] = top[i - used];
    EXPECT(status, ZECC_OK);
    printf("%s %s %s %s %lu ", given->curve, hardened ? "hardened" : "plain", name, given->key_name,
           (unsigned long)instructions);
    for (int i = 0; i < used; i++)
        printf("%08lx", (unsigned long)left[i]);
    printf("\n");
}

/* Only Valgrind has marks. */
void make_secret(void *data, size_t length)
{
    (void)data, (void)length;
}

void expect_secret(const void *data, size_t length)
{
    (void)data, (void)length;
}

void expect_public(const void *data, size_t length)
{
    (void)data, (void)length;
}

int main(void)
{
    probe[ZECC_PROBE_INSTANT] = 1;
    for (int hardened = 0; hardened < 2; hardened++) {
        open_board(ZECC_WAIT_POLL);
        for (const test_case *given = cases; given->curve; given++)
            run_calls(dev, given, hardened, 0);
    }
    return 0;
}
