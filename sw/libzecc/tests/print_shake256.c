/* Prints SHAKE256 of the bytes 0, 1, 2 and so on, for each length below LIMIT, fed in pieces.
 * Usage: print_shake256 LIMIT PIECE */
#include <stdio.h>
#include <stdlib.h>

#include "../src/shake256.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const size_t limit = strtoul(argv[1], NULL, 10), piece = strtoul(argv[2], NULL, 10);
    uint8_t *input = malloc(limit), output[ZECC_SHAKE256_RATE];
    for (size_t length = 0; length < limit; length++) {
        zecc_shake256 state = {{0}, 0};
        for (size_t at = 0; at < length; at += piece)
            zecc_shake256_absorb(&state, input + at, length - at < piece ? length - at : piece);
        zecc_shake256_finish(&state, output, sizeof output);
        for (size_t i = 0; i < sizeof output; i++)
            printf("%02x", output[i]);
        putchar('\n');
        input[length] = (uint8_t)length;
    }
    free(input);
    return 0;
}
