/* What newlib needs under it in QEMU: a console on UART 1, a heap, and a way out. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define UART(offset) (*(volatile uint32_t *)(0xe0001000u + (offset)))
enum { UART_CONTROL = 0, UART_STATUS = 0x2c, UART_DATA = 0x30, UART_ON = 0x14, UART_FULL = 0x10 };

#define SLCR(offset) (*(volatile uint32_t *)(0xf8000000u + (offset)))
enum { SLCR_UNLOCK = 8, SLCR_KEY = 0xdf0d, SLCR_RESET = 0x200 };

int main(void);

int _write(int file, const char *data, int length)
{
    (void)file;
    for (int i = 0; i < length; i++) {
        while (UART(UART_STATUS) & UART_FULL) {
        }
        UART(UART_DATA) = (uint8_t)data[i];
    }
    return length;
}

/* libzecc needs none, but printf and the libraries of the benchmark do. */
void *_sbrk(ptrdiff_t more)
{
    static uint64_t heap[1 << 20];
    static ptrdiff_t used;
    if (more > (ptrdiff_t)sizeof heap - used) {
        errno = ENOMEM;
        return (void *)-1;
    }
    used += more;
    return (char *)heap + used - more;
}

/* Under -no-reboot, a reset ends QEMU. */
void _exit(int status)
{
    static const char marker[] = "\n" STANDIN_MARKER "\n";
    if (status == 0)
        _write(1, marker, sizeof marker - 1);
    SLCR(SLCR_UNLOCK) = SLCR_KEY;
    SLCR(SLCR_RESET) = 1;
    for (;;)
        __asm__ volatile("wfi");
}

void _fini(void)
{
}

void standin_main(void)
{
    UART(UART_CONTROL) = UART_ON;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    exit(main());
}

void standin_fault(void *address)
{
    printf("\nan exception, near %p\n", address);
    exit(1);
}
