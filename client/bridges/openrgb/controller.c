#include "controller.h"

#include <sys/param.h>

#include "alloc.h"
#include "ascii.h"
#include "utf8.h"

enum {
    COLORS_PER_LED = 1, /* a mode's way of taking colours */
};

/* By OpenRGB's number for the type. Its "unknown" has moved up with each release. */
static const char *const kinds[] = {
    [0] = "computer", [1] = "computer",  [2] = "computer",  [3] = "computer",  [4] = "lamp",
    [5] = "keyboard", [6] = "mouse",     [7] = "mousemat",  [8] = "headset",   [9] = "headset",
    [11] = "lamp",    [14] = "computer", [15] = "computer", [18] = "keyboard",
};

/* Once it has run out, all that it gives is empty. */
struct cursor {
    struct bytes rest;
    bool ran_out;
};

static struct bytes take(struct cursor *cursor, size_t size)
{
    if (size > cursor->rest.size)
        cursor->ran_out = true;
    if (cursor->ran_out)
        size = 0;
    struct bytes taken = {cursor->rest.start, size};
    cursor->rest.start += taken.size;
    cursor->rest.size -= taken.size;
    return taken;
}

static uint32_t take_number(struct cursor *cursor, size_t size)
{
    return bytes_to_number(take(cursor, size));
}

/* A count of two bytes, and that many items. */
static struct bytes take_list(struct cursor *cursor, size_t item_size)
{
    return take(cursor, take_number(cursor, 2) * item_size);
}

/* A byte that starts no character becomes "?", and so does a control character. */
static void take_text(struct cursor *cursor, char out_text[MAX_NAME + 1])
{
    struct bytes text = take_list(cursor, 1);
    size_t length = strnlen((const char *)text.start, MIN(text.size, MAX_NAME));
    memcpy(out_text, text.start, length);
    out_text[length] = '\0';
    size_t valid = utf8_valid_length(out_text, length);
    while (valid < length) {
        out_text[valid] = '?';
        valid += utf8_valid_length(out_text + valid, length - valid);
    }
    for (char *at = out_text; *at; at++)
        memset(at, '?', utf8_control_length(at));
}

static void read_modes(struct cursor *cursor, struct controller *controller)
{
    /* A mode has this many numbers that we skip, between its name and how it takes colours. */
    size_t numbers = controller->version >= 3 ? 11 : 8;
    uint32_t count = take_number(cursor, 2);
    uint32_t active = take_number(cursor, 4);
    for (uint32_t index = 0; index < count && !cursor->ran_out; index++) {
        const uint8_t *start = cursor->rest.start;
        char name[MAX_NAME + 1];
        take_text(cursor, name);
        take(cursor, numbers * 4);
        bool per_led = take_number(cursor, 4) == COLORS_PER_LED;
        take_list(cursor, COLOR_SIZE);
        struct mode mode = {index, {start, (size_t)(cursor->rest.start - start)}};
        if (index == active)
            controller->active = mode;
        if (per_led && ascii_case_equal(name, "Direct"))
            controller->direct = mode;
    }
}

/* Each zone has the LEDs that follow those of the one before. */
static void read_zones(struct cursor *cursor, struct controller *controller)
{
    uint64_t end = 0;
    for (uint32_t left = take_number(cursor, 2); left > 0 && !cursor->ran_out; left--) {
        take_list(cursor, 1); /* its name */
        take(cursor, 12);     /* its type, and its least and greatest size */
        end += (uint64_t)take_number(cursor, 4) * COLOR_SIZE;
        take_list(cursor, 1); /* its matrix */
        if (controller->zone_count < MAX_ZONES)
            controller->zone_ends[controller->zone_count++] = (size_t)MIN(end, controller->size);
    }
}

static void read_colors(struct cursor *cursor, struct controller *controller)
{
    for (uint32_t left = take_number(cursor, 2); left > 0 && !cursor->ran_out; left--) {
        take_list(cursor, 1); /* an LED's name */
        take(cursor, 4);
    }
    controller->colors = take_list(cursor, COLOR_SIZE);
    for (size_t zone = 0; zone < controller->zone_count; zone++) {
        if (controller->zone_ends[zone] > controller->colors.size)
            controller->zone_ends[zone] = controller->colors.size;
    }
}

struct controller *controller_read(struct bytes body, uint32_t version)
{
    struct controller *controller = alloc_zeroed(1, sizeof *controller + body.size);
    controller->version = version;
    controller->size = body.size;
    memcpy(controller->description, body.start, body.size);

    struct cursor cursor = {.rest = {controller->description, body.size}};
    take(&cursor, 4); /* the size again */
    uint32_t type = take_number(&cursor, 4);
    controller->kind = "other";
    if (type < COUNT_OF(kinds) && kinds[type])
        controller->kind = kinds[type];
    take_text(&cursor, controller->name);
    if (version >= 1)
        take_list(&cursor, 1); /* its vendor */
    take_list(&cursor, 1);     /* its description */
    take_list(&cursor, 1);     /* its version */
    take_text(&cursor, controller->serial);
    take_text(&cursor, controller->location);
    read_modes(&cursor, controller);
    read_zones(&cursor, controller);
    read_colors(&cursor, controller);
    if (!cursor.ran_out)
        return controller;
    free(controller);
    return NULL;
}

struct controller *controller_copy(const struct controller *controller)
{
    return controller_read((struct bytes){controller->description, controller->size},
                           controller->version);
}

bool controller_is_usable(const struct controller *controller)
{
    return controller->direct.description.size > 0 && controller->active.description.size > 0;
}

bool controller_is_direct(const struct controller *controller)
{
    return controller->active.index == controller->direct.index;
}

bool controller_is_same(const struct controller *a, const struct controller *b)
{
    return strcmp(a->kind, b->kind) == 0 && a->zone_count == b->zone_count &&
           a->version == b->version && strcmp(a->name, b->name) == 0 &&
           strcmp(a->serial, b->serial) == 0 && strcmp(a->location, b->location) == 0;
}
