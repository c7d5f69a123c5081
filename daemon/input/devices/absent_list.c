#include "absent_list.h"

#include "alloc.h"

enum {
    MAX_ABSENT_DEVICES = 512
};

void absent_list_forget(struct absent_list *list, size_t index)
{
    free(list->devices[index].id);
    free(list->devices[index].hardware_key);
    array_remove(list->devices, &list->count, index, sizeof *list->devices);
}

void absent_list_add(struct absent_list *list, const char *id, struct former_place place)
{
    if (list->count == MAX_ABSENT_DEVICES)
        absent_list_forget(list, 0);
    list->devices =
        array_reserve(list->devices, &list->capacity, list->count + 1, sizeof *list->devices);
    list->devices[list->count++] = (struct absent_device){.id = alloc_text(id), .place = place};
}

void absent_list_finish(struct absent_list *list)
{
    while (list->count > 0)
        absent_list_forget(list, list->count - 1);
    free(list->devices);
}

/*
 * A backend makes its ids of serial numbers or ports, but a client's ids are whatever it likes. So
 * a client's device is also recognised by this text, which the caller frees. Returns NULL for none.
 */
static char *hardware_key_of(const struct device *device)
{
    if (!device->owner)
        return NULL;
    if (*device->serial)
        return alloc_format("%s %s", device->device_class->name, device->serial);
    if (*device->port)
        return alloc_format("%s %s", device->device_class->name, device->port);
    return NULL;
}

void absent_list_add_device(struct absent_list *list, const struct device *device,
                            struct former_place place)
{
    absent_list_add(list, device->id, place);
    list->devices[list->count - 1].hardware_key = hardware_key_of(device);
}

/* The same hardware counts for more than the same id. Returns 0 if they share neither. */
static int likeness(const struct absent_device *absent, const struct device *device,
                    const char *hardware_key)
{
    int score = 0;
    if (hardware_key && absent->hardware_key && strcmp(absent->hardware_key, hardware_key) == 0)
        score += 2;
    /* A sandboxed game restores its assignment by the ids that it knows. */
    if (strcmp(absent->id, device->id) == 0 || strcmp(absent->id, device_id_for(device, true)) == 0)
        score += 1;
    return score;
}

size_t absent_list_find(const struct absent_list *list, const struct device *device)
{
    char *hardware_key = hardware_key_of(device);
    size_t found = list->count;
    int best = 0;
    for (size_t i = 0; i < list->count; i++) {
        int score = likeness(&list->devices[i], device, hardware_key);
        if (score > best) {
            found = i;
            best = score;
        }
    }
    free(hardware_key);
    return found;
}

/*
 * The last daemon may have heard the window's keyboard where this one reads the real one, or the
 * other way round. Returns the latest seat of such a counterpart, or the list's count.
 */
static size_t find_counterpart(const struct absent_list *list, const struct device *device)
{
    for (size_t i = list->count; i-- > 0;) {
        const struct former_place *place = &list->devices[i].place;
        if (place->players && place->desk_class == device->device_class &&
            place->is_of_window != device->fallback)
            return i;
    }
    return list->count;
}

/*
 * A real keyboard keeps a seat of its own. The window's stands for them all, and takes the latest.
 */
size_t absent_list_find_seat(const struct absent_list *list, const struct device *device)
{
    size_t own = absent_list_find(list, device);
    size_t counterpart = find_counterpart(list, device);
    if (counterpart == list->count)
        return own;
    if (own == list->count || (device->fallback && counterpart > own))
        return counterpart;
    const struct former_place *place = &list->devices[own].place;
    if (place->players || place->chosen)
        return own;
    return counterpart;
}
