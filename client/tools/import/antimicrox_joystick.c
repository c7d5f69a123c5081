#include "antimicrox_joystick.h"

#include "alloc.h"
#include "ascii.h"
#include "json.h"

enum {
    GUID_LENGTH = 32
};

/* Bytes 2 and 3 of a GUID are a checksum of the device's name, which older versions of SDL lack. */
static bool is_same_model(const char *a, const char *b)
{
    return strlen(b) == GUID_LENGTH && strncmp(a, b, 4) == 0 && strcmp(a + 8, b + 8) == 0;
}

static const json_t *find_joystick(const json_t *devices, const char *guid)
{
    const json_t *only = NULL;
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(devices); i++) {
        const json_t *device = json_array_get(devices, i);
        if (!text_is(device, "class", "sdl-joystick"))
            continue;
        if (*guid && is_same_model(guid, member_text(device, "guid")))
            return device;
        only = device;
        count++;
    }
    return count == 1 ? only : NULL;
}

/* Gives "" unless the text starts with a GUID. */
static void copy_guid(const char *text, char out_guid[WORD_SIZE])
{
    *out_guid = '\0';
    if (strspn(text, "0123456789abcdefABCDEF") >= GUID_LENGTH)
        snprintf(out_guid, WORD_SIZE, "%.*s", GUID_LENGTH, text);
    ascii_make_lower(out_guid);
}

bool antimicrox_choose_joystick(struct profile *profile, const json_t *devices,
                                struct failure *failure)
{
    char *guid = profile->layout->joystick;
    copy_guid(node_peek(profile->node, "uniqueID"), guid);
    if (!*guid)
        copy_guid(node_peek(profile->node, "guid"), guid);
    const json_t *device = find_joystick(devices, guid);
    const char *name = node_peek(profile->node, "sdlname");
    if (!device)
        notes_add(
            profile->notes, IMPORT_CHANGED, NULL,
            "It is for the joystick \"%.80s\", which is not plugged in. If yours does nothing, "
            "import the file again while it is.",
            name);
    else if (!*guid || !is_same_model(guid, member_text(device, "guid")))
        notes_add(profile->notes, IMPORT_CHANGED, NULL,
                  "It was made for the joystick \"%.80s\", and goes to your \"%.80s\".", name,
                  member_text(device, "name"));
    if (device)
        copy_guid(member_text(device, "guid"), guid);
    if (!*guid)
        return fail(
            failure, FAILURE_INVALID,
            "it does not say which joystick it is for; plug in only that one, and try again");
    return true;
}
