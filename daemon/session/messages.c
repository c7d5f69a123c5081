#include "messages.h"

enum {
    MAX_FIELDS = 8
};

/* A message's other fields are the inputs below it, which follow it in the class's list. */
static void emit_message(const struct player *player, const struct device *device, size_t index,
                         const char *path)
{
    const struct device_class *device_class = device->device_class;
    const char *parent = device_class->inputs[index].name;
    struct event_field fields[MAX_FIELDS + 1] = {
        integer_field("player", player->number),
        text_field("path", path),
        text_field("text", value_text(&device->inputs[index].value)),
    };
    size_t count = 3;
    for (size_t i = index + 1; i < device_class->input_count && count < MAX_FIELDS; i++) {
        const char *name = device_class->inputs[i].name;
        if (!path_has_prefix(name, parent))
            break;
        fields[count++] =
            text_field(name + strlen(parent) + 1, value_text(&device->inputs[i].value));
    }
    player_emit(player, "input.message", fields);
}

void messages_emit(const struct player *player, const struct device *device)
{
    if (player->mounts.resting)
        return;
    for (size_t i = 0; i < device->change_count; i++) {
        uint16_t index = device->changes[i];
        const struct input *input = &device->device_class->inputs[index];
        if (!(input->flags & INPUT_MESSAGE) || strchr(input->name, '/'))
            continue;
        path_id id = mounts_find(&player->mounts, device)->paths[0][index];
        if (player->tree.paths[id].watched)
            emit_message(player, device, index, player->tree.paths[id].name);
    }
}
