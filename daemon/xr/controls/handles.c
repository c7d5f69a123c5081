#include "handles.h"

#include "alloc.h"

static const float STAND_IN_RADIUS = 0.025F;

LIST_HEAD(handle_list, handle);

static int64_t key_of(const char *name)
{
    return name_hash(name, strlen(name));
}

static struct handle *find_from(struct handle *handle, const char *name)
{
    while (handle && strcmp(handle->name, name) != 0)
        handle = LIST_NEXT(handle, namesake);
    return handle;
}

/* The name may be NULL. */
static struct handle *first_named(const struct controls *controls, const char *name)
{
    if (!name || controls->handles.count == 0)
        return NULL;
    const struct handle_list *list = id_map_get(&controls->handles, key_of(name));
    if (!list)
        return NULL;
    return find_from(LIST_FIRST(list), name);
}

static bool give_stand_in(void *scene, node_id id)
{
    scene_give_stand_in(scene, id, STAND_IN_RADIUS);
    return true;
}

void handles_add(struct controls *controls, struct control *control,
                 const struct description *description)
{
    control->handle_count = description->handle_count;
    control->handles = alloc_zeroed(control->handle_count, sizeof *control->handles);
    for (size_t i = 0; i < control->handle_count; i++) {
        const char *name = description->handles[i];
        if (!first_named(controls, name))
            scene_visit_named(controls->scene, name, give_stand_in, controls->scene);
        struct handle_list *list = id_map_get(&controls->handles, key_of(name));
        if (!list) {
            list = alloc_zeroed(1, sizeof *list);
            id_map_add(&controls->handles, key_of(name), list);
        }
        control->handles[i] = (struct handle){.control = control, .name = alloc_text(name)};
        LIST_INSERT_HEAD(list, &control->handles[i], namesake);
    }
}

void handles_remove(struct controls *controls, struct control *control)
{
    for (size_t i = 0; i < control->handle_count; i++) {
        int64_t key = key_of(control->handles[i].name);
        struct handle_list *list = id_map_get(&controls->handles, key);
        LIST_REMOVE(&control->handles[i], namesake);
        if (LIST_EMPTY(list)) {
            id_map_remove(&controls->handles, key);
            free(list);
        }
    }
}

void handles_follow_node(struct controls *controls, node_id id)
{
    const struct control *control = control_of(controls, id);
    if ((control && control->handle_count == 0) ||
        first_named(controls, scene_find(controls->scene, id, NULL)->name))
        give_stand_in(controls->scene, id);
}

/* Keeps the controls sorted by id, so that it does not matter in which order they were added. */
static void link_control(struct linkage *linkage, struct control *control)
{
    for (size_t i = 0; i < linkage->count; i++) {
        if (linkage->controls[i]->id > control->id) {
            struct control *later = linkage->controls[i];
            linkage->controls[i] = control;
            control = later;
        }
    }
    if (linkage->count < MAX_SHARING)
        linkage->controls[linkage->count++] = control;
}

static void link_controls(struct controls *controls, node_id id, const char *name,
                          struct linkage *linkage)
{
    struct control *own = control_of(controls, id);
    if (own && own->handle_count == 0)
        link_control(linkage, own);
    struct handle *handle = first_named(controls, name);
    if (handle)
        scene_compare_namesakes(controls->scene, id);
    for (; handle; handle = find_from(LIST_NEXT(handle, namesake), name)) {
        if (scene_is_nearest_namesake(controls->scene, handle->control->id))
            link_control(linkage, handle->control);
    }
}

static bool is_bare(void *scene, node_id id)
{
    return scene_is_bare(scene, id);
}

/* A descendant that has a role of its own, such as a cup on a sliding tray, is not the handle. */
bool handles_find(struct controls *controls, node_id collider, struct linkage *out_linkage)
{
    struct scene *scene = controls->scene;
    if (controls->by_node.count == 0)
        return false;
    bool is_stand_in = scene_is_bare(scene, collider);
    *out_linkage = (struct linkage){0};
    for (node_id id = collider; id;) {
        const struct node_state *state = scene_find(scene, id, NULL);
        out_linkage->handle = id;
        link_controls(controls, id, state->name, out_linkage);
        if (is_stand_in)
            return out_linkage->count > 0 && scene_visit(scene, id, is_bare, scene);
        if (out_linkage->count > 0)
            return true;
        if (control_of(controls, id))
            return id == collider;
        if (state->role != ROLE_OBSTACLE)
            return false;
        id = state->parent;
    }
    return false;
}
