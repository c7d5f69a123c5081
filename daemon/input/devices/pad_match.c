#include "pad_match.h"

#include <stdlib.h>

#include "ascii.h"

/* The longest time between the stamps that a backend and an engine give one press. */
static const nanoseconds SAME_PRESS = 100 * MILLISECOND;

static bool is_candidate(const struct device *device)
{
    return device->source && !device->whole && !device->dominated &&
           (device->group == GROUP_NONE || device->group == GROUP_ADD_ON);
}

static bool has_same_node(const struct device *pad, const struct device *device)
{
    return *pad->other_node && (strcmp(pad->other_node, device->node) == 0 ||
                                strcmp(pad->other_node, device->other_node) == 0);
}

/* A pad that a driver has made of several, such as two Joy-Cons, has no node under /dev. */
static bool has_other_node(const struct device *pad, const struct device *device)
{
    return ascii_case_starts_with(pad->other_node, "/dev/") &&
           ascii_case_starts_with(device->node, "/dev/") && !has_same_node(pad, device);
}

static bool is_of_same_model(const struct device *pad, const struct device *device)
{
    return pad->vendor == device->vendor && pad->product == device->product &&
           !has_other_node(pad, device);
}

static const char *skip_separators(const char *serial)
{
    while (*serial && !ascii_is_alnum(*serial))
        serial++;
    return serial;
}

/* SDL writes an address as "a4-ae-12", and the kernel as "A4:AE:12". */
static bool has_same_serial(const struct device *pad, const struct device *device)
{
    const char *ours = skip_separators(pad->serial);
    const char *theirs = skip_separators(device->serial);
    if (!*ours || !is_of_same_model(pad, device))
        return false;
    while (*ours && ascii_to_lower(*ours) == ascii_to_lower(*theirs)) {
        ours = skip_separators(ours + 1);
        theirs = skip_separators(theirs + 1);
    }
    return !*ours && !*theirs;
}

/* Some engines tell nothing of a pad but its name, and have names of their own. */
static bool could_be_any_pad(const struct device *pad, const struct device *device)
{
    return pad->vendor == 0 && pad->device_class == device->device_class &&
           !has_other_node(pad, device);
}

/* From the strongest evidence to the weakest. */
static const struct evidence {
    bool (*fits)(const struct device *pad, const struct device *device);
    bool is_certain;
} evidences[] = {
    {has_same_node, true},
    {has_same_serial, true},
    {is_of_same_model, false},
    {could_be_any_pad, false},
};

struct device *pad_match_find_forwarded(struct device *const *devices, size_t count,
                                        const void *owner, const struct device *device)
{
    for (size_t i = 0; i < count; i++) {
        if (devices[i]->match.device == device && devices[i]->owner == owner)
            return devices[i];
    }
    return NULL;
}

/* Certain evidence takes a device away from a pad that has only guessed it. */
static void look_for_match(struct device *const *devices, size_t count, struct device *pad,
                           const struct evidence *evidence)
{
    for (size_t i = 0; i < count; i++) {
        if (!is_candidate(devices[i]) || !evidence->fits(pad, devices[i]))
            continue;
        struct device *rival = pad_match_find_forwarded(devices, count, pad->owner, devices[i]);
        if (rival && (rival->match.is_certain || !evidence->is_certain))
            continue;
        if (rival)
            rival->match = (struct pad_match){0};
        pad->match = (struct pad_match){.device = devices[i], .is_certain = evidence->is_certain};
        return;
    }
}

/* The engine will soon hear of an unplugging too. Until then, its pad must not take a slot. */
static void drop_lost_match(struct device *const *devices, size_t count, struct device *pad)
{
    for (size_t i = 0; i < count; i++) {
        if (devices[i] == pad->match.device && is_candidate(devices[i]))
            return;
    }
    pad->match = (struct pad_match){.is_dormant = true};
}

void pad_matches_update(struct device *const *devices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (devices[i]->match.device)
            drop_lost_match(devices, count, devices[i]);
    }
    for (size_t step = 0; step < sizeof evidences / sizeof *evidences; step++) {
        const struct evidence *evidence = &evidences[step];
        for (size_t i = 0; i < count; i++) {
            struct device *pad = devices[i];
            bool could_gain =
                !pad->match.device || (evidence->is_certain && !pad->match.is_certain);
            if (device_is_forwarded_pad(pad) && could_gain)
                look_for_match(devices, count, pad, evidence);
        }
    }
}

/* Returns NULL unless exactly one of the devices that the pad could be was pressed with it. */
static struct device *find_pressed_with(struct device *const *devices, size_t count,
                                        const struct device *pad)
{
    struct device *found = NULL;
    for (size_t i = 0; i < count; i++) {
        struct device *device = devices[i];
        if (!is_candidate(device) || llabs(device->pressed_at - pad->time) > SAME_PRESS)
            continue;
        if (!is_of_same_model(pad, device) && !could_be_any_pad(pad, device))
            continue;
        if (found)
            return NULL;
        found = device;
    }
    return found;
}

struct device *pad_match_check(struct device *const *devices, size_t count, struct device *pad)
{
    struct device *guess = pad->match.device;
    if (!guess || pad->match.is_certain)
        return NULL;
    struct device *pressed = find_pressed_with(devices, count, pad);
    if (!pressed)
        return NULL;
    struct device *rival = pad_match_find_forwarded(devices, count, pad->owner, pressed);
    if (rival && rival->match.is_certain)
        return NULL;
    if (rival)
        rival->match.device = guess;
    pad->match.device = pressed;
    pad->match.is_certain = true;
    if (pressed == guess)
        return NULL;
    return guess;
}
