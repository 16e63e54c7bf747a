#include "context.h"

#include <stdarg.h>

int zp_error(const zp_provider *provider, const char *file, int line, const char *function,
             zp_reason reason, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    provider->new_error(provider->handle);
    provider->set_error_debug(provider->handle, file, line, function);
    provider->vset_error(provider->handle, reason, format, arguments);
    va_end(arguments);
    return 0;
}
