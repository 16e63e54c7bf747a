#include "internal.h"

zecc_status zecc_first_error(zecc_status first, zecc_status second)
{
    return first != ZECC_OK ? first : second;
}

zecc_status zecc_finish(zecc_status status, void *output, size_t length)
{
    if (status != ZECC_OK && output)
        zecc_wipe(output, length);
    return status;
}
