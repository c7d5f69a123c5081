#include "feed.h"

#include <stdio.h>
#include <string.h>

#include "alloc.h"

struct input_name {
    char text[sizeof "command/" + MAX_CONTROL_NAME];
};

static struct input_name name_input(const char *kind, const struct control *control)
{
    struct input_name name;
    snprintf(name.text, sizeof name.text, "%s/%s", kind, control->name);
    return name;
}

bool feed_init(struct feed *feed, struct bridge *bridge, const struct chat_settings *settings,
               struct failure *failure)
{
    static const char *const fixed[] = {"connected", "message", "message/viewer",
                                        "message/viewer_id", "message/role"};
    *feed = (struct feed){.bridge = bridge, .settings = settings};
    snprintf(feed->device, sizeof feed->device, "chat-%s", settings->channel + 1);
    interact_data *device = interact_data_create();
    interact_data_add_text(device, "device", feed->device);
    interact_data_add_text(device, "class", "chat");
    interact_data_add_text(device, "name", settings->channel);
    interact_data_add_bool(device, "shared", true);
    interact_data *inputs = interact_data_add_list(device, "inputs");
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        interact_data_add_text(inputs, NULL, fixed[i]);
    for (size_t i = 0; i < settings->command_count; i++)
        interact_data_add_text(inputs, NULL,
                               name_input("command", &settings->commands[i].control).text);
    for (size_t i = 0; i < settings->vote_count; i++)
        interact_data_add_text(inputs, NULL, name_input("vote", &settings->votes[i].control).text);
    return bridge_call(bridge, "device.add", device, failure);
}

static void set_commands(struct feed *feed, interact_data *values, command_set commands, bool down)
{
    if (down)
        feed->state.held |= commands;
    else
        feed->state.held &= ~commands;
    for (; commands; commands &= commands - 1) {
        const struct command *command = &feed->settings->commands[__builtin_ctzll(commands)];
        interact_data_add_bool(values, name_input("command", &command->control).text, down);
    }
}

void feed_message(struct feed *feed, const struct chat_message *message, command_set pressed)
{
    /* A button that is still down is let go first, so that each command is a press. */
    if (pressed & feed->state.held) {
        set_commands(feed, bridge_begin_report(feed->bridge, feed->device),
                     pressed & feed->state.held, false);
        bridge_send_report(feed->bridge);
    }
    interact_data *values = bridge_begin_report(feed->bridge, feed->device);
    interact_data_add_text(values, "message", message->text);
    interact_data_add_text(values, "message/viewer", message->viewer);
    interact_data_add_text(values, "message/viewer_id", message->viewer_id);
    interact_data_add_text(values, "message/role", role_names[message->role]);
    set_commands(feed, values, pressed, true);
    bridge_send_report(feed->bridge);
}

void feed_state(struct feed *feed, const struct audience_state *state)
{
    static const struct audience_state at_rest;
    bool connected = state != NULL;
    if (!connected)
        state = &at_rest;
    interact_data *values = bridge_begin_report(feed->bridge, feed->device);
    if (connected != feed->connected)
        interact_data_add_bool(values, "connected", connected);
    feed->connected = connected;
    set_commands(feed, values, feed->state.held & ~state->held, false);
    for (size_t i = 0; i < feed->settings->vote_count; i++) {
        if (state->levels[i] != feed->state.levels[i])
            interact_data_add_number(values,
                                     name_input("vote", &feed->settings->votes[i].control).text,
                                     state->levels[i]);
        feed->state.levels[i] = state->levels[i];
    }
    bridge_send_report(feed->bridge);
}

void feed_forget(struct feed *feed)
{
    feed->connected = false;
    feed->state = (struct audience_state){0};
}
