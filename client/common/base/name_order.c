#include "name_order.h"

#include <string.h>

static const char DIGITS[] = "0123456789";

/* Leading zeros count as digits, so that only equal names compare as equal. */
int name_compare(const char *a, const char *b)
{
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    size_t start = same;
    while (start > 0 && strchr(DIGITS, a[start - 1]))
        start--;

    size_t digits_of_a = strspn(a + start, DIGITS);
    size_t digits_of_b = strspn(b + start, DIGITS);
    if (digits_of_a > 0 && digits_of_b > 0 && digits_of_a != digits_of_b)
        return digits_of_a < digits_of_b ? -1 : 1;
    return strcmp(a + same, b + same);
}

int name_compare_items(const void *a, const void *b)
{
    return name_compare(*(const char *const *)a, *(const char *const *)b);
}
