#include "source_names.h"

#include <linux/input-event-codes.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "spelling.h"

struct source_name {
    const char *name;
    uint16_t type;
    uint16_t code;
};

static const struct source_name kernel_names[] = {
#include "source_names.inc"
};

/* A raw joystick's names, which end with a number below `count`. */
static const struct numbered_name {
    const char *prefix;
    uint16_t type;
    uint16_t count;
} numbered_names[] = {
    {"axis/", EV_ABS, 64},
    {"button/", EV_KEY, 256},
};

static bool parse_numbered(const struct numbered_name *row, const char *text,
                           struct described_source *out_source, struct failure *failure)
{
    const char *digits = text + strlen(row->prefix);
    bool is_number = *digits && !digits[strspn(digits, "0123456789")];
    unsigned long number = strtoul(digits, NULL, 10);
    if (!is_number || number >= row->count)
        return fail(failure, FAILURE_INVALID, "\"%.128s\" is none of %s0 to %s%d", text,
                    row->prefix, row->prefix, row->count - 1);
    *out_source =
        (struct described_source){.type = row->type, .code = (uint16_t)number, .numbered = true};
    return true;
}

bool source_parse(const char *text, struct described_source *out_source, struct failure *failure)
{
    for (size_t i = 0; i < COUNT_OF(numbered_names); i++) {
        if (ascii_case_starts_with(text, numbered_names[i].prefix))
            return parse_numbered(&numbered_names[i], text, out_source, failure);
    }
    for (size_t i = 0; i < COUNT_OF(kernel_names); i++) {
        const struct source_name *row = &kernel_names[i];
        if (ascii_case_equal(text, row->name)) {
            *out_source = (struct described_source){.type = row->type, .code = row->code};
            return true;
        }
    }
    fail(failure, FAILURE_INVALID,
         "\"%.128s\" is no axis or button, such as axis/2, button/4, ABS_Z or BTN_LEFT", text);
    if (*text == '-' || *text == '+') {
        failure_append(failure, "; to turn an axis round or take half of it, give it a range");
        return false;
    }
    struct spelling spelling = {.typed = text};
    for (size_t i = 0; i < COUNT_OF(kernel_names); i++)
        spelling_offer(&spelling, kernel_names[i].name);
    spelling_suggest(&spelling, failure);
    return false;
}
