/* Finding nodes by name. Those whose names hash alike are in one list. */
#include "scene_node.h"

#include <string.h>

#include "alloc.h"
#include "name_map.h"

static int64_t key_of(const char *name)
{
    return name_hash(name, strlen(name));
}

static void leave_list(struct scene *scene, struct node *node)
{
    struct node *next = node->next_namesake;
    if (next)
        next->previous_namesake = node->previous_namesake;
    if (node->previous_namesake) {
        node->previous_namesake->next_namesake = next;
    } else {
        id_map_remove(&scene->namesakes, key_of(node->state.name));
        if (next)
            id_map_add(&scene->namesakes, key_of(next->state.name), next);
    }
    node->previous_namesake = node->next_namesake = NULL;
}

static void join_list(struct scene *scene, struct node *node)
{
    struct node *first = id_map_get(&scene->namesakes, key_of(node->state.name));
    if (!first) {
        id_map_add(&scene->namesakes, key_of(node->state.name), node);
        return;
    }
    node->previous_namesake = first;
    node->next_namesake = first->next_namesake;
    if (node->next_namesake)
        node->next_namesake->previous_namesake = node;
    first->next_namesake = node;
}

void node_rename(struct scene *scene, struct node *node, const char *name)
{
    if (name == node->state.name)
        return;
    if (node->state.name)
        leave_list(scene, node);
    free((char *)node->state.name);
    node->state.name = NULL;
    if (name) {
        node->state.name = alloc_text(name);
        join_list(scene, node);
    }
}

static struct node *find_from(struct node *node, const char *name)
{
    while (node && strcmp(node->state.name, name) != 0)
        node = node->next_namesake;
    return node;
}

static struct node *first_named(const struct scene *scene, const char *name)
{
    return find_from(id_map_get(&scene->namesakes, key_of(name)), name);
}

void scene_visit_named(const struct scene *scene, const char *name, node_visitor *visit, void *data)
{
    struct node *node = first_named(scene, name);
    while (node && visit(data, node->id))
        node = find_from(node->next_namesake, name);
}

static void mark_ancestors(struct node *node, uint64_t mark)
{
    for (; node && node->mark != mark; node = node->parent)
        node->mark = mark;
}

/*
 * Marks the node and its ancestors with `scene->mark`, and the other nodes of its name and their
 * ancestors with one less. The first mark on the way up from any node then says which is nearer.
 */
void scene_compare_namesakes(struct scene *scene, node_id id)
{
    struct node *node = scene_node(scene, id, NULL);
    const char *name = node->state.name;
    scene->mark += 2;
    for (struct node *other = first_named(scene, name); other;
         other = find_from(other->next_namesake, name))
        mark_ancestors(other, scene->mark - 1);
    mark_ancestors(node, scene->mark);
}

bool scene_is_nearest_namesake(const struct scene *scene, node_id from)
{
    const struct node *node = scene_node(scene, from, NULL);
    while (node && node->mark < scene->mark - 1)
        node = node->parent;
    return !node || node->mark == scene->mark;
}
