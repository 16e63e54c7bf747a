/* The program's settings, which main.c lists, and its way to give up. */
#ifndef BENCH_SETTINGS_H
#define BENCH_SETTINGS_H

#include "bench.h"

/* Prints one line and ends the program. */
__attribute__((noreturn, format(printf, 1, 2))) void bench_fail(const char *format, ...);

/* Keeps the words, and fails unless each is NAME=VALUE with a name in the list `known`. */
void bench_take_settings(char **given, int count, const char *known);

/* The value of a setting, or NULL. */
const char *bench_setting(const char *name);

/* Whether a setting lists the item, or is left out. */
bool bench_is_listed(const char *name, const char *item);

/* A setting from 1 to `limit`, or `fallback` if it is left out. */
size_t bench_number(const char *name, size_t fallback, size_t limit);

#endif
