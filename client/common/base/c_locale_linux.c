#include "c_locale.h"

#include <locale.h>
#include <stdlib.h>

struct saved_locale c_locale_enter(void)
{
    /* glibc and musl return a static object for this locale, so it is cheap and cannot fail. */
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale)
        abort();
    return (struct saved_locale){.locale = uselocale(c_locale)};
}

void c_locale_leave(struct saved_locale previous)
{
    locale_t c_locale = uselocale(previous.locale);
    freelocale(c_locale);
}
