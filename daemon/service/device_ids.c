#include "device_ids.h"

#include <stdio.h>
#include <string.h>

#include "alloc.h"
#include "ascii.h"
#include "name_map.h"

bool device_ids_is_taken(const struct service *service, const char *id)
{
    for (size_t i = 0; i < service->device_count; i++) {
        if (device_reaches_everyone(service->devices[i]) &&
            strcmp(service->devices[i]->id, id) == 0)
            return true;
    }
    return false;
}

/* Returns its serial number, else its port, else "". */
static const char *serial_or_port(const struct device_info *info)
{
    if (info->serial && *info->serial)
        return info->serial;
    if (info->port)
        return info->port;
    return "";
}

/*
 * Returns the id's length. A part has an id of another form, so that it never takes the one that
 * the user knows a device by.
 */
static int format_id(const struct device_source *source, const struct device_info *info,
                     char out_id[MAX_NAME])
{
    if (info->aggregate)
        return snprintf(out_id, MAX_NAME, "%s-%s", source->name, info->class_name);
    const char *prefix = info->whole ? "part-" : "";
    const char *place = serial_or_port(info);
    const char *separator = *place ? "-" : "";
    return snprintf(out_id, MAX_NAME, "%s%s-%04x-%04x%s%.64s", prefix, info->class_name,
                    info->vendor, info->product, separator, place);
}

void device_ids_make(const struct service *service, const struct device_source *source,
                     const struct device_info *info, char out_id[MAX_NAME])
{
    int length = format_id(source, info, out_id);
    for (char *c = out_id; *c; c++) {
        if (!ascii_is_alnum(*c) && !strchr(".:-", *c))
            *c = '_';
    }
    for (int count = 2; device_ids_is_taken(service, out_id); count++)
        snprintf(out_id + length, (size_t)(MAX_NAME - length), "~%d", count);
}

static bool masked_id_is_taken(const struct service *service, const char *id)
{
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (device_reaches_everyone(device) && strcmp(device_id_for(device, true), id) == 0)
            return true;
    }
    return false;
}

/*
 * Twelve bits of a hash stand for the serial number. They are too few to give it away, but nearly
 * always enough to know two pads of one model apart again after a restart.
 */
char *device_ids_make_masked(const struct service *service, const struct device *device)
{
    const char *prefix = device->whole ? "part-" : "";
    unsigned digest = name_hash(device->serial, strlen(device->serial)) & 0xfff;
    char id[MAX_NAME];
    int length = snprintf(id, sizeof id, "%s%s-%04x-%04x-%03x", prefix, device->device_class->name,
                          device->vendor, device->product, digest);
    for (int count = 2; masked_id_is_taken(service, id); count++)
        snprintf(id + length, sizeof id - (size_t)length, "~%d", count);
    return alloc_text(id);
}
