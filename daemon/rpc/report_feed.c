#include "report_feed.h"

#include "alloc.h"
#include "named_inputs.h"

struct press {
    const struct device_class *device_class;
    uint16_t index;
};

struct report_feed {
    const struct service *service;
    struct outbox *outbox;
    const struct device_class *keyboard;
    const struct session *session;
    bool is_calibrated; /* the session's rules apply to the values */
    bool all_keys;
    uint32_t window_classes; /* a bit for each class of which a game's window has been told */
    struct press *presses;   /* those that have been told, and await their release */
    size_t press_count;
    size_t press_capacity;
};

static struct writer *begin_call(struct report_feed *feed, nanoseconds time, const char *method,
                                 const struct device *device)
{
    struct writer *writer = outbox_begin_event(feed->outbox, time, "record");
    writer_text(writer, "call", method);
    if (assignment_find(&feed->session->assignment, device) || !device->fallback ||
        device->owner == feed->session->owner) {
        writer_text(writer, "device", device->id);
        return writer;
    }
    /* The windows of all games are told as one, since their devices have the same ids. */
    char id[MAX_NAME];
    snprintf(id, sizeof id, "game-%s", device->device_class->name);
    writer_text(writer, "device", id);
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

/* A keyboard or a mouse is told where it is heard, which is mostly in another session. */
static bool is_heard(const struct report_feed *feed, const struct device *device, uint16_t index)
{
    if (device->device_class == feed->keyboard && !feed->all_keys) {
        char path[MAX_PATH_LENGTH];
        input_format_path(&(struct input_address){.device_class = feed->keyboard, .index = index},
                          path);
        return service_device_is_heard(feed->service, device, path);
    }
    if (feed->session->manual_clock)
        return true;
    return service_device_is_heard(feed->service, device, NULL);
}

static bool forget_press(struct report_feed *feed, struct press press)
{
    for (size_t i = 0; i < feed->press_count; i++) {
        if (feed->presses[i].device_class == press.device_class &&
            feed->presses[i].index == press.index) {
            array_remove(feed->presses, &feed->press_count, i, sizeof press);
            return true;
        }
    }
    return false;
}

/* A release is told when its press was, wherever the focus has gone in between. */
static bool may_tell(struct report_feed *feed, const struct device *device, uint16_t index)
{
    if (!device_is_of_desk(device))
        return session_may_use(feed->session, device);
    if (device->device_class->inputs[index].type != VALUE_BUTTON)
        return is_heard(feed, device, index);
    struct press press = {device->device_class, index};
    if (device->inputs[index].value.numbers[0] == 0)
        return forget_press(feed, press);
    if (!is_heard(feed, device, index))
        return false;
    feed->presses =
        array_reserve(feed->presses, &feed->press_capacity, feed->press_count + 1, sizeof press);
    feed->presses[feed->press_count++] = press;
    return true;
}

/* An axis that has reported is worth telling even at 0, since some rest elsewhere. */
static bool is_worth_telling(const struct device *device, uint16_t index)
{
    enum value_type type = device->device_class->inputs[index].type;
    if (type == VALUE_AXIS)
        return device->inputs[index].known;
    return !value_at_rest(type, &device->inputs[index].value);
}

static void write_input(const struct report_feed *feed, struct writer *writer,
                        const struct device *device, uint16_t index)
{
    enum value_type type = device->device_class->inputs[index].type;
    union value value = device->inputs[index].value;
    if (feed->is_calibrated && type == VALUE_AXIS) {
        const struct placement *placement = assignment_find(&feed->session->assignment, device);
        if (placement)
            value = device_rule_read(placement->rule, device, index);
    }
    writer_value(writer, device_input_name(device, index), type, &value);
}

/* Tells of the current report, or of the buttons that are down and the axes that have reported. */
static void tell_values(struct report_feed *feed, nanoseconds time, const struct device *device,
                        bool whole_state)
{
    struct writer *writer = NULL;
    size_t count = whole_state ? device->device_class->input_count : device->change_count;
    for (size_t i = 0; i < count; i++) {
        uint16_t index = whole_state ? (uint16_t)i : device->changes[i];
        if (whole_state && !is_worth_telling(device, index))
            continue;
        if (!may_tell(feed, device, index))
            continue;
        if (!writer) {
            writer = begin_call(feed, time, "device.set", device);
            writer_begin_map(writer, "values");
        }
        write_input(feed, writer, device, index);
    }
    if (writer) {
        writer_end(writer);
        outbox_end_event(feed->outbox);
    }
}

/* Adds the device that stands for a class of games' windows, once. False until a game hears one. */
static bool meet_window(struct report_feed *feed, nanoseconds time, const struct device *device)
{
    uint32_t bit = 1U << (device->device_class - device_class_at(0));
    if (device->owner == feed->session->owner)
        return false;
    if (feed->window_classes & bit)
        return true;
    if (!service_device_is_heard(feed->service, device, NULL))
        return false;
    feed->window_classes |= bit;
    struct writer *writer = begin_call(feed, time, "device.add", device);
    writer_text(writer, "class", device->device_class->name);
    outbox_end_event(feed->outbox);
    return true;
}

void report_feed_tell(struct report_feed *feed, nanoseconds time, const struct device *device,
                      enum device_news news)
{
    if (news == DEVICE_REMOVED) {
        begin_call(feed, time, "device.remove", device);
        outbox_end_event(feed->outbox);
        return;
    }
    if (news == DEVICE_OVERHEARD && !meet_window(feed, time, device))
        return;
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
    feed->session = session;
    feed->is_calibrated = calibrated;
    feed->all_keys = all_keys;
    for (size_t i = 0; i < session->assignment.count; i++)
        report_feed_tell(feed, session_time(session, now), session->assignment.placements[i].device,
                         DEVICE_ADDED);
    return feed;
}

void report_feed_destroy(struct report_feed *feed)
{
    if (feed)
        free(feed->presses);
    free(feed);
}
