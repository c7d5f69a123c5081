#include "link.h"

#include <glib-unix.h>

struct link {
    interact_client *client;
    unsigned source; /* 0 once it is closed */
    struct callback *on_event;
    GHashTable *awaited; /* from a call's id to its callback */
    uint32_t opening;    /* the id of its session.open */
    json_t *refusal;     /* of its session, which is why later calls find none */
};

static void deliver(struct link *link, const json_t *event)
{
    if (!text_is(event, "event", "reply")) {
        callback_run(link->on_event, event);
        return;
    }
    void *id = GUINT_TO_POINTER(json_integer_value(json_object_get(event, "id")));
    const json_t *error = json_object_get(event, "error");
    if (error && id == GUINT_TO_POINTER(link->opening))
        hold(&link->refusal, event);
    if (link->refusal && text_is(error, "code", "no_session"))
        event = link->refusal;
    callback_run(g_hash_table_lookup(link->awaited, id), event);
    g_hash_table_remove(link->awaited, id);
}

static gboolean on_readable(int fd, GIOCondition condition, void *data)
{
    struct link *link = data;
    interact_poll(link->client);
    while (link->source) {
        const interact_event *event = interact_next_event(link->client);
        if (!event)
            break;
        deliver(link, pack("o", event_to_json(event)));
    }
    return G_SOURCE_CONTINUE;
}

/* GLib calls this only once on_readable() has returned. */
static void destroy(void *data)
{
    struct link *link = data;
    interact_disconnect(link->client);
    g_hash_table_unref(link->awaited);
    callback_destroy(link->on_event);
    hold(&link->refusal, NULL);
    g_free(link);
}

struct link *link_open(struct callback on_event, const char **out_problem)
{
    interact_options *options = interact_options_create(NULL);
    interact_options_set_private_daemon(options, false);
    interact_options_set_change_events(options, true);
    interact_error *error;
    interact_client *client = interact_connect(options, &error);
    interact_options_destroy(options);
    if (!client) {
        if (out_problem)
            *out_problem = format("%s", interact_error_message(error));
        interact_error_destroy(error);
        return NULL;
    }
    struct link *link = g_new0(struct link, 1);
    link->client = client;
    link->on_event = callback_copy(on_event);
    link->awaited = g_hash_table_new_full(NULL, NULL, NULL, callback_destroy);
    link->source = g_unix_fd_add_full(G_PRIORITY_DEFAULT, interact_fd(client), G_IO_IN, on_readable,
                                      link, destroy);
    return link;
}

void link_close(struct link **link)
{
    struct link *closing = g_steal_pointer(link);
    if (closing)
        g_clear_handle_id(&closing->source, g_source_remove);
}

void link_call(struct link *link, const char *method, const json_t *parameters,
               struct callback on_reply)
{
    if (!link)
        return;
    interact_data *data = json_to_data(parameters);
    uint32_t id = interact_send(link->client, method, data);
    interact_data_destroy(data);
    if (id && strcmp(method, "session.open") == 0)
        link->opening = id;
    if (id && on_reply.run)
        g_hash_table_insert(link->awaited, GUINT_TO_POINTER(id), callback_copy(on_reply));
}

void link_open_session(struct link *link, const json_t *scope, const char *assign)
{
    const char *app = g_get_prgname();
    if (json_object_get(scope, "app"))
        app = member_text(scope, "app");
    link_call(link, "session.open",
              pack("{sssssb}", "app", app, "assign", assign, "remember", false), NO_CALLBACK);
    link_call(link, "player.profile", pack("{sO*}", "profile", json_object_get(scope, "profile")),
              NO_CALLBACK);
}

const char *reply_problem(const json_t *reply)
{
    return json_string_value(json_object_get(json_object_get(reply, "error"), "message"));
}
