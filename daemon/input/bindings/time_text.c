#include "time_text.h"

#include "alloc.h"
#include "ascii.h"
#include "ini_values.h"
#include "name_limits.h"

static const char DIGITS[] = "0123456789";

/* True if a space and a word come before that place, so that no input can start there. */
static bool follows_word(const char *line, const char *place)
{
    const char *end = place;
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return end < place && end > line && !strchr("+-&,", end[-1]);
}

bool time_text_replace_commas(char *line, bool has_digit_keys, struct failure *failure)
{
    for (char *comma = strchr(line, ','); comma; comma = strchr(comma + 1, ',')) {
        const char *start = comma;
        while (start > line && ascii_is_digit(start[-1]))
            start--;
        int whole_length = (int)(comma - start);
        size_t fraction_length = strspn(comma + 1, DIGITS);
        if (whole_length == 0 || fraction_length == 0 || !follows_word(line, start))
            continue;
        if (has_digit_keys && fraction_length == 1 && *start != '0')
            return fail(failure, FAILURE_INVALID,
                        "\"%.*s,%c\" could be one time, or a time and the key %c; write a point, "
                        "or a space after the comma",
                        whole_length, start, comma[1], comma[1]);
        *comma = '.';
    }
    return true;
}

bool time_text_is_number(const char *word)
{
    if (*word == '-')
        word++;
    return ascii_is_digit(*word) || *word == '.';
}

bool time_text_parse(const char *word, size_t length, double *out_seconds, struct failure *failure)
{
    char number[MAX_NAME + 1];
    snprintf(number, sizeof number, "%.*s", (int)length, word);
    if (ini_to_number(number, out_seconds, NULL) && *out_seconds >= SHORTEST_TIME &&
        *out_seconds <= LONGEST_TIME)
        return true;
    return fail(failure, FAILURE_INVALID,
                "\"%s\" is not a time; write a number of seconds from 0.01 to 60, with no unit",
                number);
}
