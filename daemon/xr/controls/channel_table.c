#include "channel_table.h"

#include <assert.h>
#include <stdio.h>

#include "alloc.h"
#include "ascii.h"
#include "large_array.h"
#include "spelling.h"

enum {
    SPARE_PATHS = 4096, /* how many paths of removed controls are kept, and read as at rest */
};

static void append(struct channel_list *list, size_t index, struct channel *channel)
{
    list->count = index + 1;
    list->channels =
        large_array_reserve(list->channels, &list->capacity, list->count, sizeof(struct channel *));
    list->channels[index] = channel;
}

static void list_finish(struct channel_list *list)
{
    large_array_free(list->channels, list->capacity, sizeof(struct channel *));
}

static bool is_live(const struct channel *channel)
{
    return channel->users > 0 || channel->restored;
}

static void format_path(const char *name, char out_path[MAX_PATH_LENGTH])
{
    snprintf(out_path, MAX_PATH_LENGTH, CONTROL_PREFIX "%s", name);
}

/* Gives the name in lower case, with "_" for each character that no action's name can have. */
static void action_key(const char *name, char out_key[MAX_PATH_LENGTH])
{
    size_t i = 0;
    for (; name[i]; i++) {
        char c = name[i];
        if (ascii_is_alnum(c) || c == '/' || c == '-')
            out_key[i] = ascii_to_lower(c);
        else
            out_key[i] = '_';
    }
    out_key[i] = '\0';
}

struct channel *channel_first_for_action(const struct controls *controls, const char *name)
{
    char key[MAX_PATH_LENGTH];
    action_key(name, key);
    uint32_t index;
    if (!name_map_find(&controls->by_key, key, strlen(key), &index))
        return NULL;
    return controls->by_path.channels[index];
}

static struct channel *look_up(const struct controls *controls, const char *name)
{
    char path[MAX_PATH_LENGTH];
    format_path(name, path);
    path_id id = path_tree_find(&controls->tree, path, strlen(path));
    if (id == PATH_NONE)
        return NULL;
    return controls->by_path.channels[id];
}

static void enter(struct controls *controls, struct channel *channel)
{
    char path[MAX_PATH_LENGTH];
    format_path(channel->name, path);
    channel->path = path_tree_add(&controls->tree, path, VALUE_AXIS, PATH_CONTROL);
    append(&controls->by_path, channel->path, channel);

    uint32_t first;
    channel->next_with_key = NULL;
    if (name_map_find(&controls->by_key, channel->key, strlen(channel->key), &first)) {
        channel->next_with_key = controls->by_path.channels[first]->next_with_key;
        controls->by_path.channels[first]->next_with_key = channel;
    } else {
        name_map_add(&controls->by_key, channel->key, channel->path);
    }
}

static struct channel *look_up_or_add(struct controls *controls, const char *name)
{
    struct channel *channel = look_up(controls, name);
    if (!channel) {
        char key[MAX_PATH_LENGTH];
        action_key(name, key);
        channel = alloc_zeroed(1, sizeof *channel);
        channel->name = alloc_text(name);
        channel->key = alloc_text(key);
        enter(controls, channel);
    }
    if (!is_live(channel))
        controls->live_channels++;
    return channel;
}

void channel_write(struct controls *controls, const struct channel *channel)
{
    double value = 0;
    if (channel->users > 0)
        value = channel->state.position;
    controls->tree.paths[channel->path].suppliers = channel->users;
    path_tree_write(&controls->tree, channel->path, &(union value){{value}});
}

static double value_to_keep(const struct channel *channel)
{
    if (channel->restored)
        return channel->state.position;
    if (channel->users == 0 || channel->response.centering > 0 || channel_heads_for_start(channel))
        return 0;
    return channel->travel.target;
}

void channel_tell_keeper(struct controls *controls, struct channel *channel)
{
    double value = value_to_keep(channel);
    if (value == channel->kept)
        return;
    channel->kept = value;
    controls->keeper.keep(controls->keeper.data, channel->name, value);
}

static void list_as_changed(struct controls *controls, struct channel *channel)
{
    if (!channel->listed)
        append(&controls->changed, controls->changed.count, channel);
    channel->listed = true;
}

void channel_note(struct controls *controls, struct channel *channel)
{
    double shown = path_tree_value(&controls->tree, channel->path)->numbers[0];
    if (channel->moving || channel->state.position != shown || channel_has_steps(channel))
        list_as_changed(controls, channel);
}

struct channel *channel_use(struct controls *controls, const char *name,
                            const struct response *response, nanoseconds now)
{
    struct channel *channel = look_up_or_add(controls, name);
    double restored_value = channel->state.position;
    if (channel->users++ > 0) {
        channel_adapt(channel, response, now);
    } else {
        channel_start(channel, response);
        if (channel->restored && response->centering == 0)
            channel_place(channel, restored_value, now);
        channel->restored = false;
        channel_write(controls, channel);
    }
    channel_note(controls, channel);
    return channel;
}

void channel_leave(struct controls *controls, struct channel *channel)
{
    assert(channel->users > 0);
    if (--channel->users > 0)
        return;
    controls->live_channels--;
    channel->moving = false;
    channel->return_time = NEVER;
    channel_forget_steps(channel);
    channel_write(controls, channel);
    channel_tell_keeper(controls, channel);
}

bool controls_ask(struct controls *controls, const char *name, struct request request,
                  nanoseconds now, struct failure *failure)
{
    struct channel *channel = look_up(controls, name);
    if (channel && channel->users > 0) {
        channel_ask(channel, request, now);
        channel_note(controls, channel);
        return true;
    }
    fail(failure, FAILURE_NOT_FOUND, "no control has the action \"%s\"", name);
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < controls->by_path.count; i++) {
        const struct channel *other = controls->by_path.channels[i];
        if (other && other->users > 0)
            spelling_offer(&spelling, other->name);
    }
    spelling_suggest(&spelling, failure);
    return false;
}

bool controls_restore(struct controls *controls, const char *const *names, const double *values,
                      size_t count, nanoseconds now, struct failure *failure)
{
    size_t added = 0;
    for (size_t i = 0; i < count; i++) {
        if (!control_name_check(names[i], failure))
            return false;
        const struct channel *known = look_up(controls, names[i]);
        if (!known || !is_live(known))
            added++;
    }
    if (controls->live_channels + added > MAX_CHANNELS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d values of controls",
                    MAX_CHANNELS);
    for (size_t i = 0; i < count; i++) {
        struct channel *channel = look_up_or_add(controls, names[i]);
        if (channel->users == 0) {
            channel->restored = true;
            channel->state.position = values[i];
        } else if (channel->response.centering == 0 && channel->grips == 0) {
            channel_place(channel, values[i], now);
            channel_note(controls, channel);
        }
        channel_tell_keeper(controls, channel);
    }
    return true;
}

bool controls_path_lasts(const struct controls *controls, const struct path *path)
{
    if (path->suppliers == 0)
        return false;
    const struct control *control = NULL;
    if (path->type == VALUE_POSE)
        control = control_of(controls, strtoll(strrchr(path->name, '/') + 1, NULL, 10));
    if (control)
        return control->channels[0]->response.centering == 0;
    const struct channel *channel = controls->by_path.channels[path - controls->tree.paths];
    return channel->response.centering == 0;
}

static void destroy(struct channel *channel)
{
    if (!channel)
        return;
    free(channel->name);
    free(channel->key);
    free(channel);
}

static void carry_over(struct controls *controls, struct channel *channel, const struct path *old)
{
    enter(controls, channel);
    controls->tree.paths[channel->path].suppliers = channel->users;
    path_tree_write(&controls->tree, channel->path, &old->value);
    for (struct control *control = LIST_FIRST(&channel->controls); control;
         control = LIST_NEXT(control, of_channel))
        control_add_path(controls, control);
}

void channel_table_tidy(struct controls *controls)
{
    size_t live = controls->live_channels + controls->by_node.count;
    if (controls->tree.count <= 2 * live + SPARE_PATHS)
        return;
    struct path_tree old_tree = controls->tree;
    struct channel_list old = controls->by_path;
    path_tree_init(&controls->tree, old_tree.watches, NULL, NULL);
    name_map_finish(&controls->by_key);
    controls->by_key = (struct name_map){0};
    controls->by_path = (struct channel_list){0};
    controls->changed.count = 0;
    for (size_t i = 0; i < old.count; i++) {
        struct channel *channel = old.channels[i];
        if (!channel || !is_live(channel)) {
            destroy(channel);
            continue;
        }
        carry_over(controls, channel, &old_tree.paths[i]);
        if (channel->listed)
            append(&controls->changed, controls->changed.count, channel);
    }
    path_tree_end_step(&controls->tree);
    path_tree_finish(&old_tree);
    list_finish(&old);
}

void channel_table_finish(struct controls *controls, struct free_batch *batch)
{
    for (size_t i = 0; i < controls->by_path.count; i++) {
        struct channel *channel = controls->by_path.channels[i];
        if (!channel)
            continue;
        free_batch_add(batch, channel->name);
        free_batch_add(batch, channel->key);
        free_batch_add(batch, channel);
    }
    /* The names of the paths lie between those blocks, so they have to go with them. */
    for (size_t i = 0; i < controls->tree.count; i++) {
        free_batch_add(batch, controls->tree.paths[i].name);
        controls->tree.paths[i].name = NULL;
    }
    list_finish(&controls->by_path);
    list_finish(&controls->changed);
    name_map_finish(&controls->by_key);
    path_tree_finish(&controls->tree);
}
