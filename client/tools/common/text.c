#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "checked.h"

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        text = NULL;
    va_end(arguments);
    return checked(text);
}

bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool ends_with(const char *text, const char *end)
{
    if (strlen(text) < strlen(end))
        return false;
    return strcasecmp(text + strlen(text) - strlen(end), end) == 0;
}
