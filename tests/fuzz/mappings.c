/* A line of gamecontrollerdb.txt: reading and editing it, fitting it to a node, and applying it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "controller_db.h"
#include "fuzz.h"
#include "mapping_choice.h"
#include "mapping_file.h"
#include "user_mappings.h"

static const char GUID[] = "0300abcd790000000600000010010000";

/* The bits of the line's length choose which controls the node has. */
static struct libevdev *make_node(size_t choice)
{
    struct libevdev *evdev = libevdev_new();
    unsigned first = choice & 1 ? BTN_GAMEPAD : BTN_JOYSTICK;
    for (unsigned code = first; code < first + 15; code++) {
        if (code != BTN_C || (choice & 2))
            libevdev_enable_event_code(evdev, EV_KEY, code, NULL);
    }
    for (unsigned code = ABS_X; code <= (choice & 4 ? ABS_HAT3Y : ABS_RZ); code++)
        libevdev_enable_event_code(evdev, EV_ABS, code,
                                   &(struct input_absinfo){.minimum = -1, .maximum = 1});
    return evdev;
}

static void take(void *data, int line, const char *mapping)
{
    if (!strchr(mapping, ',') || strpbrk(mapping, "\r\n"))
        abort();
}

static void complain(void *data, int line, const char *cause)
{
    if (!*cause)
        abort();
}

static void read_as_file(const uint8_t *bytes, size_t size)
{
    FILE *file = size ? fmemopen((void *)bytes, size, "r") : NULL;
    if (!file)
        return;
    controller_db_read(file, &(struct controller_db_reader){take, complain, NULL});
    fclose(file);
}

/* Whatever the file holds, a line that is saved in it is found again, and can be removed. */
static void edit_as_file(const char *text)
{
    char *with = mapping_file_set(text, GUID, "Pad,a:b0,");
    char *without = mapping_file_set(with, GUID, NULL);
    char *found = mapping_file_find(with, GUID);
    if (!found || strcmp(found, "Pad,a:b0,") != 0 || mapping_file_find(without, GUID))
        abort();
    struct line_list lost = {0};
    mapping_file_list_missing(&lost, "", text, with);
    for (size_t i = 0; i < lost.count; i++) {
        if (strcmp(lost.lines[i].key, GUID) != 0)
            abort();
    }
    struct user_mappings mappings = {0};
    user_mappings_read(&mappings, with, complain, NULL);
    if (!user_mappings_choose(&mappings, GUID, "", NULL).is_users_own)
        abort();
    user_mappings_finish(&mappings);
    line_list_finish(&lost);
    free(found);
    free(without);
    free(with);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = strndup(size ? (const char *)bytes : "", size);
    read_as_file(bytes, size);
    edit_as_file(text);
    struct libevdev *evdev = make_node(size);
    struct mapping mapping;
    mapping_choose(&mapping, evdev, (struct database_line){text, size & 8});

    struct control_state state = {.known_axes = UINT64_MAX};
    memset(state.keys, true, sizeof state.keys);
    for (size_t i = 0; i < ABS_CNT; i++)
        state.axes[i] = (double)(i % 3) - 1;
    double values[PAD_PART_COUNT];
    mapping_read(&mapping, &state, values);
    for (size_t i = 0; i < PAD_PART_COUNT; i++) {
        if (!(fabs(values[i]) <= 1))
            abort();
    }
    libevdev_free(evdev);
    free(text);
    return 0;
}
