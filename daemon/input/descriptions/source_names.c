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

/* With how many there can be. */
static const struct source_name numbered_names[] = {{"axis/", EV_ABS, 64},
                                                    {"button/", EV_KEY, 256}};

bool source_parse(const char *text, struct described_source *out_source, struct failure *failure)
{
    for (size_t i = 0; i < COUNT_OF(numbered_names); i++) {
        const struct source_name *row = &numbered_names[i];
        if (!ascii_case_starts_with(text, row->name))
            continue;
        const char *digits = text + strlen(row->name);
        unsigned long number = strtoul(digits, NULL, 10);
        *out_source = (struct described_source){row->type, (uint16_t)number, true};
        return (*digits && !digits[strspn(digits, "0123456789")] && number < row->code) ||
               fail(failure, FAILURE_INVALID, "\"%.128s\" is none of %s0 to %s%d", text, row->name,
                    row->name, row->code - 1);
    }
    for (const struct source_name *row = kernel_names; row < kernel_names + COUNT_OF(kernel_names);
         row++) {
        *out_source = (struct described_source){row->type, row->code, false};
        if (ascii_case_equal(text, row->name))
            return true;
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
