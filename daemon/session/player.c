#include "player.h"

#include "alloc.h"
#include "metadata.h"

static const nanoseconds LONGEST_DT = 100 * MILLISECOND;

static void emit(const struct player *player, const char *name, const struct event_field *fields)
{
    const struct observer *observer = &player->context->observer;
    observer->event(observer->data, player->context->time, name, fields);
}

static void keep_print(void *data, const char *text)
{
    struct player *player = data;
    player->prints = array_reserve(player->prints, &player->print_capacity, player->print_count + 1,
                                   sizeof *player->prints);
    player->prints[player->print_count++] = alloc_text(text);
}

static void emit_prints(struct player *player)
{
    for (size_t i = 0; i < player->print_count; i++) {
        emit(player, "script.print",
             (struct event_field[]){
                 integer_field("player", player->number),
                 text_field("text", player->prints[i]),
                 {0},
             });
        free(player->prints[i]);
    }
    player->print_count = 0;
}

static bool start_script(struct player *player, struct failure *failure)
{
    struct player_context *context = player->context;
    struct script_context script_context = {
        .file = context->script_file,
        .player = player->number,
        .tree = &player->tree,
        .actions = &player->actions,
        .shared_budget = &context->budget,
        .repeatable = context->repeatable,
        .cpu_time = context->cpu_time,
        .print = keep_print,
        .print_data = player,
    };
    struct script_error error;
    player->script = script_create(&script_context, context->script, context->defaults, &error);
    action_list_rest(&player->actions, &player->tree);
    emit_prints(player);
    if (!player->script)
        *failure = error.failure;
    return player->script != NULL;
}

/* A script may give later players fewer actions, so only the first must have all that are bound. */
static bool bind_actions(struct player *player, struct failure *failure)
{
    struct layers defaults = player->context->defaults;
    struct problems problems = {0};
    binding_table_init(&player->table, &player->actions, defaults,
                       player->number == 1 ? defaults.count : 0, &problems);
    player->bindings = bindings_create(&player->table, &player->tree);
    return problems_check(&problems, failure);
}

struct player *player_create(int number, struct player_context *context, struct failure *failure)
{
    struct player *player = alloc_zeroed(1, sizeof *player);
    player->number = number;
    player->context = context;
    path_tree_init(&player->tree, &context->watches, metadata_provide, player);
    player->mounts = (struct mounts){.tree = &player->tree, .resting = !context->focused};
    player->active_class = path_tree_add(&player->tree, "/active-dev", VALUE_TEXT, PATH_STATE);
    if (!start_script(player, failure) || !bind_actions(player, failure)) {
        player_destroy(player);
        return NULL;
    }
    return player;
}

void player_destroy(struct player *player)
{
    script_destroy(player->script);
    bindings_destroy(player->bindings);
    binding_table_finish(&player->table);
    action_list_finish(&player->actions);
    mounts_finish(&player->mounts);
    path_tree_finish(&player->tree);
    free(player->prints);
    free(player);
}

static void publish(struct player *player)
{
    const struct observer *observer = &player->context->observer;
    if (player->tree.written_count > 0)
        observer->changes(observer->data, player->context->time, player->number, &player->tree);
    path_tree_end_step(&player->tree);
}

static void drop_script(struct player *player, const struct script_error *error)
{
    script_destroy(player->script);
    player->script = NULL;
    emit(player, "script.error",
         (struct event_field[]){
             integer_field("player", player->number),
             text_field("file", player->context->script_file),
             integer_field("line", error->line),
             text_field("message", error->failure.message),
             {0},
         });
}

static void run_stages(struct player *player)
{
    nanoseconds now = player->context->time;
    nanoseconds elapsed = now - player->last_step;
    double dt = to_seconds(elapsed < LONGEST_DT ? elapsed : LONGEST_DT);
    player->last_step = now;

    bindings_step(player->bindings, now, dt);
    struct script_error error;
    bool failed = player->script && script_has_poll(player->script) &&
                  !script_poll(player->script, now, dt, player->interrupted, &error);
    if (failed)
        bindings_write(player->bindings);
    action_list_enforce_sets(&player->actions, &player->tree);
    if (!player->context->focused)
        action_list_rest(&player->actions, &player->tree);
    bindings_end_step(player->bindings);
    player->interrupted = false;

    publish(player);
    emit_prints(player);
    if (failed)
        drop_script(player, &error);
}

void player_step(struct player *player)
{
    if (!player->context->focused) {
        publish(player);
        return;
    }
    run_stages(player);
    if (bindings_pulsing(player->bindings))
        run_stages(player);
}

static void set_active_class(struct player *player, const struct device *device)
{
    path_tree_write(&player->tree, player->active_class,
                    &(union value){.text = device->device_class->name});
}

void player_add_device(struct player *player, const struct device *device, bool swallow)
{
    if (player->mounts.count == 0)
        set_active_class(player, device);
    mounts_add(&player->mounts, device, swallow);
    metadata_refresh(player);
    bindings_hold_off(player->bindings);
    player_step(player);
}

void player_remove_device(struct player *player, const struct device *device)
{
    player->interrupted = true;
    mounts_remove(&player->mounts, device);
    metadata_refresh(player);
    bindings_interrupt(player->bindings, device->device_class);
    bindings_hold_off(player->bindings);
    player_step(player);
}

void player_report(struct player *player, const struct device *device)
{
    bool other_device = player->mounts.list[0].device != device;
    player->interrupted = device->interrupted;
    mounts_report(&player->mounts, device);
    if (device->purposeful) {
        set_active_class(player, device);
        if (other_device || player->tree.paths[player->active_class].written)
            metadata_refresh(player);
    }
    player_step(player);
}

void player_follow_focus(struct player *player)
{
    bool focused = player->context->focused;
    player->interrupted = !focused;
    if (focused)
        player->last_step = player->context->time;
    mounts_set_resting(&player->mounts, !focused);
    bindings_interrupt(player->bindings, NULL);
    bindings_hold_off(player->bindings);
    run_stages(player);
}

void player_follow_sets(struct player *player)
{
    for (size_t i = 0; i < player->actions.set_count; i++)
        player->interrupted |= player->actions.sets[i].stopping;
    bindings_follow_sets(player->bindings);
    player_step(player);
}

void player_follow_watches(struct player *player)
{
    path_tree_update_watches(&player->tree);
    publish(player);
}

bool player_needs_ticks(const struct player *player)
{
    return bindings_need_ticks(player->bindings) ||
           (player->script && script_has_poll(player->script));
}
