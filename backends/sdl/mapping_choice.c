#include "mapping_choice.h"

#include <string.h>

#include "kernel_mapping.h"
#include "mapping_words.h"

static bool lacks_any(const struct mapping *mapping, enum pad_part first, enum pad_part last)
{
    for (enum pad_part part = first; part <= last; part++) {
        if ((mapping->missing_parts >> part & 1) && !mapping_find_part(mapping, part))
            return true;
    }
    return false;
}

static bool has_uneven_stick(const struct mapping *mapping, const struct libevdev *evdev,
                             enum pad_part part_for_x)
{
    const struct binding *x = mapping_find_part(mapping, part_for_x);
    const struct binding *y = mapping_find_part(mapping, part_for_x + 1);
    if (!x || !y || x->type != EV_ABS || y->type != EV_ABS)
        return false;
    return libevdev_get_abs_minimum(evdev, x->code) != libevdev_get_abs_minimum(evdev, y->code) ||
           libevdev_get_abs_maximum(evdev, x->code) != libevdev_get_abs_maximum(evdev, y->code);
}

/* Returns the part that the kernel's codes make of the binding's control, or PAD_PART_COUNT. */
static enum pad_part part_by_code(const struct mapping *by_codes, const struct binding *binding)
{
    const struct binding *found = mapping_find_control(by_codes, binding->type, binding->code);
    if (!found)
        return PAD_PART_COUNT;
    return found->part;
}

/* Makers disagree on which face button has which code, so any of the four passes for another. */
static bool contradicts_buttons(const struct mapping *mapping, const struct mapping *by_codes,
                                enum pad_part first, enum pad_part last)
{
    for (size_t i = 0; i < mapping->count; i++) {
        const struct binding *binding = &mapping->bindings[i];
        if (binding->type != EV_KEY || binding->part < first || binding->part > last)
            continue;
        enum pad_part meant = part_by_code(by_codes, binding);
        bool are_both_faces = meant <= PAD_Y && binding->part <= PAD_Y;
        if (meant != PAD_PART_COUNT && meant != binding->part && !are_both_faces)
            return true;
    }
    return false;
}

/*
 * SDL makes up a line for a pad that it does not know. For one with its right stick on Z and RZ,
 * SDL 2 has those as the triggers instead, and SDL 3 as both.
 */
static bool takes_stick_for_triggers(const struct mapping *mapping, const struct mapping *by_codes)
{
    const struct binding *trigger = mapping_find_part(mapping, PAD_TRIGGER_LEFT);
    const struct binding *stick = mapping_find_part(mapping, PAD_RIGHT_X);
    if (!trigger || part_by_code(by_codes, trigger) != PAD_RIGHT_X)
        return false;
    return !stick || (stick->type == EV_ABS && stick->code == trigger->code);
}

static bool takes_pedal_for_stick(const struct mapping *mapping)
{
    for (enum pad_part part = PAD_RIGHT_X; part <= PAD_RIGHT_Y; part++) {
        const struct binding *axis = mapping_find_part(mapping, part);
        if (axis && axis->type == EV_ABS && (axis->code == ABS_GAS || axis->code == ABS_BRAKE))
            return true;
    }
    return false;
}

/* Returns why the mapping does not fit the node, or NULL. */
static const char *find_misfit(const struct mapping *mapping, const struct libevdev *evdev,
                               bool is_users_own)
{
    if (mapping->count == 0 || lacks_any(mapping, PAD_A, PAD_Y))
        return "it names buttons that the device lacks";
    /* With no better guide, most of a pad is of more use than none of it. */
    struct mapping by_codes;
    if (!kernel_mapping_of_codes(&by_codes, evdev))
        return NULL;

    if (lacks_any(mapping, PAD_START, PAD_RIGHT))
        return "it names buttons that the device lacks";
    if (lacks_any(mapping, PAD_LEFT_X, PAD_TRIGGER_RIGHT))
        return "it names axes that the device lacks";
    if (has_uneven_stick(mapping, evdev, PAD_LEFT_X) ||
        has_uneven_stick(mapping, evdev, PAD_RIGHT_X) || takes_pedal_for_stick(mapping))
        return "it makes a stick of two axes that do not go together";
    bool is_meaningful = kernel_codes_are_meaningful(evdev);
    if (is_meaningful && contradicts_buttons(mapping, &by_codes, PAD_UP, PAD_RIGHT))
        return "its d-pad is not the one that the driver reports";
    if (is_users_own)
        return NULL;
    bool follows_codes = !contradicts_buttons(mapping, &by_codes, PAD_A, PAD_GUIDE);
    if (is_meaningful && !follows_codes)
        return "its buttons are not those that the driver reports";
    /* A line that departs from the generic driver's codes was written by somebody with the pad. */
    if (follows_codes && takes_stick_for_triggers(mapping, &by_codes))
        return "it takes a stick for triggers";
    return NULL;
}

/* These keys come and go with drivers, so a line that counts on one may have caught another. */
static void unbind_system_keys(struct mapping *mapping)
{
    size_t kept = 0;
    for (size_t i = 0; i < mapping->count; i++) {
        const struct binding *binding = &mapping->bindings[i];
        if (binding->type != EV_KEY || pad_part_of_system_key(binding->code) == PAD_PART_COUNT)
            mapping->bindings[kept++] = *binding;
    }
    mapping->count = kept;
}

void mapping_add_system_keys(struct mapping *mapping, const struct libevdev *evdev)
{
    for (unsigned code = KEY_ESC; code < BTN_MISC; code++) {
        enum pad_part part = pad_part_of_system_key(code);
        if (part != PAD_PART_COUNT && libevdev_has_event_code(evdev, EV_KEY, code) &&
            !mapping_find_control(mapping, EV_KEY, code))
            mapping_bind_key(mapping, part, code);
    }
}

/* A line that is older than the driver lacks its newer buttons, such as paddles. */
static void add_unmapped_buttons(struct mapping *mapping, const struct libevdev *evdev)
{
    struct mapping by_codes;
    if (!kernel_codes_are_meaningful(evdev) || !kernel_mapping_of_codes(&by_codes, evdev))
        return;
    for (size_t i = 0; i < by_codes.count; i++) {
        const struct binding *binding = &by_codes.bindings[i];
        if (binding->type == EV_KEY && !mapping_find_part(mapping, binding->part) &&
            !mapping_find_control(mapping, EV_KEY, binding->code))
            mapping_bind_key(mapping, binding->part, binding->code);
    }
}

static bool is_taught(struct database_line line)
{
    return line.is_users_own && strstr(line.text, MAPPING_TAUGHT);
}

/* Returns why the line cannot be used, or NULL once the mapping is the line's. */
static const char *try_line(struct mapping *mapping, const struct libevdev *evdev,
                            struct database_line line)
{
    struct control_numbers numbers;
    control_numbers_init(&numbers, evdev);
    mapping_parse(mapping, line.text, &numbers);
    /* The user has pressed each of these controls, which is better evidence than the driver's. */
    if (is_taught(line) && mapping->count > 0 && !mapping->missing_parts)
        return NULL;
    const char *misfit = find_misfit(mapping, evdev, line.is_users_own);
    if (!misfit && !line.is_users_own) {
        unbind_system_keys(mapping);
        add_unmapped_buttons(mapping, evdev);
    }
    return misfit;
}

struct mapping_choice mapping_choose(struct mapping *mapping, const struct libevdev *evdev,
                                     struct database_line line)
{
    struct mapping ours;
    bool is_known_model = kernel_mapping_of_model(&ours, evdev);
    struct mapping_choice choice = {
        .is_gamepad = is_known_model || kernel_mapping_of_codes(&ours, evdev),
    };
    /* A Wii remote and its Classic Controller share their ids, so no line can tell them apart. */
    bool is_wii = is_known_model && libevdev_has_event_code(evdev, EV_KEY, KEY_NEXT);
    bool may_override = !is_known_model || (line.is_users_own && !is_wii) || is_taught(line);
    bool tries_line = line.text && may_override;
    if (tries_line)
        choice.misfit = try_line(mapping, evdev, line);

    if (tries_line && !choice.misfit)
        choice.is_gamepad = true;
    else
        *mapping = ours;
    if (choice.is_gamepad)
        mapping_add_system_keys(mapping, evdev);
    return choice;
}
