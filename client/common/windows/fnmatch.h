/* As much of <fnmatch.h> as we use, for Windows: "*" and "?", in either letter case. */
#pragma once

#include <shlwapi.h>

#define FNM_CASEFOLD 0

static inline int fnmatch(const char *pattern, const char *name, int flags)
{
    return !PathMatchSpecA(name, pattern);
}
