#include "c_numbers.h"

#include <stdlib.h>

double c_strtod(const char *text, char **out_end)
{
    struct saved_locale previous = c_locale_enter();
    double number = strtod(text, out_end);
    c_locale_leave(previous);
    return number;
}

int c_vsnprintf(char *out_text, size_t size, const char *format, va_list arguments)
{
    struct saved_locale previous = c_locale_enter();
    int length = vsnprintf(out_text, size, format, arguments);
    c_locale_leave(previous);
    return length;
}

int c_snprintf(char *out_text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = c_vsnprintf(out_text, size, format, arguments);
    va_end(arguments);
    return length;
}
