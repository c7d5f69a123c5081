#include "node_updates.h"

#include <stdlib.h>

#include "data.h"

struct node_update {
    struct node_update *next;
    interact_data *parameters;
};

static bool have_same_keys(const interact_data *a, const interact_data *b)
{
    if (interact_data_count(a) != interact_data_count(b))
        return false;
    for (size_t i = 0; i < interact_data_count(a); i++) {
        if (!interact_data_get(b, interact_data_key(interact_data_at(a, i))))
            return false;
    }
    return true;
}

static void remove_update(struct node_update **link)
{
    struct node_update *update = *link;
    *link = update->next;
    interact_data_destroy(update->parameters);
    free(update);
}

bool node_updates_add(struct node_update **list, const msgpack_object *parameters,
                      const char *const *except)
{
    interact_data *copy = data_merge(NULL, parameters, except);
    if (!copy)
        return false;
    if (interact_data_count(copy) == 0) {
        interact_data_destroy(copy);
        return true;
    }
    struct node_update *update = malloc(sizeof *update);
    if (!update) {
        interact_data_destroy(copy);
        return false;
    }
    *update = (struct node_update){.parameters = copy};

    struct node_update **link = list;
    while (*link) {
        if (have_same_keys((*link)->parameters, copy))
            remove_update(link);
        else
            link = &(*link)->next;
    }
    *link = update;
    return true;
}

void node_updates_write(const struct node_update *list, int64_t id, struct writer *writer)
{
    for (const struct node_update *update = list; update; update = update->next) {
        writer_begin_notification(writer, "scene.update");
        writer_begin_map(writer, NULL);
        writer_integer(writer, "id", id);
        data_write_members(writer, update->parameters);
        writer_end(writer);
    }
}

void node_updates_destroy(struct node_update *list)
{
    while (list)
        remove_update(&list);
}
