#ifndef GUEST_H
#define GUEST_H

#include "exercise.h"
#include "zecc_xilinx.h"

static zecc_baremetal board;
static zecc_device *const dev = &board.device;

static inline void open_board(zecc_wait wait)
{
    EXPECT(zecc_xilinx_open(&board, ZECC_BASE_ADDRESS), ZECC_OK);
    if (wait == ZECC_WAIT_INTERRUPT)
        EXPECT(zecc_xilinx_use_interrupt(&board, ZECC_INTERRUPT_ID), ZECC_OK);
}

#endif
