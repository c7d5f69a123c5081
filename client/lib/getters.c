/* The functions that read a value. Games call them many times in a frame, so they only index. */
#include "client.h"

#define TYPE_BIT(type) (1U << (type))

/* Gives a cell at rest for a bad handle or player, and for a path of none of the types. */
static const struct cell *find_cell(const interact_client *client, int player, interact_path path,
                                    unsigned types)
{
    static const struct cell at_rest;
    const struct values *values = &client->values;
    if (path - 1 >= values->count || (unsigned)player > (unsigned)values->player_count)
        return &at_rest;
    const struct slot *slot = &values->slots[path - 1];
    if (!(TYPE_BIT(slot->type) & types))
        return &at_rest;
    if (slot->of_session)
        return &slot->cells[0];
    return &slot->cells[player];
}

bool interact_held(const interact_client *client, int player, interact_path button)
{
    return find_cell(client, player, button, TYPE_BIT(VALUE_BUTTON))->value.numbers[0] != 0;
}

unsigned interact_pressed(const interact_client *client, int player, interact_path button)
{
    return find_cell(client, player, button, TYPE_BIT(VALUE_BUTTON))->presses;
}

unsigned interact_released(const interact_client *client, int player, interact_path button)
{
    return find_cell(client, player, button, TYPE_BIT(VALUE_BUTTON))->releases;
}

double interact_pressed_at(const interact_client *client, int player, interact_path button)
{
    return find_cell(client, player, button, TYPE_BIT(VALUE_BUTTON))->pressed_at;
}

double interact_released_at(const interact_client *client, int player, interact_path button)
{
    return find_cell(client, player, button, TYPE_BIT(VALUE_BUTTON))->released_at;
}

float interact_get_axis(const interact_client *client, int player, interact_path path)
{
    unsigned types = TYPE_BIT(VALUE_AXIS) | TYPE_BIT(VALUE_DELTA);
    return (float)find_cell(client, player, path, types)->value.numbers[0];
}

interact_vec2 interact_get_vec2(const interact_client *client, int player, interact_path path)
{
    unsigned types = TYPE_BIT(VALUE_VEC2) | TYPE_BIT(VALUE_DELTA2);
    const double *numbers = find_cell(client, player, path, types)->value.numbers;
    return (interact_vec2){(float)numbers[0], (float)numbers[1]};
}

static interact_vec3 to_vec3(const double *numbers)
{
    return (interact_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

interact_vec3 interact_get_vec3(const interact_client *client, int player, interact_path path)
{
    return to_vec3(find_cell(client, player, path, TYPE_BIT(VALUE_VEC3))->value.numbers);
}

interact_pose interact_get_pose(const interact_client *client, int player, interact_path path)
{
    const union value *value = &find_cell(client, player, path, TYPE_BIT(VALUE_POSE))->value;
    interact_pose pose = {.position = to_vec3(value->numbers), .rotation = {0, 0, 0, 1}};
    if (!value_pose_is_tracked(value))
        return pose;
    pose.tracked = true;
    for (size_t i = 0; i < 4; i++)
        pose.rotation[i] = (float)value->numbers[3 + i];
    return pose;
}

int64_t interact_get_integer(const interact_client *client, int player, interact_path path)
{
    return find_cell(client, player, path, TYPE_BIT(VALUE_INTEGER))->value.integer;
}

const char *interact_get_text(const interact_client *client, int player, interact_path path)
{
    return value_text(&find_cell(client, player, path, TYPE_BIT(VALUE_TEXT))->value);
}

const interact_vec3 *interact_get_points(const interact_client *client, int player,
                                         interact_path path, size_t *out_count)
{
    const union value *value = &find_cell(client, player, path, TYPE_BIT(VALUE_POINTS))->value;
    *out_count = value->points.count;
    return value->memory;
}
