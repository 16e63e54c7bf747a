/* Comes before each of the library's files, in the build that runs under Valgrind. */
#include <valgrind/memcheck.h>

#define ZECC_DECLASSIFY(data, length, reason) ((void)VALGRIND_MAKE_MEM_DEFINED(data, length))
