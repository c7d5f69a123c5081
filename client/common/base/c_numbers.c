#include "c_numbers.h"

#include <stdlib.h>

locale_t c_locale_enter(void)
{
    /* glibc and musl return a static object for this locale, so it is cheap and cannot fail. */
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale)
        abort();
    return uselocale(c_locale);
}

void c_locale_leave(locale_t previous)
{
    locale_t c_locale = uselocale(previous);
    freelocale(c_locale);
}

double c_strtod(const char *text, char **out_end)
{
    locale_t previous = c_locale_enter();
    double number = strtod(text, out_end);
    c_locale_leave(previous);
    return number;
}

int c_vsnprintf(char *out_text, size_t size, const char *format, va_list arguments)
{
    locale_t previous = c_locale_enter();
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

int c_fprintf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    locale_t previous = c_locale_enter();
    int length = vfprintf(stream, format, arguments);
    c_locale_leave(previous);
    va_end(arguments);
    return length;
}
