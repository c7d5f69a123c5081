/* The methods with which a wizard hears a pad's raw controls, and saves what they are. */
#include "alloc.h"
#include "ascii.h"
#include "mapping_file.h"
#include "mapping_words.h"
#include "method_tables.h"
#include "sandbox_policy.h"
#include "save.h"
#include "text_stream.h"
#include "utf8.h"

enum {
    CHECKSUM_START = 4, /* where in a GUID the digits for the device's name are */
    CHECKSUM_DIGITS = 4,
    MAX_CONTROL_NAME = 8,
};

static const struct device *find_listed(struct call *call, const char *id)
{
    for (size_t i = 0; i < call->service->device_count; i++) {
        const struct device *device = call->service->devices[i];
        if (!device->whole && service_device_is_public(call->service, device) &&
            strcmp(device->id, id) == 0)
            return device;
    }
    fail(call->failure, FAILURE_NOT_FOUND,
         "there is no device \"%s\"; `interactctl devices` shows those that are plugged in", id);
    return NULL;
}

/* Returns the raw joystick that has taken the place of the pad on that node, or NULL. */
static const struct device *find_raw(const struct service *service, const char *node)
{
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        if (device->device_class->has_guid && !device->whole && strcmp(device->node, node) == 0)
            return device;
    }
    return NULL;
}

/* The device is gone afterwards. Returns the one that stands for it now, or NULL. */
static const struct device *make_raw(struct call *call, const struct device *pad)
{
    char *node = alloc_text(pad->node);
    service_set_raw_model(call->service, call->connection, pad->guid);
    const struct device *raw = find_raw(call->service, node);
    free(node);
    if (raw)
        return raw;
    service_end_raw_model(call->service, call->connection);
    fail(call->failure, FAILURE_NOT_FOUND, "the pad has gone");
    return NULL;
}

static bool mapping_begin(struct call *call)
{
    const struct device *device = find_listed(call, parameters_text(call->parameters, "device"));
    if (!device)
        return false;
    if (device->mapping == MAPPING_IMPOSSIBLE && !device->device_class->has_guid)
        return fail(call->failure, FAILURE_INVALID,
                    "\"%s\" is a %s that has no mapping; only a pad or a joystick that is plugged "
                    "in has one",
                    device->name, device->device_class->name);
    const void *owner = call->service->raw_model.owner;
    if (owner && owner != call->connection)
        return fail(call->failure, FAILURE_EXISTS,
                    "another program is mapping a pad; finish or cancel that first");
    if (!device->device_class->has_guid)
        device = make_raw(call, device);
    if (!device)
        return false;
    writer_begin_map(call->result, NULL);
    writer_text(call->result, "device", device->id);
    writer_text(call->result, "guid", device->guid);
    writer_text(call->result, "name", device->name);
    writer_end(call->result);
    return true;
}

static bool write_text(struct save *save, const struct store *store, const char *old,
                       const char *guid, const char *mapping, struct failure *failure)
{
    char *text = mapping_file_set(old, guid, mapping);
    bool is_saved = false;
    if (strlen(old) > MAX_FILE_SIZE || strlen(text) > MAX_FILE_SIZE)
        fail(failure, FAILURE_LIMIT, "%s/" MAPPING_FILE " would be larger than the limit of 1 MiB",
             store->root);
    else
        is_saved = change_write(&save->change, store, MAPPING_FILE, old, text, failure);
    free(text);
    return is_saved;
}

static bool has_line(const char *text, const char *guid)
{
    char *mapping = mapping_file_find(text, guid);
    bool is_found = mapping != NULL;
    free(mapping);
    return is_found;
}

/* A line that was written by hand mostly has no checksum in its GUID. */
static bool forget_line(struct save *save, const struct store *store, const char *old,
                        struct failure *failure)
{
    char guid[GUID_LENGTH + 1];
    snprintf(guid, sizeof guid, "%s", save->request.name);
    if (!has_line(old, guid))
        memset(guid + CHECKSUM_START, '0', CHECKSUM_DIGITS);
    if (!has_line(old, guid))
        return fail(failure, FAILURE_NOT_FOUND, "%s/" MAPPING_FILE " has no mapping for %s",
                    store->root, save->request.name);
    return write_text(save, store, old, guid, NULL, failure);
}

/* The request's name is the GUID. Its one edit has the mapping; without one, that is removed. */
static bool edit_mappings(struct save *save, const struct store *store, struct failure *failure)
{
    const struct save_request *request = &save->request;
    char *old = user_file_read(store, MAPPING_FILE, failure);
    if (!old)
        return false;
    bool is_saved;
    if (request->edit_count == 0)
        is_saved = forget_line(save, store, old, failure);
    else
        is_saved = write_text(save, store, old, request->name, request->edits[0].value, failure);
    free(old);
    return is_saved;
}

static bool save_mapping(struct call *call, const char *mapping)
{
    char guid[MAX_NAME + 1];
    snprintf(guid, sizeof guid, "%s", parameters_text(call->parameters, "guid"));
    ascii_make_lower(guid);
    if (!is_guid(guid))
        return fail(call->failure, FAILURE_INVALID, "\"guid\" must be %d hexadecimal digits",
                    GUID_LENGTH);
    if (!call_may_save(call))
        return false;
    char *path = alloc_format("%s/" MAPPING_FILE, call->service->user_files.store->root);
    writer_begin_map(call->result, NULL);
    writer_text(call->result, "file", path);
    free(path);
    struct save_request request = {
        .work = edit_mappings,
        .name = guid,
        .edits = &(struct edit){.value = mapping},
        .edit_count = mapping != NULL,
        .changes_mappings = true,
    };
    return call_save(call, request);
}

/* A device chooses its own name, and SDL looks for words such as "platform:" all over a line. */
static void write_name(struct text_stream *stream, const char *name)
{
    if (!name || !*name)
        name = "Pad";
    for (; *name; name++) {
        size_t control = utf8_control_length(name);
        if (control == 0 && *name != ',' && *name != ':') {
            text_put_char(stream, *name);
            continue;
        }
        text_put_char(stream, ' ');
        if (control > 1)
            name += control - 1;
    }
    text_put_char(stream, ',');
}

static bool write_controls(struct call *call, struct text_stream *stream)
{
    const msgpack_object_map *map = parameters_map(call->parameters, "controls");
    if (map->size == 0)
        return fail(call->failure, FAILURE_INVALID, "\"controls\" must name at least one");
    for (uint32_t i = 0; i < map->size; i++) {
        const char *part = object_to_text(&map->ptr[i].key, call->parameters->zone);
        const char *control = object_to_text(&map->ptr[i].val, call->parameters->zone);
        if (!part || !mapping_is_part(part))
            return fail(call->failure, FAILURE_INVALID,
                        "\"%.64s\" is no part of a pad, such as a, dpup or leftx",
                        part ? part : "");
        if (!control || strlen(control) > MAX_CONTROL_NAME || !mapping_is_control(control))
            return fail(call->failure, FAILURE_INVALID,
                        "\"%s\" needs a control, such as b0, a2 or h0.1", part);
        text_printf(stream, "%s:%s,", part, control);
    }
    return true;
}

static bool mapping_save(struct call *call)
{
    struct text_stream *stream = text_open();
    write_name(stream, parameters_text(call->parameters, "name"));
    bool is_valid = write_controls(call, stream);
    text_put(stream, MAPPING_TAUGHT ",platform:Linux,");
    char *mapping = text_close(stream);
    bool is_saving = is_valid && save_mapping(call, mapping);
    free(mapping);
    return is_saving;
}

static bool mapping_forget(struct call *call)
{
    return save_mapping(call, NULL);
}

const struct method mapping_methods[] = {
    {"mapping.begin", mapping_begin},
    {"mapping.save", mapping_save},
    {"mapping.forget", mapping_forget},
    {0},
};
