/* output.set, by which a game drives its players' lights and forces. */
#include "method_tables.h"

struct output_change {
    const struct output *output;
    union value value;
    bool gives_back;
};

static bool read_change(struct call *call, const msgpack_object_kv *pair,
                        struct output_change *out_change)
{
    char path[MAX_PATH_LENGTH];
    string_copy(pair->key.via.str, path, sizeof path);
    const struct output *output = output_find_path(path, call->failure);
    if (!output)
        return false;
    *out_change = (struct output_change){.output = output};
    out_change->gives_back = pair->val.type == MSGPACK_OBJECT_NIL;
    if (out_change->gives_back)
        return true;
    if (!call_read_value(call, &pair->val, output->path, output->type, &out_change->value))
        return false;
    return output_check_value(output, &out_change->value, call->failure);
}

static bool output_set(struct call *call)
{
    struct player *player = call_player(call);
    const msgpack_object_map *map = parameters_map(call->parameters, "values");

    struct output_change changes[MAX_OUTPUTS];
    for (uint32_t i = 0; i < map->size; i++) {
        if (!read_change(call, &map->ptr[i], &changes[i]))
            return false;
    }
    for (uint32_t i = 0; i < map->size; i++)
        output_list_set(&player->outputs, &player->tree, changes[i].output,
                        changes[i].gives_back ? NULL : &changes[i].value, false);
    session_publish(call->session, player, call->now);
    return true;
}

const struct method output_methods[] = {
    {"output.set", output_set},
    {0},
};
