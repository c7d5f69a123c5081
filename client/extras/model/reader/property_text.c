#include "property_text.h"

#include <ctype.h>
#include <string.h>

struct text text_trimmed(const char *start, size_t length)
{
    for (; length > 0 && isspace((unsigned char)*start); length--)
        start++;
    while (length > 0 && isspace((unsigned char)start[length - 1]))
        length--;
    return (struct text){start, length};
}

struct text text_of(const json_t *value)
{
    if (!json_is_string(value))
        return (struct text){"", 0};
    return text_trimmed(json_string_value(value), json_string_length(value));
}

bool text_starts_with(struct text text, const char *prefix)
{
    return text.length >= strlen(prefix) && strncasecmp(text.start, prefix, strlen(prefix)) == 0;
}

bool text_is(struct text text, const char *prefix, const char *rest)
{
    return text.length == strlen(prefix) + strlen(rest) && text_starts_with(text, prefix) &&
           strncasecmp(text.start + strlen(prefix), rest, strlen(rest)) == 0;
}

int text_choose(const json_t *value, const char *const *choices)
{
    int index = 0;
    while (choices[index] && !text_is(text_of(value), "", choices[index]))
        index++;
    return index;
}
