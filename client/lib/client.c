/* The life of a client: connecting, opening its session, and finding paths. */
#include "client.h"

#include <stdlib.h>

#include "call.h"
#include "call_limits.h"
#include "errors.h"
#include "options.h"

/* Takes a map with "path" and "type". A type that this library does not know gives no path. */
static interact_path declare(interact_client *client, const interact_data *description)
{
    enum value_type type;
    if (!value_type_parse(data_text_of(description, "type"), &type))
        return INTERACT_NO_PATH;
    return values_declare(&client->values, data_text_of(description, "path"), type);
}

/* Takes over the parameters, which are NULL if memory has run out. */
static bool load_script(interact_client *client, const char *method, interact_data *parameters,
                        interact_error **out_error)
{
    if (!parameters)
        return error_no_memory(out_error);
    interact_data *result;
    bool loaded = interact_call(client, method, parameters, &result, out_error);

    /* If memory runs out here, the action is looked up when the game asks for it. */
    const interact_data *actions = interact_data_get(result, "actions");
    for (size_t i = 0; i < interact_data_count(actions); i++)
        declare(client, interact_data_at(actions, i));
    interact_data_destroy(result);
    interact_data_destroy(parameters);
    return loaded;
}

static bool open_session(interact_client *client, const interact_options *options,
                         interact_error **out_error)
{
    client->values.player_count = options->players;
    interact_data *parameters = options_to_parameters(options);
    /* A game that ships with Interact in it can meet an older service, and does without that. */
    if (stand_in_is_instant)
        interact_data_add_integer(parameters, "revision", PROTOCOL_REVISION);
    if (load_script(client, "session.open", parameters, out_error))
        return true;
    client->values.player_count = 0;
    return false;
}

bool interact_reload(interact_client *client, const char *script, const char *bindings,
                     interact_error **out_error)
{
    if (!texts_check(script, NULL, bindings, NULL, out_error))
        return false;
    interact_data *parameters = interact_data_create();
    interact_data_add_text(parameters, "script", script);
    interact_data_add_text(parameters, "bindings", bindings);
    return load_script(client, "session.reload", parameters, out_error);
}

static bool dial(interact_client *client, const interact_options *options, bool skips_service,
                 interact_error **out_error)
{
    struct dialer *dialer = &client->dialer;
    if (!dialer_init(dialer, options, out_error))
        return false;
    struct channel *channel;
    if (skips_service)
        channel = dialer_start_stand_in(dialer, out_error);
    else
        channel = dialer_connect(dialer, out_error);
    if (!channel || !link_open(&client->link, channel, out_error))
        return false;
    client->reconnect.had_service = !dialer->is_on_stand_in;
    if (!options->manual_clock)
        liveness_greet(client);
    if (!options->manual_clock && options->descriptor < 0)
        reconnect_greet(client);
    if (client->link.output.buffer.failed)
        return error_no_memory(out_error);
    return true;
}

/* The client is to be disconnected even after a failure. */
static bool start(interact_client *client, const interact_options *options, bool skips_service,
                  interact_error **out_error)
{
    client->timeout = options->timeout;
    if (options->change_events)
        client->values.change_events = &client->events;
    if (!link_init(&client->link, out_error))
        return false;
    if (!dial(client, options, skips_service, out_error))
        return false;
    if (options->texts[TEXT_APP] && !open_session(client, options, out_error))
        return false;
    client->liveness.is_enabled = !options->manual_clock;
    return true;
}

/* After a failure, `out_could_stand_in` says whether an instant stand-in is still to be tried. */
static interact_client *create(const interact_options *options, bool skips_service,
                               bool *out_could_stand_in, interact_error **out_error)
{
    *out_could_stand_in = false;
    interact_client *client = calloc(1, sizeof *client);
    if (!client) {
        error_no_memory(out_error);
        return NULL;
    }
    if (start(client, options, skips_service, out_error))
        return client;
    const struct dialer *dialer = &client->dialer;
    *out_could_stand_in = stand_in_is_instant && dialer->stand_in && !dialer->is_on_stand_in;
    interact_disconnect(client);
    return NULL;
}

interact_client *interact_connect(const interact_options *options, interact_error **out_error)
{
    if (out_error)
        *out_error = NULL;
    if (!options_check(options, out_error))
        return NULL;
    bool could_stand_in;
    interact_client *client = create(options, false, &could_stand_in, out_error);
    if (!could_stand_in)
        return client;

    /* A service that hangs, is full, or is older than the game must not leave it without input. */
    error_clear(out_error);
    return create(options, true, &could_stand_in, out_error);
}

void interact_disconnect(interact_client *client)
{
    if (!client)
        return;
    pads_finish(&client->pads);
    reconnect_finish(client);
    link_finish(&client->link);
    dialer_finish(&client->dialer);
    saved_session_finish(&client->saved);
    liveness_finish(&client->liveness);
    replies_finish(&client->replies);
    values_finish(&client->values);
    events_clear(&client->events);
    events_clear(&client->next_events);
    free(client);
}

int interact_fd(const interact_client *client)
{
    /* Asking starts the upkeep of the descriptor, which changes nothing that the game can see. */
    return transport_fd((struct transport *)&client->link.transport);
}

bool interact_switch_set(interact_client *client, int player, const char *set, bool on)
{
    interact_data *parameters = interact_data_create();
    if (player)
        interact_data_add_integer(parameters, "player", player);
    interact_data_add_bool(interact_data_add_map(parameters, "sets"), set, on);
    return notify_and_destroy(client, "session.sets", parameters);
}

static bool watch(interact_client *client, const char *path)
{
    /*
     * A cockpit can have more controls than a client may have watches, so all are watched as one.
     */
    if (path_is_within(path, "/control"))
        path = "/control";
    else if (path_is_within(path, "/node"))
        path = "/node";
    interact_data *parameters = interact_data_create();
    if (!parameters)
        return false;
    interact_data_add_text(interact_data_add_list(parameters, "paths"), NULL, path);
    bool watched = interact_call(client, "path.watch", parameters, NULL, NULL);
    interact_data_destroy(parameters);
    return watched;
}

/* Returns the daemon's description of a path, or NULL on any failure. */
static interact_data *describe(interact_client *client, const char *path)
{
    interact_data *parameters = interact_data_create();
    if (!parameters)
        return NULL;
    interact_data_add_text(parameters, "path", path);
    interact_data *description;
    interact_call(client, "path.describe", parameters, &description, NULL);
    interact_data_destroy(parameters);
    return description;
}

interact_path interact_find(interact_client *client, const char *path)
{
    interact_path handle = values_find(&client->values, path);
    if (handle)
        return handle;
    interact_data *description = describe(client, path);
    if (!description)
        return INTERACT_NO_PATH;
    if (watch(client, path))
        handle = declare(client, description);
    if (handle)
        client->values.slots[handle - 1].lasts =
            interact_data_bool(interact_data_get(description, "lasts"));
    interact_data_destroy(description);
    return handle;
}
