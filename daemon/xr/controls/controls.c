/* Controls as they come and go with their nodes, and the nodes as they follow the values. */
#include "controls.h"

#include <assert.h>

#include "alloc.h"
#include "channel_table.h"
#include "handles.h"

enum {
    FAR_MORE = 16, /* with this many nodes for each control, it is quicker to go through controls */
    VALUES_PER_ADVANCE = 1024, /* values that are moved at a time */
};

struct controls *controls_create(struct scene *scene, const struct watch_list *watches,
                                 struct control_keeper keeper)
{
    struct controls *controls = alloc_zeroed(1, sizeof *controls);
    controls->scene = scene;
    controls->keeper = keeper;
    path_tree_init(&controls->tree, watches, NULL, NULL);
    return controls;
}

static void discard_control(void *value, struct free_batch *batch)
{
    struct control *control = value;
    for (size_t i = 0; i < control->handle_count; i++)
        free_batch_add(batch, control->handles[i].name);
    free_batch_add(batch, control->handles);
    free_batch_add(batch, control->channels);
    free_batch_add(batch, control);
}

static void discard_handle_list(void *list, struct free_batch *batch)
{
    free_batch_add(batch, list);
}

void controls_discard(struct controls *controls, struct free_batch *batch)
{
    grips_finish(controls);
    id_map_finish(&controls->by_node, discard_control, batch);
    id_map_finish(&controls->handles, discard_handle_list, batch);
    channel_table_finish(controls, batch);
    free(controls->detents);
    free(controls);
}

struct path_tree *controls_tree(struct controls *controls)
{
    return &controls->tree;
}

static bool will_take_node_name(const struct control *present, struct control_change change)
{
    if (change.given)
        return change.description && !*change.description->action;
    return present && present->takes_node_name;
}

bool controls_check_node(const struct controls *controls, node_id id, const char *name,
                         struct control_change change, struct failure *failure)
{
    const struct control *present = control_of(controls, id);
    const struct description *wanted = change.description;
    if (will_take_node_name(present, change)) {
        if (!name)
            return fail(failure, FAILURE_INVALID,
                        "ot_controlbone_action, field \"action name\": it is empty, and the node "
                        "has no name to serve for it");
        if (!control_name_check(name, failure))
            return false;
    }
    if (!wanted)
        return true;
    if (!present && controls->by_node.count == MAX_CONTROLS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d controls", MAX_CONTROLS);
    size_t kept = controls->live_channels;
    if (present)
        kept -= present->channel_count;
    if (kept + (size_t)wanted->extra_channels >= MAX_CHANNELS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d values of controls",
                    MAX_CHANNELS);
    return true;
}

static void use_channels(struct controls *controls, struct control *control, const char *name,
                         nanoseconds now)
{
    control->channels = alloc_zeroed(control->channel_count, sizeof(struct channel *));
    control->channels[0] = channel_use(controls, name, &control->response, now);
    for (size_t i = 1; i < control->channel_count; i++) {
        char numbered[MAX_PATH_LENGTH];
        snprintf(numbered, sizeof numbered, "%s/%zu", name, i);
        control->channels[i] = channel_use(controls, numbered, &control->response, now);
    }
    LIST_INSERT_HEAD(&control->channels[0]->controls, control, of_channel);
}

static void leave_channels(struct controls *controls, struct channel **channels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        channel_leave(controls, channels[i]);
}

static void follow_node_name(struct controls *controls, struct control *control, const char *name,
                             nanoseconds now)
{
    struct channel **old = control->channels;
    if (!control->takes_node_name || strcmp(old[0]->name, name) == 0)
        return;
    grips_break(controls, control, now);
    LIST_REMOVE(control, of_channel);
    use_channels(controls, control, name, now);
    leave_channels(controls, old, control->channel_count);
    free(old);
}

static struct control *create(struct controls *controls, node_id id, const char *node_name,
                              const struct description *description, nanoseconds now)
{
    struct control *control = alloc_zeroed(1, sizeof *control);
    *control = (struct control){
        .id = id,
        .type = description->type,
        .response = description->response,
        .animation = description->animation,
        .takes_node_name = !*description->action,
        .channel_count = 1 + (size_t)description->extra_channels,
    };
    const char *name = control->takes_node_name ? node_name : description->action;
    use_channels(controls, control, name, now);
    handles_add(controls, control, description);
    return control;
}

static void destroy(struct controls *controls, struct control *control, nanoseconds now)
{
    grips_break(controls, control, now);
    handles_remove(controls, control);
    LIST_REMOVE(control, of_channel);
    leave_channels(controls, control->channels, control->channel_count);
    controls->tree.paths[control->path].suppliers = 0;
    path_tree_write(&controls->tree, control->path, &value_rest);
    id_map_remove(&controls->by_node, control->id);
    struct free_batch batch = {0};
    discard_control(control, &batch);
    free_batch_finish(&batch);
}

/* The new control is made before the old one goes, so that a channel which both use is kept. */
static struct control *replace(struct controls *controls, node_id id, const char *name,
                               const struct description *description, nanoseconds now)
{
    struct control *old = control_of(controls, id);
    struct control *control = NULL;
    if (description)
        control = create(controls, id, name, description, now);
    if (old) {
        destroy(controls, old, now);
        scene_animate(controls->scene, id, NULL);
    }
    if (control)
        id_map_add(&controls->by_node, id, control);
    return control;
}

void controls_follow_node(struct controls *controls, node_id id, struct control_change change,
                          nanoseconds now)
{
    const char *name = scene_find(controls->scene, id, NULL)->name;
    struct control *control = control_of(controls, id);
    if (control || change.description)
        channel_table_tidy(controls);
    if (control && !change.given)
        follow_node_name(controls, control, name, now);
    else
        control = replace(controls, id, name, change.description, now);
    if (control) {
        control_animate(controls, control);
        control_add_path(controls, control);
    }
    handles_follow_node(controls, id);
}

struct removal {
    struct controls *controls;
    nanoseconds now;
};

static bool remove_one(void *data, node_id id)
{
    const struct removal *removal = data;
    struct control *control = control_of(removal->controls, id);
    if (control)
        destroy(removal->controls, control, removal->now);
    return removal->controls->by_node.count > 0;
}

static int compare_ids(const void *a, const void *b)
{
    return (*(const node_id *)a > *(const node_id *)b) -
           (*(const node_id *)a < *(const node_id *)b);
}

/* Returns sorted ids for the caller to free. The map's own order would differ between replays. */
static node_id *list_controls(const struct controls *controls)
{
    node_id *ids = alloc_zeroed(controls->by_node.count, sizeof *ids);
    id_map_list(&controls->by_node, ids);
    qsort(ids, controls->by_node.count, sizeof *ids, compare_ids);
    return ids;
}

void controls_remove_node(struct controls *controls, node_id id, nanoseconds now)
{
    size_t count = controls->by_node.count;
    if (scene_family_size(controls->scene, id) < FAR_MORE * count) {
        scene_visit(controls->scene, id, remove_one, &(struct removal){controls, now});
        return;
    }
    node_id *ids = list_controls(controls);
    for (size_t i = 0; i < count; i++) {
        if (scene_is_within(controls->scene, ids[i], id))
            destroy(controls, control_of(controls, ids[i]), now);
    }
    free(ids);
}

static void write_poses(struct controls *controls, const node_id *ids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct control *control = control_of(controls, ids[i]);
        if (control)
            control_write_pose(controls, control);
    }
}

void controls_follow_move(struct controls *controls, const node_id *ids, size_t count)
{
    if (count < FAR_MORE * controls->by_node.count) {
        write_poses(controls, ids, count);
    } else if (controls->by_node.count > 0) {
        node_id *all = list_controls(controls);
        write_poses(controls, all, controls->by_node.count);
        free(all);
    }
}

bool controls_are_moving(const struct controls *controls)
{
    return controls->changed.count > 0;
}

bool controls_are_behind(const struct controls *controls)
{
    return controls->behind > 0 && controls_are_moving(controls);
}

static void show(struct controls *controls, const struct channel *channel)
{
    channel_write(controls, channel);
    for (struct control *control = LIST_FIRST(&channel->controls); control;
         control = LIST_NEXT(control, of_channel)) {
        control_animate(controls, control);
        control_write_pose(controls, control);
    }
}

size_t controls_advance(struct controls *controls, nanoseconds now,
                        const struct detent **out_detents)
{
    assert(controls_are_moving(controls));
    struct channel_list *changed = &controls->changed;
    if (controls->behind == 0 || controls->behind > changed->count)
        controls->behind = changed->count;
    size_t count = controls->behind;
    if (count > VALUES_PER_ADVANCE)
        count = VALUES_PER_ADVANCE;
    controls->behind -= count;
    controls->detents = array_reserve(controls->detents, &controls->detent_capacity, 2 * count + 1,
                                      sizeof *controls->detents);
    size_t detent_count = 0;
    struct channel *still_moving[VALUES_PER_ADVANCE];
    size_t moving_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct channel *channel = changed->channels[i];
        channel_catch_up(channel, now);
        show(controls, channel);
        channel_tell_keeper(controls, channel);
        for (const int *step = channel->steps; step < channel->steps + 2; step++) {
            if (*step != NO_STEP)
                controls->detents[detent_count++] = (struct detent){
                    channel->name, *step, channel_step_value(channel, *step), channel->holders};
        }
        channel_forget_steps(channel);
        channel->listed = channel->moving;
        if (channel->moving)
            still_moving[moving_count++] = channel;
    }
    changed->count -= count;
    memmove(changed->channels, changed->channels + count,
            changed->count * sizeof(struct channel *));
    for (size_t i = 0; i < moving_count; i++)
        changed->channels[changed->count++] = still_moving[i];
    *out_detents = controls->detents;
    return detent_count;
}
