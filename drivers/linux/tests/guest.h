/* What the test programs share. */
#ifndef GUEST_H
#define GUEST_H

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "exercise.h"
#include "zecc_linux.h"

extern zecc_linux board;
extern zecc_device *const dev;
extern volatile uint32_t *registers;

/* Opens the board as any program would. */
void open_board(void);

/* Maps the probe, and the core behind its driver's back. */
void map_probe(void);

uint64_t now_us(void);

/* A command for the engine that libzecc would choose, with no operands yet. */
zecc_command command_for(const char *curve, uint32_t opcode);
zecc_status run_command(const zecc_command *command, void (*overlap)(void *), void *context);

/* Computes 1 * G, and unless that fails, checks it. */
zecc_status run_generator(const char *curve, void (*overlap)(void *), void *context);

/* That the next caller can neither use a key nor read a result, and gets right answers. */
void expect_clean_core(void);

/* Forks a child that runs `body` and exits. */
pid_t spawn(void (*body)(void *), void *context);

/* Waits for a child, which must die of this signal, or with 0, succeed. */
void expect_end(pid_t child, int signal);

/* Sends this process a signal after so long, and again at that interval. */
void signal_every(int signal, long us);

/* Returns the end of a page of zeros, beyond which every access faults. */
uint8_t *edge_of_memory(void);

#endif
