#include "c_locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* The old msvcrt.dll cannot give a thread a locale of its own. There, this sets the process's. */
struct saved_locale c_locale_enter(void)
{
    struct saved_locale previous = {0};
    const char *name = setlocale(LC_ALL, NULL);
    if (strcmp(name, "C") == 0)
        return previous;
    previous.locale = strdup(name);
    if (!previous.locale)
        return previous;
    previous.mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return previous;
}

void c_locale_leave(struct saved_locale previous)
{
    if (!previous.locale)
        return;
    setlocale(LC_ALL, previous.locale);
    free(previous.locale);
    if (previous.mode == _DISABLE_PER_THREAD_LOCALE)
        _configthreadlocale(previous.mode);
}
