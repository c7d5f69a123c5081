#include "model_match.h"

#include <fnmatch.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "c_numbers.h"
#include "spelling.h"

enum {
    ID_DIGITS = 4,
    IDS_SIZE = sizeof "0000:0000",
    MAX_ITEMS = 64,
};

static const char HEX_DIGITS[] = "0123456789abcdefABCDEF";

static bool starts_with_ids(const char *text)
{
    if (strspn(text, HEX_DIGITS) != ID_DIGITS)
        return false;
    if (text[ID_DIGITS] != ':' && text[ID_DIGITS] != '-')
        return false;
    return strspn(text + ID_DIGITS + 1, HEX_DIGITS) == ID_DIGITS;
}

/* A device's whole id will do too. It has the USB ids within it, with a dash between them. */
static bool find_ids_within(const char *text, struct usb_ids *out_ids)
{
    for (; *text; text++) {
        if (!starts_with_ids(text))
            continue;
        char ids[IDS_SIZE];
        snprintf(ids, sizeof ids, "%.4s:%.4s", text, text + ID_DIGITS + 1);
        return ini_to_usb_ids(ids, out_ids);
    }
    return false;
}

static void add_item(struct model_match *match, struct match_item item)
{
    match->items = array_reserve(match->items, &match->capacity, match->count + 1, sizeof item);
    match->items[match->count++] = item;
}

/* No device has a name such as "046d:c24g", "046d c24f" or "046d". */
static bool is_meant_as_ids(const char *text)
{
    if (strchr(text, ':') && !strpbrk(text, " \t*?"))
        return true;
    for (const char *at = text; *at; at++) {
        if (!strchr(HEX_DIGITS, *at) && !strchr("xX .-_/", *at))
            return false;
    }
    return true;
}

static bool parse_item(struct model_match *match, char *text, struct failure *failure)
{
    struct match_item item = {0};
    if (match->count >= MAX_ITEMS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d items", MAX_ITEMS);
    if (ini_to_usb_ids(text, &item.ids)) {
        add_item(match, item);
        return true;
    }
    bool has_ids = find_ids_within(text, &item.ids);
    bool is_one_word = !strpbrk(text, " \t*?");
    if (has_ids)
        add_item(match, item);
    else if (is_meant_as_ids(text))
        return fail(failure, FAILURE_INVALID,
                    "\"%.128s\" is no pair of USB ids, which are hexadecimal as in 046d:c29b",
                    text);
    if (has_ids && is_one_word)
        return true;
    ini_join_spaces(text);
    add_item(match, (struct match_item){.pattern = alloc_text(text)});
    return true;
}

bool model_match_parse(struct model_match *match, const char *text, struct failure *failure)
{
    char *copy = alloc_text(text);
    bool is_good = true;
    char *rest = copy;
    for (char *item = ini_next_item(&rest, ","); item; item = ini_next_item(&rest, ","))
        is_good &= parse_item(match, item, failure);
    free(copy);
    return is_good;
}

void model_match_finish(struct model_match *match)
{
    for (size_t i = 0; i < match->count; i++)
        free(match->items[i].pattern);
    free(match->items);
    *match = (struct model_match){0};
}

static bool item_fits(const struct match_item *item, const struct device_info *info)
{
    if (!item->pattern)
        return item->ids.vendor == info->vendor && item->ids.product == info->product;
    char *name = alloc_text(info->name);
    ini_join_spaces(name);
    struct saved_locale previous = c_locale_enter();
    bool fits = fnmatch(item->pattern, name, FNM_CASEFOLD) == 0;
    c_locale_leave(previous);
    free(name);
    return fits;
}

bool model_match_fits(const struct model_match *match, const struct device_info *info)
{
    for (size_t i = 0; i < match->count; i++) {
        if (item_fits(&match->items[i], info))
            return true;
    }
    return false;
}

/* A slip is a wrong digit, a missing one, two swapped ones, or the ids in the wrong order. */
static bool is_one_slip_away(struct usb_ids typed, const struct device_info *info)
{
    if (typed.vendor == info->product && typed.product == info->vendor)
        return true;
    char texts[2][IDS_SIZE];
    snprintf(texts[0], IDS_SIZE, "%x:%x", typed.vendor, typed.product);
    snprintf(texts[1], IDS_SIZE, "%x:%x", info->vendor, info->product);
    struct spelling spelling = {.typed = texts[0]};
    spelling_offer(&spelling, texts[1]);
    return spelling_is_slip(&spelling);
}

bool model_match_nearly_fits(const struct model_match *match, const struct device_info *info)
{
    for (size_t i = 0; i < match->count; i++) {
        if (match->items[i].pattern || is_one_slip_away(match->items[i].ids, info))
            return true;
    }
    return false;
}

bool model_match_has_item(const struct model_match *match, const struct match_item *item)
{
    for (size_t i = 0; i < match->count; i++) {
        const struct match_item *own = &match->items[i];
        if (own->pattern && item->pattern && ascii_case_equal(own->pattern, item->pattern))
            return true;
        if (!own->pattern && !item->pattern && own->ids.vendor == item->ids.vendor &&
            own->ids.product == item->ids.product)
            return true;
    }
    return false;
}
