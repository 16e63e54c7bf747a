/* Prints the estimated time of a call in plain and in hardened mode, as a table in Markdown. The
 * curve is loaded, and the random bytes are the kernel's. */
#include "guest.h"

#define ROUNDS 5

typedef struct cost {
    double whole_us, core_us;
    double unchecked_us; /* until a second command is prepared, as a signature's check is */
    double random_us;    /* of that, in the random source */
} cost;

static zecc_private_key key;
static zecc_public_key pub;
static uint8_t output[ZECC_MAX_SIGNATURE_BYTES];

static zecc_port port;
static int commands;
static uint64_t check_ns, random_ns;

static uint64_t now_ns(void)
{
    return count(ZECC_COUNT_NANOSECONDS);
}

static int timed_random(void *context, unsigned char *buffer, size_t length)
{
    const uint64_t start = now_ns();
    const int result = zecc_linux_random(context, buffer, length);
    if (commands == 0)
        random_ns += now_ns() - start;
    else if (!check_ns)
        check_ns = start;
    return result;
}

static zecc_status timed_run(void *context, uint32_t *cycles, const zecc_command *command,
                             uint32_t timeout_us, const zecc_task *meanwhile)
{
    if (commands++ && !check_ns)
        check_ns = now_ns();
    return port.run(context, cycles, command, timeout_us, meanwhile);
}

static zecc_status ecdh(void)
{
    return zecc_ecdh(dev, output, key.curve->field_bytes, &key, &pub);
}

static zecc_status sign(void)
{
    static const uint8_t message[32];
    size_t length;
    return zecc_sign(dev, output, sizeof output, &length, &key, message, sizeof message, NULL);
}

static zecc_status derive(void)
{
    key.prepared = 0;
    return zecc_derive_public_key(dev, &pub, &key);
}

static int compare(const void *a, const void *b)
{
    const double difference = ((const cost *)a)->whole_us - ((const cost *)b)->whole_us;
    return (difference > 0) - (difference < 0);
}

static cost median(const char *name, zecc_status (*call)(void))
{
    cost costs[ROUNDS];
    /* How many draws a signature's nonce takes depends on the key. */
    EXPECT(zecc_generate_key(dev, &key, &pub, zecc_curve_find(name), same_key, NULL), ZECC_OK);
    for (int i = 0; i < ROUNDS; i++) {
        check_ns = random_ns = commands = 0;
        const uint64_t cycles = zecc_cycles(dev), start = now_ns();
        const zecc_status status = call();
        const uint64_t end = now_ns();
        EXPECT(status, ZECC_OK);
        costs[i] = (cost){(end - start) / 1e3,
                          1e3 * (zecc_cycles(dev) - cycles) / probe[ZECC_PROBE_CLOCK_KHZ],
                          ((check_ns ? check_ns : end) - start) / 1e3, random_ns / 1e3};
    }
    qsort(costs, ROUNDS, sizeof *costs, compare);
    return costs[ROUNDS / 2];
}

int main(void)
{
    /* Without tables, a signature would take the ladder of that curve's ECDH in place of a comb. */
    static const struct {
        const char *curve, *ladder;
    } calls[] = {{"B-163", NULL}, {"B-233", NULL},    {"P-256", NULL},    {"X25519", NULL},
                 {"X448", NULL},  {"B-233", "B-233"}, {"P-256", "P-256"}, {"Ed25519", "X25519"}};
    double plain[COUNT(calls)], without_tables[COUNT(calls)];

    map_probe();
    open_board();
    port = dev->port;
    dev->port.run = timed_run;
    for (size_t i = 0; i < COUNT(calls); i++) {
        const char *curve = calls[i].curve, *ladder = calls[i].ladder;
        plain[i] = without_tables[i] = median(curve, ladder ? sign : ecdh).whole_us;
        if (ladder && zecc_curve_find(curve)->form != ZECC_FORM_BINARY)
            without_tables[i] += median(ladder, ecdh).core_us - median(curve, derive).core_us;
    }

    EXPECT(zecc_harden(dev, timed_random, NULL), ZECC_OK);
    puts("| Call, µs | Plain | Plain without tables | Hardened | Ratio | In `getrandom` | With the "
         "check |\n|---|--:|--:|--:|--:|--:|--:|");
    for (size_t i = 0; i < COUNT(calls); i++) {
        const cost found = median(calls[i].curve, calls[i].ladder ? sign : ecdh);
        printf("| %s %s | %.1f | %.1f | %.1f | %.2f | %.1f |", calls[i].curve,
               calls[i].ladder ? "sign" : "ECDH", plain[i], without_tables[i], found.unchecked_us,
               found.unchecked_us / without_tables[i], found.random_us);
        printf(calls[i].ladder ? " %.1f |\n" : " |\n", found.whole_us);
    }
    return 0;
}
