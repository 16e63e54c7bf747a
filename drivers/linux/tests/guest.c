#include "guest.h"

#include <sys/wait.h>
#include <time.h>

zecc_linux board;
zecc_device *const dev = &board.device;
volatile uint32_t *probe, *registers;

void open_board(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (zecc_linux_open(&board, NULL) != ZECC_OK) {
        puts(board.error);
        exit(1);
    }
}

static void *map_physical(off_t address)
{
    const int fd = open("/dev/mem", O_RDWR | O_SYNC);
    void *window = mmap(NULL, 0x4000, PROT_READ | PROT_WRITE, MAP_SHARED, fd, address);
    CHECK(window != MAP_FAILED);
    close(fd);
    return window;
}

void map_probe(void)
{
    probe = map_physical(ZECC_PROBE_ADDRESS);
    registers = map_physical(ZECC_PROBE_ADDRESS - ZECC_WINDOW_BYTES);
}

uint64_t now_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000ull + now.tv_nsec / 1000;
}

zecc_command command_for(const char *name, uint32_t opcode)
{
    const zecc_curve *curve = zecc_curve_find(name);
    const zecc_info *info = zecc_device_info(dev);
    zecc_command command = {.opcode = opcode, .curve = curve->id};

    while (!(info->engines[command.engine].curves >> curve->id & 1))
        CHECK(++command.engine < info->engine_count);
    if (info->engines[command.engine].kind != ZECC_HW_ENGINE_KIND_WIDE_BINARY) {
        command.constants = curve->constants;
        command.constant_count = curve->constant_count;
    }
    return command;
}

zecc_status run_command(const zecc_command *command, void (*overlap)(void *), void *context)
{
    uint32_t cycles;
    return dev->port.run(dev->port.context, &cycles, command, dev->core.timeout_us,
                         overlap ? &(zecc_task){overlap, context} : NULL);
}

zecc_status run_generator(const char *name, void (*overlap)(void *), void *context)
{
    const zecc_curve *curve = zecc_curve_find(name);
    zecc_command command = command_for(name, ZECC_HW_OPCODE_PUBKEY);
    uint8_t x[ZECC_MAX_BYTES];

    memset(x, 0xaa, sizeof x);
    command.inputs = &(zecc_input){ZECC_SLOT_SCALAR, (const uint8_t[]){1}, 1};
    command.outputs = &(zecc_output){ZECC_SLOT_RESULT_X, x, curve->field_bytes};
    command.input_count = command.output_count = 1;
    const zecc_status status = run_command(&command, overlap, context);
    CHECK(status == ZECC_OK ? memcmp(x, curve->generator + 1, curve->field_bytes) == 0
                            : is_zero(x, curve->field_bytes));
    return status;
}

void expect_clean_core(void)
{
    const zecc_curve *curve = zecc_curve_find("B-233");
    const size_t length = curve->field_bytes;
    uint8_t results[3][ZECC_MAX_BYTES];

    zecc_command command = command_for("B-233", ZECC_HW_OPCODE_PUBKEY);
    EXPECT(run_command(&command, NULL, NULL), ZECC_ERR_SCALAR_ZERO);

    /* This opens the result slots for reading, and stores nothing in them. */
    command.opcode = ZECC_HW_OPCODE_VALIDATE;
    command.inputs = (zecc_input[]){{ZECC_SLOT_POINT_X, curve->generator + 1, length},
                                    {ZECC_SLOT_POINT_Y, curve->generator + 1 + length, length}};
    command.outputs = (zecc_output[]){{ZECC_SLOT_RESULT_X, results[0], ZECC_MAX_BYTES},
                                      {ZECC_SLOT_RESULT_Y, results[1], ZECC_MAX_BYTES},
                                      {ZECC_SLOT_RESULT_SUM, results[2], ZECC_MAX_BYTES}};
    command.input_count = 2;
    command.output_count = 3;
    memset(results, 0xaa, sizeof results);
    EXPECT(run_command(&command, NULL, NULL), ZECC_OK);
    CHECK(is_zero(results, sizeof results));
    EXPECT(exercise_ecdh(dev), ZECC_OK);
}

pid_t spawn(void (*body)(void *), void *context)
{
    const pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        body(context);
        _exit(0);
    }
    return child;
}

void expect_end(pid_t child, int signal)
{
    int status;
    CHECK(waitpid(child, &status, 0) == child);
    CHECK(signal ? WIFSIGNALED(status) && WTERMSIG(status) == signal : status == 0);
}

void signal_every(int signal, long us)
{
    const struct timespec interval = {us / 1000000, us % 1000000 * 1000};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = signal};
    timer_t timer;
    CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
    CHECK(timer_settime(timer, 0, &(struct itimerspec){interval, interval}, NULL) == 0);
}

uint8_t *edge_of_memory(void)
{
    const size_t page = sysconf(_SC_PAGESIZE);
    uint8_t *pages =
        mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return pages + page;
}
