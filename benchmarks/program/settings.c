#include "settings.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int word_count;
static char **words;

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf(BENCH_LINE "error: ");
    vprintf(format, arguments);
    printf("\n");
    va_end(arguments);
    exit(1);
}

static const char *value_of(const char *word, const char *name)
{
    const size_t length = strlen(name);
    return strncmp(word, name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

const char *bench_setting(const char *name)
{
    for (int i = 0; i < word_count; i++) {
        if (value_of(words[i], name))
            return value_of(words[i], name);
    }
    return NULL;
}

static bool contains(const char *list, const char *item, size_t length)
{
    for (size_t step; *list; list += step + (list[step] == ',')) {
        step = strcspn(list, ",");
        if (step == length && strncmp(list, item, length) == 0)
            return true;
    }
    return false;
}

bool bench_is_listed(const char *name, const char *item)
{
    return !bench_setting(name) || contains(bench_setting(name), item, strlen(item));
}

size_t bench_number(const char *name, size_t fallback, size_t limit)
{
    char *end;
    if (!bench_setting(name))
        return fallback;
    const unsigned long value = strtoul(bench_setting(name), &end, 10);
    if (*end || value < 1 || value > limit)
        bench_fail("%s must be from 1 to %u", name, (unsigned)limit);
    return value;
}

void bench_take_settings(char **given, int count, const char *known)
{
    words = given;
    word_count = count;
    for (int i = 0; i < count; i++) {
        if (!strchr(words[i], '=') || !contains(known, words[i], strcspn(words[i], "=")))
            bench_fail("%s is not NAME=VALUE with one of the names %s", words[i], known);
    }
}
