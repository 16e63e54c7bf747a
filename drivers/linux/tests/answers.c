/* answers poll|interrupt: every operation on every curve, and then hardened mode. */
#include "guest.h"

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    const int polls = strcmp(argv[1], "poll") == 0;
    map_probe();
    open_board();
    EXPECT(zecc_linux_set_wait(&board, polls ? ZECC_WAIT_POLL : ZECC_WAIT_INTERRUPT), ZECC_OK);

    uint64_t commands = count(ZECC_COUNT_COMMANDS), interrupts = count(ZECC_COUNT_INTERRUPTS);
    const int curves = exercise_answers(dev);
    const int hardened = exercise_hardened(dev, zecc_linux_random, NULL);
    commands = count(ZECC_COUNT_COMMANDS) - commands;
    interrupts = count(ZECC_COUNT_INTERRUPTS) - interrupts;
    CHECK(interrupts == (polls ? 0 : commands));
    printf("%s by %s: %d curves, hardened %d\n", board.path, argv[1], curves, hardened);
    return 0;
}
