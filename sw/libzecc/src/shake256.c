#include "shake256.h"

static const uint64_t round_constants[24] = {
    0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000,
    0x000000000000808b, 0x0000000080000001, 0x8000000080008081, 0x8000000000008009,
    0x000000000000008a, 0x0000000000000088, 0x0000000080008009, 0x000000008000000a,
    0x000000008000808b, 0x800000000000008b, 0x8000000000008089, 0x8000000000008003,
    0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
    0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008,
};

static const uint8_t rotations[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                      25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};

static uint64_t rotate(uint64_t lane, unsigned count)
{
    return lane << count | lane >> (64 - count) % 64;
}

/* Keccak-f[1600]. The lane at (x, y) has index x + 5y. */
ZECC_NOINLINE static void permute(uint64_t *lane)
{
    uint64_t parity[5], moved[25];
    for (size_t round = 0; round < COUNT(round_constants); round++) {
        UNROLLED
        for (size_t x = 0; x < 5; x++)
            parity[x] = lane[x] ^ lane[x + 5] ^ lane[x + 10] ^ lane[x + 15] ^ lane[x + 20];
        UNROLLED
        for (size_t i = 0; i < 25; i++) { /* theta, rho and pi */
            const size_t x = i % 5, y = i / 5;
            const uint64_t mixed = lane[i] ^ parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
            moved[y + 5 * ((2 * x + 3 * y) % 5)] = rotate(mixed, rotations[i]);
        }
        UNROLLED
        for (size_t i = 0; i < 25; i++) { /* chi */
            const size_t row = i - i % 5;
            lane[i] = moved[i] ^ (~moved[row + (i + 1) % 5] & moved[row + (i + 2) % 5]);
        }
        lane[0] ^= round_constants[round];
    }
}

/* A compiler keeps lanes all over permute's frame, where wiping the variables would miss them. This
 * larger frame takes its place. */
ZECC_NOINLINE static void wipe_stack(void)
{
    uint64_t frame[64];
    zecc_wipe(frame, sizeof frame);
}

static void add_byte(zecc_shake256 *state, size_t position, uint8_t byte)
{
    state->lane[position / 8] ^= (uint64_t)byte << 8 * (position % 8);
}

static uint64_t read_lane(const uint8_t *data)
{
    uint64_t lane = 0;
    UNROLLED
    for (size_t i = 0; i < 8; i++)
        lane |= (uint64_t)data[i] << 8 * i;
    return lane;
}

void zecc_shake256_absorb(zecc_shake256 *state, const uint8_t *data, size_t length)
{
    const int permutes = length >= ZECC_SHAKE256_RATE - state->position;
    while (length > 0) {
        const size_t step = state->position % 8 == 0 && length >= 8 ? 8 : 1;
        if (step == 8)
            state->lane[state->position / 8] ^= read_lane(data);
        else
            add_byte(state, state->position, *data);
        data += step;
        length -= step;
        state->position += step;
        if (state->position == ZECC_SHAKE256_RATE) {
            permute(state->lane);
            state->position = 0;
        }
    }
    if (permutes)
        wipe_stack();
}

void zecc_shake256_finish(zecc_shake256 *state, uint8_t *output, size_t length)
{
    add_byte(state, state->position, 0x1f);
    add_byte(state, ZECC_SHAKE256_RATE - 1, 0x80);
    permute(state->lane);
    wipe_stack();
    for (size_t i = 0; i < length; i++)
        output[i] = (uint8_t)(state->lane[i / 8] >> 8 * (i % 8));
}
