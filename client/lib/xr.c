/* The functions for a player's interactors, origin and virtual keyboard, and for their events. */
#include <interact_xr.h>
#include <stdio.h>

#include "call.h"
#include "data.h"

static const interact_data *field_of(const interact_event *event, const char *key)
{
    return interact_data_get(interact_event_data(event), key);
}

const char *interact_event_interactor(const interact_event *event)
{
    return interact_data_text(field_of(event, "interactor"));
}

int64_t interact_event_node(const interact_event *event)
{
    if (!*interact_event_interactor(event))
        return 0;
    return interact_data_integer(field_of(event, "id"));
}

interact_vec3 interact_event_vec3(const interact_event *event, const char *key)
{
    return data_vec3_of(interact_event_data(event), key);
}

bool interact_event_flag(const interact_event *event, const char *key)
{
    return interact_data_bool(field_of(event, key));
}

int64_t interact_event_socket(const interact_event *event)
{
    if (!*interact_event_interactor(event))
        return 0;
    return interact_data_integer(field_of(event, "socket"));
}

interact_pose interact_event_pose(const interact_event *event)
{
    const interact_data *numbers = field_of(event, "pose");
    interact_pose pose = {.rotation = {0, 0, 0, 1}};
    if (!numbers || !*interact_event_interactor(event))
        return pose;
    pose.position = interact_event_vec3(event, "pose");
    for (size_t i = 0; i < 4; i++)
        pose.rotation[i] = (float)interact_data_number(interact_data_at(numbers, 3 + i));
    pose.tracked = true;
    return pose;
}

const char *interact_event_text(const interact_event *event)
{
    if (!*interact_event_interactor(event))
        return "";
    return interact_data_text(field_of(event, "text"));
}

static interact_data *begin(int player, const char *interactor)
{
    interact_data *parameters = interact_data_create();
    interact_data_add_integer(parameters, "player", player);
    if (interactor)
        interact_data_add_text(parameters, "interactor", interactor);
    return parameters;
}

static void add_pose(interact_data *parameters, const char *key, interact_pose pose)
{
    const float *q = pose.rotation;
    const float numbers[] = {
        pose.position.x, pose.position.y, pose.position.z, q[0], q[1], q[2], q[3]};
    interact_data *list = interact_data_add_list(parameters, key);
    for (size_t i = 0; i < 7; i++)
        interact_data_add_number(list, NULL, numbers[i]);
}

bool interact_interactor_enable(interact_client *client, int player, const char *interactor,
                                bool enabled)
{
    interact_data *parameters = begin(player, interactor);
    interact_data_add_bool(parameters, "enabled", enabled);
    return notify_and_destroy(client, "interactor.update", parameters);
}

bool interact_interactor_set_number(interact_client *client, int player, const char *interactor,
                                    const char *key, double number)
{
    interact_data *parameters = begin(player, interactor);
    interact_data_add_number(parameters, key, number);
    return notify_and_destroy(client, "interactor.update", parameters);
}

bool interact_interactor_set_text(interact_client *client, int player, const char *interactor,
                                  const char *key, const char *text)
{
    interact_data *parameters = begin(player, interactor);
    interact_data_add_text(parameters, key, text);
    return notify_and_destroy(client, "interactor.update", parameters);
}

bool interact_origin_place(interact_client *client, int player, interact_pose pose)
{
    interact_data *parameters = begin(player, NULL);
    add_pose(parameters, "floor", pose);
    return notify_and_destroy(client, "origin.set", parameters);
}

bool interact_origin_set(interact_client *client, int player, interact_pose pose)
{
    interact_data *parameters = begin(player, NULL);
    add_pose(parameters, "pose", pose);
    return notify_and_destroy(client, "origin.set", parameters);
}

bool interact_origin_move(interact_client *client, int player, interact_vec3 by, float turn)
{
    interact_data *parameters = begin(player, NULL);
    interact_data *list = interact_data_add_list(parameters, "by");
    interact_data_add_number(list, NULL, by.x);
    interact_data_add_number(list, NULL, by.y);
    interact_data_add_number(list, NULL, by.z);
    interact_data_add_number(parameters, "turn", turn);
    return notify_and_destroy(client, "origin.move", parameters);
}

bool interact_origin_ride(interact_client *client, int player, int64_t node)
{
    interact_data *parameters = begin(player, NULL);
    interact_data_add_integer(parameters, "parent", node);
    return notify_and_destroy(client, "origin.set", parameters);
}

bool interact_origin_set_floor_offset(interact_client *client, int player, float metres)
{
    interact_data *parameters = begin(player, NULL);
    interact_data_add_number(parameters, "floor_offset", metres);
    return notify_and_destroy(client, "origin.set", parameters);
}

bool interact_origin_recenter(interact_client *client, int player, float height)
{
    interact_data *parameters = begin(player, NULL);
    if (height > 0)
        interact_data_add_number(parameters, "height", height);
    return notify_and_destroy(client, "origin.recenter", parameters);
}

bool interact_body_enable(interact_client *client, int player, bool enabled)
{
    interact_data *parameters = begin(player, NULL);
    interact_data_add_bool(parameters, "enabled", enabled);
    return notify_and_destroy(client, "body.set", parameters);
}

bool interact_body_set_layers(interact_client *client, int player, uint32_t layers)
{
    interact_data *parameters = begin(player, NULL);
    interact_data_add_integer(parameters, "layers", layers);
    return notify_and_destroy(client, "body.set", parameters);
}

bool interact_body_set_number(interact_client *client, int player, const char *key, double number)
{
    interact_data *parameters = begin(player, NULL);
    interact_data_add_number(parameters, key, number);
    return notify_and_destroy(client, "body.set", parameters);
}

struct keyboard_paths {
    interact_path pose;
    interact_path rectangles;
    interact_path labels;
    interact_path states;
};

static struct keyboard_paths find_keyboard(interact_client *client)
{
    struct keyboard_paths paths;
    paths.pose = interact_find(client, "/keyboard/pose");
    paths.rectangles = interact_find(client, "/keyboard/rectangles");
    paths.labels = interact_find(client, "/keyboard/labels");
    paths.states = interact_find(client, "/keyboard/states");
    return paths;
}

bool interact_keyboard_show(interact_client *client, int player, interact_pose pose,
                            const char *layout)
{
    find_keyboard(client); /* watches the paths now, so that the first frame has the keys */
    interact_data *parameters = begin(player, NULL);
    interact_data_add_text(parameters, "layout", layout);
    if (pose.tracked)
        add_pose(parameters, "pose", pose);
    return notify_and_destroy(client, "keyboard.show", parameters);
}

bool interact_keyboard_hide(interact_client *client, int player)
{
    return notify_and_destroy(client, "keyboard.hide", begin(player, NULL));
}

static interact_key_state key_state(char letter)
{
    if (letter == 'p')
        return INTERACT_KEY_PRESSED;
    if (letter == 'h')
        return INTERACT_KEY_HOVERED;
    return INTERACT_KEY_UP;
}

size_t interact_keyboard_keys(interact_client *client, int player, interact_pose *out_pose,
                              interact_key *out_keys, size_t capacity)
{
    struct keyboard_paths paths = find_keyboard(client);
    size_t corner_count;
    const interact_vec3 *corners =
        interact_get_points(client, player, paths.rectangles, &corner_count);
    const char *label = interact_get_text(client, player, paths.labels);
    const char *states = interact_get_text(client, player, paths.states);
    size_t count = corner_count / 2;
    if (strlen(states) != count)
        count = 0;
    for (size_t i = 0; i < count && i < capacity; i++) {
        out_keys[i] = (interact_key){
            .low = {corners[2 * i].x, corners[2 * i].y},
            .high = {corners[2 * i + 1].x, corners[2 * i + 1].y},
            .state = key_state(states[i]),
        };
        size_t length = strcspn(label, "\n");
        snprintf(out_keys[i].label, sizeof out_keys[i].label, "%.*s", (int)length, label);
        label += length;
        if (*label == '\n')
            label++;
    }
    if (out_pose)
        *out_pose = interact_get_pose(client, player, paths.pose);
    return count;
}
