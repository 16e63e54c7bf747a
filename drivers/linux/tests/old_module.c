/* This library on a module from before hardened mode, which lacks one flag in its answer. */
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "guest.h"
#include "zecc_ioctl.h"

int ioctl(int fd, unsigned long number, ...)
{
    va_list arguments;
    va_start(arguments, number);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    const int result = syscall(SYS_ioctl, fd, number, argument);
    if (number == ZECC_IOC_INFO)
        ((struct zecc_ioc_info *)argument)->flags &= ~ZECC_IOC_TAKES_HARDENED;
    return result;
}

int main(void)
{
    open_board();
    EXPECT(exercise_ecdh(dev), ZECC_OK);
    EXPECT(zecc_harden(dev, zecc_linux_random, NULL), ZECC_ERR_NOT_HARDENED);
    EXPECT(exercise_ecdh(dev), ZECC_ERR_NOT_HARDENED);
    return 0;
}
