#include "report_feed.h"

#include "alloc.h"
#include "named_inputs.h"

struct report_feed {
    const struct service *service;
    struct outbox *outbox;
    const struct device_class *keyboard;
    const struct session *calibrating; /* whose rules apply to the values; else NULL */
    bool all_keys;
    unsigned *keys_down; /* by input, how many told presses still await their release */
};

static struct writer *begin_call(struct report_feed *feed, nanoseconds time, const char *method,
                                 const struct device *device)
{
    struct writer *writer = outbox_begin_event(feed->outbox, time, "record");
    writer_text(writer, "call", method);
    writer_text(writer, "device", device->id);
    return writer;
}

static void write_if_known(struct writer *writer, const char *key, const char *text)
{
    if (*text)
        writer_text(writer, key, text);
}

static bool has_spare_inputs(const struct device *device)
{
    for (size_t i = 0; i < device->device_class->input_count; i++) {
        if (device->inputs[i].present && (device->device_class->inputs[i].flags & INPUT_SPARE))
            return true;
    }
    return false;
}

static void tell_added(struct report_feed *feed, nanoseconds time, const struct device *device)
{
    const struct device_class *device_class = device->device_class;
    struct writer *writer = begin_call(feed, time, "device.add", device);
    writer_text(writer, "class", device_class->name);
    write_if_known(writer, "name", device->name);
    write_if_known(writer, "guid", device->guid);
    write_if_known(writer, "layout", device->layout);
    write_if_known(writer, "serial", device->serial);
    write_if_known(writer, "port", device->port);
    if (device->whole)
        writer_text(writer, "part_of", device->whole->id);
    if (device->wanted_player)
        writer_integer(writer, "player", device->wanted_player);
    bool takes_turns = device->group == GROUP_NONE || device->group == GROUP_ADD_ON;
    if (takes_turns && device->origin != ORIGIN_CHOSEN)
        writer_text(writer, "origin", origin_names[device->origin]);
    if (device_class->has_guid || device_has_named_inputs(device) || has_spare_inputs(device) ||
        device->group != device_class->group) {
        writer_begin_list(writer, "inputs");
        for (size_t i = 0; i < device_class->input_count; i++) {
            if (device->inputs[i].present)
                writer_text(writer, NULL, device_input_name(device, (uint16_t)i));
        }
        writer_end(writer);
    }
    outbox_end_event(feed->outbox);
}

/* A release is told when its press was, whatever games have come or gone in between. */
static bool may_tell(struct report_feed *feed, const struct device *device, uint16_t index)
{
    if (feed->all_keys || device->device_class != feed->keyboard)
        return true;
    unsigned *down = &feed->keys_down[index];
    if (device->inputs[index].value.numbers[0] == 0)
        return *down > 0 && (*down)--;

    char path[MAX_PATH_LENGTH];
    input_format_path(&(struct input_address){.device_class = feed->keyboard, .index = index},
                      path);
    return service_path_is_used(feed->service, path) && ++*down;
}

/* Tells of the current report, or of the buttons that are down and the axes that have reported. */
static void tell_values(struct report_feed *feed, nanoseconds time, const struct device *device,
                        bool whole_state)
{
    const struct placement *placement =
        feed->calibrating ? assignment_find(&feed->calibrating->assignment, device) : NULL;
    struct writer *writer = NULL;
    size_t count = whole_state ? device->device_class->input_count : device->change_count;
    for (size_t i = 0; i < count; i++) {
        uint16_t index = whole_state ? (uint16_t)i : device->changes[i];
        const struct input *input = &device->device_class->inputs[index];
        const union value *value = &device->inputs[index].value;
        bool says_nothing = input->type == VALUE_AXIS ? !device->inputs[index].known
                                                      : value_at_rest(input->type, value);
        if ((whole_state && says_nothing) || !may_tell(feed, device, index))
            continue;
        if (!writer) {
            writer = begin_call(feed, time, "device.set", device);
            writer_begin_map(writer, "values");
        }
        union value calibrated;
        if (placement && input->type == VALUE_AXIS) {
            calibrated = device_rule_read(placement->rule, device, index);
            value = &calibrated;
        }
        writer_value(writer, device_input_name(device, index), input->type, value);
    }
    if (writer) {
        writer_end(writer);
        outbox_end_event(feed->outbox);
    }
}

void report_feed_tell(struct report_feed *feed, nanoseconds time, const struct device *device,
                      enum device_news news)
{
    if (news == DEVICE_REMOVED) {
        begin_call(feed, time, "device.remove", device);
        outbox_end_event(feed->outbox);
        return;
    }
    if (news == DEVICE_ADDED)
        tell_added(feed, time, device);
    tell_values(feed, time, device, news == DEVICE_ADDED);
}

struct report_feed *report_feed_create(const struct service *service, const struct session *session,
                                       struct outbox *outbox, bool all_keys, bool calibrated,
                                       nanoseconds now)
{
    struct report_feed *feed = alloc_zeroed(1, sizeof *feed);
    feed->service = service;
    feed->outbox = outbox;
    feed->keyboard = device_class_find("keyboard", NULL);
    feed->calibrating = calibrated ? session : NULL;
    feed->all_keys = all_keys;
    feed->keys_down = alloc_zeroed(feed->keyboard->input_count, sizeof *feed->keys_down);
    for (size_t i = 0; i < session->assignment.count; i++)
        report_feed_tell(feed, session_time(session, now), session->assignment.placements[i].device,
                         DEVICE_ADDED);
    return feed;
}

void report_feed_destroy(struct report_feed *feed)
{
    if (feed)
        free(feed->keys_down);
    free(feed);
}
