#include "notices.h"

#include "binding_text.h"
#include "report_feed.h"
#include "results.h"
#include "sandbox_policy.h"

static void on_changes(void *data, nanoseconds time, int player, const struct path_tree *tree)
{
    struct connection *connection = data;
    outbox_changes(&connection->outbox, time, player, tree);
}

static void on_event(void *data, nanoseconds time, const char *name,
                     const struct event_field *fields)
{
    struct connection *connection = data;
    if (!connection->follows_controls && strcmp(name, "control.kept") == 0)
        return;
    struct writer *writer = outbox_begin_event(&connection->outbox, time, name);
    for (; fields->key; fields++) {
        if (strcmp(name, "settings.error") == 0 && fields->type == VALUE_TEXT)
            write_text_hiding(writer, fields->key, fields->value.text,
                              sandbox_hidden_folder(connection));
        else
            writer_value(writer, fields->key, fields->type, &fields->value);
    }
    outbox_end_event(&connection->outbox);
}

static void on_device(void *data, nanoseconds time, const struct device *device,
                      enum device_news news)
{
    struct connection *connection = data;
    if (connection->feed)
        report_feed_tell(connection->feed, time, device, news);
}

static void on_placement(void *data, nanoseconds time, const struct placement *placement)
{
    struct connection *connection = data;
    if (!connection->follows_assignment)
        return;
    struct writer *writer = outbox_begin_event(&connection->outbox, time, "assignment");
    writer_text(writer, "device",
                device_id_for(placement->device, connection->process.is_sandboxed));
    write_player_list(writer, placement->players);
    writer_bool(writer, "assigned", placement->assigned);
    if (placement->is_idle)
        writer_bool(writer, "idle", true);
    if (placement->device->group == GROUP_DESK && !placement->device->whole) {
        writer_text(writer, "class", placement->device->device_class->name);
        writer_bool(writer, "fallback", placement->device->fallback);
    }
    outbox_end_event(&connection->outbox);
}

static void on_capture(void *data, int player, const struct capture_result *result)
{
    struct connection *connection = data;
    struct ticket ticket = connection->captures[player - 1];
    if (!ticket.wants_reply)
        return;
    struct writer *writer = outbox_begin_message(&connection->outbox);
    writer_begin_response(writer, ticket.id);
    writer_null(writer, NULL);
    if (!result) {
        writer_null(writer, NULL);
        return;
    }
    writer_begin_map(writer, NULL);
    char *inputs = chord_format(&result->chord, result->device_class);
    writer_text(writer, "class", result->device_class->name);
    writer_text(writer, "inputs", inputs);
    free(inputs);
    writer_text(writer, "path", chord_last(&result->chord)->path);
    writer_text(writer, "prompt", result->prompt);
    writer_end(writer);
}

struct observer connection_observer(struct connection *connection)
{
    return (struct observer){
        .changes = on_changes,
        .event = on_event,
        .device = on_device,
        .placed = on_placement,
        .captured = on_capture,
        .data = connection,
    };
}

struct writer *connection_begin_event(struct connection *connection, const char *name,
                                      nanoseconds now)
{
    nanoseconds time = 0;
    if (connection->session)
        time = session_time(connection->session, now);
    return outbox_begin_event(&connection->outbox, time, name);
}
