#include "ini_values.h"

#include <math.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "c_numbers.h"

enum {
    LONGEST_NUMBER = 128, /* bytes */
};

static const char DIGITS[] = "0123456789";

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

size_t ini_space_length(const char *text)
{
    /* These come with text that is pasted from a web page, or from another file. */
    static const char *const spaces[] = {
        "\u00a0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200b", "\u202f", "\u3000", "\ufeff",
    };
    if ((unsigned char)*text < 0x80)
        return ascii_is_space(*text);
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (starts_with(text, spaces[i]))
            return strlen(spaces[i]);
    }
    return 0;
}

static const char *skip_spaces(const char *text)
{
    while (ini_space_length(text) > 0)
        text += ini_space_length(text);
    return text;
}

char *ini_trim(char *text)
{
    char *start = (char *)skip_spaces(text);
    char *end = start;
    for (char *at = start; *at; at = (char *)skip_spaces(end))
        end = at + 1;
    *end = '\0';
    return start;
}

const struct ini_quotes *ini_quotes_at(const char *text)
{
    static const struct ini_quotes quotes[] = {
        {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}, {"„", "“"}, {"«", "»"},
    };
    for (size_t i = 0; i < COUNT_OF(quotes); i++) {
        if (starts_with(text, quotes[i].opening))
            return &quotes[i];
    }
    return NULL;
}

char *ini_unquote(char *text)
{
    const struct ini_quotes *quotes = ini_quotes_at(text);
    if (!quotes)
        return text;
    char *inside = text + strlen(quotes->opening);
    char *closing = strstr(inside, quotes->closing);
    if (!closing || closing[strlen(quotes->closing)])
        return text;
    *closing = '\0';
    return inside;
}

void ini_lower(char *text)
{
    ascii_make_lower(text);
}

void ini_join_spaces(char *text)
{
    char *kept = text;
    for (const char *at = skip_spaces(text); *at;) {
        *kept++ = *at++;
        const char *next = skip_spaces(at);
        if (next > at && *next)
            *kept++ = ' ';
        at = next;
    }
    *kept = '\0';
}

char *ini_next_item(char **rest, const char *separators)
{
    while (*rest) {
        char *item = ini_trim(ini_unquote(ini_trim(strsep(rest, separators))));
        if (*item)
            return item;
    }
    return NULL;
}

bool ini_to_bool(const char *text, bool *out_bool, struct failure *failure)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (ascii_case_equal(text, words[i])) {
            *out_bool = i % 2;
            return true;
        }
    }
    if (failure)
        fail(failure, FAILURE_INVALID, "\"%.128s\" is neither yes nor no", text);
    return false;
}

/* True for "1,000" or "-12,500", where the comma could also set off the thousands. */
static bool could_be_thousands(const char *text)
{
    if (*text == '-' || *text == '+')
        text++;
    size_t digits = strspn(text, DIGITS);
    if (digits == 0 || digits > 3 || *text == '0' || text[digits] != ',')
        return false;
    const char *group = text + digits + 1;
    return strspn(group, DIGITS) == 3 && !group[3];
}

static bool parse_number(const char *text, double *out_number)
{
    static const char typeset_minus[] = "\u2212";
    char plain[LONGEST_NUMBER];
    int length;
    if (starts_with(text, typeset_minus))
        length = snprintf(plain, sizeof plain, "-%s", text + strlen(typeset_minus));
    else
        length = snprintf(plain, sizeof plain, "%s", text);
    if (length >= LONGEST_NUMBER || strpbrk(plain, "xX") || could_be_thousands(plain))
        return false;
    char *comma = strchr(plain, ',');
    if (comma && ascii_is_digit(comma[1]))
        *comma = '.';

    char *end;
    double number = c_strtod(plain, &end);
    if (end == plain || *end || !isfinite(number))
        return false;
    *out_number = number;
    return true;
}

bool ini_to_number(const char *text, double *out_number, struct failure *failure)
{
    if (parse_number(text, out_number))
        return true;
    if (!failure)
        return false;
    if (!could_be_thousands(text))
        return fail(failure, FAILURE_INVALID, "\"%.128s\" is not a number", text);
    int whole = (int)strcspn(text, ",");
    const char *group = text + whole + 1;
    return fail(failure, FAILURE_INVALID,
                "\"%s\" could be %.*s%s or %.*s.%s; write a decimal point, or no comma", text,
                whole, text, group, whole, text, group);
}

/* Commas set positions apart here, so "0,5" could be two of them or one. */
static bool could_have_decimal_comma(const char *text)
{
    for (const char *zero = strstr(text, "0,"); zero; zero = strstr(zero + 1, "0,")) {
        if (ascii_is_digit(zero[2]))
            return true;
    }
    return false;
}

static bool parse_positions(char *text, double out_positions[3], size_t *out_count)
{
    *out_count = 0;
    for (const char *item = ini_next_item(&text, ","); item; item = ini_next_item(&text, ",")) {
        double position;
        if (*out_count == 3 || !parse_number(item, &position) || fabs(position) > 1)
            return false;
        out_positions[(*out_count)++] = position;
    }
    return true;
}

static bool are_in_order(const double *positions, size_t count)
{
    if (count == 2)
        return positions[0] != positions[1];
    return count == 3 && (positions[1] - positions[0]) * (positions[2] - positions[1]) > 0;
}

bool ini_to_range(const char *text, double out_positions[3], size_t *out_count,
                  struct failure *failure)
{
    char *copy = alloc_text(text);
    bool is_parsed = parse_positions(copy, out_positions, out_count);
    free(copy);
    if (is_parsed && !could_have_decimal_comma(text) && are_in_order(out_positions, *out_count))
        return true;
    return fail(failure, FAILURE_INVALID,
                "a range is two positions from -1 to 1 (\"1, -0.9\": rest, full), or three in "
                "order (low, centre, high), with decimal points and a space after each comma");
}

/* Returns what follows the id, or NULL if none starts here. */
static const char *take_id(const char *text, uint16_t *out_id)
{
    text = skip_spaces(text);
    if (ascii_case_starts_with(text, "0x"))
        text += 2;
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (length == 0 || length > 4)
        return NULL;
    *out_id = (uint16_t)strtoul(text, NULL, 16);
    return skip_spaces(text + length);
}

bool ini_to_usb_ids(const char *text, struct usb_ids *out_ids)
{
    text = take_id(text, &out_ids->vendor);
    if (!text || *text != ':')
        return false;
    text = take_id(text + 1, &out_ids->product);
    return text && !*text;
}

bool ini_names_are_alike(const char *a, const char *b)
{
    for (a = skip_spaces(a), b = skip_spaces(b); *a && *b;) {
        if (ascii_to_lower(*a++) != ascii_to_lower(*b++))
            return false;
        bool a_has_gap = ini_space_length(a) > 0;
        bool b_has_gap = ini_space_length(b) > 0;
        a = skip_spaces(a);
        b = skip_spaces(b);
        if (*a && a_has_gap != b_has_gap)
            return false;
    }
    return !*a && !*b;
}
