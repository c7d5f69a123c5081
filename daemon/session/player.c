#include "player.h"

#include <assert.h>

#include "alloc.h"
#include "feedback.h"
#include "messages.h"
#include "metadata.h"
#include "player_scripts.h"
#include "prompt.h"

/* After a longer pause, bindings and scripts are told that only this much time has passed. */
static const nanoseconds LONGEST_DT = 100 * MILLISECOND;

static bool is_remap(const struct ini_line *line, const void *unused)
{
    return section_parse(line->section).kind == SECTION_REMAP;
}

static void resolve_watches(struct player *player)
{
    /* Some paths exist only once they are asked for. A prefix that is no path is not an error. */
    const struct watch_list *watches = &player->context->watches;
    for (; player->resolved_watches < watches->count; player->resolved_watches++)
        path_tree_resolve(&player->tree, watches->prefixes[player->resolved_watches], NULL);
}

void player_enter(struct player *player)
{
    player->context->focus_is_stale = true;
    player->tree.watches = &player->context->watches;
    player->tree.has_new_use = true;
    resolve_watches(player);
    path_tree_update_watches(&player->tree, 0, SIZE_MAX);
}

void player_publish(struct player *player)
{
    player_stage(player)->before_publishing(player);
    if (player->mixer.due <= player->context->time)
        feedback_step(player);
    output_list_follow_time(&player->outputs, &player->tree, player->context->time);
    player->context->outputs_changed |= player->outputs.changed;
    player->outputs.changed = false;
    const struct step_sink *sink = &player->context->sink;
    if (sink->take_step && player->tree.written_count > 0)
        sink->take_step(sink->data, player);
    const struct observer *observer = &player->context->observer;
    if (player->tree.written_count > 0)
        observer->changes(observer->data, player->context->time, player->number, &player->tree);
    path_tree_end_step(&player->tree);
    player_stage(player)->after_publishing(player);
}

/* Returns the seconds since the last step. */
static double take_elapsed_time(struct player *player)
{
    nanoseconds elapsed = player->context->time - player->last_step;
    player->last_step = player->context->time;
    if (elapsed > LONGEST_DT)
        elapsed = LONGEST_DT;
    return to_seconds(elapsed);
}

/* Returns true if a mode has changed what the remaps do. */
static bool resolve_bindings(struct player *player, double dt)
{
    struct step_time time = {player->context->time, dt, player->interrupted};
    derived_inputs_read_sensors(&player->derived, player->bindings, time.dt);
    remap_step(player->config.remap);
    derived_inputs_read_sticks(&player->derived, time);
    if (!bindings_step(player->bindings, time))
        return false;
    bool have_remaps_changed = remap_follow_modes(player->config.remap);
    metadata_refresh(player);
    return have_remaps_changed;
}

/* Returns true if the step has changed the inputs of the next one. */
static bool run_step(struct player *player)
{
    double dt = take_elapsed_time(player);
    player_stage(player)->before_bindings(player);
    bool have_remaps_changed = resolve_bindings(player, dt);
    struct script_outcome outcome;
    player_scripts_poll(player, dt, &outcome);
    action_list_enforce_sets(&player->actions, &player->tree);
    if (player->mounts.resting)
        action_list_rest(&player->actions, &player->tree);
    bindings_end_step(player->bindings);
    player_stage(player)->after_actions(player, dt);
    player->interrupted = false;

    player_publish(player);
    player_scripts_end_step(player, &outcome);
    return have_remaps_changed;
}

/* Each notch of a wheel needs its own press and release. Returns as run_step() does. */
static bool run_steps(struct player *player)
{
    bool have_remaps_changed = false;
    do
        have_remaps_changed |= run_step(player);
    while (bindings_pulsing(player->bindings));
    return have_remaps_changed;
}

/* Runs as many steps as the input calls for. */
static void step(struct player *player)
{
    if (player->mounts.resting) {
        player_publish(player);
        return;
    }
    /* Modes and the stage each get only one more turn, so that neither can feed itself for ever. */
    if (run_steps(player))
        run_steps(player);
    if (player_stage(player)->write_inputs(player))
        run_step(player);
}

static void set_active_class(struct player *player, const struct device *device)
{
    path_tree_write(&player->tree, player->active_class,
                    &(union value){.text = device->device_class->name});
}

/* Puts the player to rest or wakes it, after its focus or its capture has changed. */
static void follow_rest(struct player *player)
{
    bool resting = !player->focused || player->capture;
    if (resting == player->mounts.resting)
        return;
    player->interrupted = resting;
    player->context->outputs_changed |= player->outputs.count > 0;
    mounts_set_resting(&player->mounts, resting);
    bool stage_needs_step = player_stage(player)->follow_rest(player);
    bindings_interrupt(player->bindings, NULL);
    bindings_hold_off(player->bindings);
    if (!resting)
        player->last_step = player->context->time;
    if (resting || player->mounts.count > 0 || stage_needs_step)
        run_step(player);
}

/* A binding names what an input acts as after remaps, so that is what a capture gives. */
static struct chord chord_to_bind(const struct player *player, const struct capture *capture,
                                  const struct chord *pressed)
{
    struct chord chord = {.count = pressed->count};
    for (size_t i = 0; i < pressed->count; i++) {
        if (capture_ignores_remaps(capture))
            chord.inputs[i] = pressed->inputs[i];
        else
            chord.inputs[i] = remap_find_target(player->config.remap, &pressed->inputs[i]);
    }
    return chord;
}

static void tell_captured(const struct player *player, const struct capture *capture,
                          const struct chord *pressed)
{
    const struct observer *observer = &player->context->observer;
    if (!pressed) {
        observer->captured(observer->data, player->number, NULL);
        return;
    }
    struct phrase prompt = {0};
    struct capture_result result = {
        .device_class = chord_last(pressed)->device_class,
        .chord = chord_to_bind(player, capture, pressed),
        .prompt = prompt.text,
    };
    prompt_for_chord(player, pressed, PROMPT_WORDS, &prompt);
    observer->captured(observer->data, player->number, &result);
}

/* `pressed` is NULL if the capture has been cancelled, or its time is up. */
static void end_capture(struct player *player, const struct chord *pressed)
{
    struct capture *capture = player->capture;
    assert(capture);
    player->capture = NULL;
    player->context->focus_is_stale = true;
    player->tree.has_new_use = true;
    follow_rest(player);
    tell_captured(player, capture, pressed);
    capture_destroy(capture);
}

static void follow_capture(struct player *player, enum capture_state state)
{
    if (state == CAPTURE_DONE)
        end_capture(player, capture_chord(player->capture));
    else if (state == CAPTURE_FAILED)
        end_capture(player, NULL);
}

void player_start_capture(struct player *player, const struct capture_request *request)
{
    player_cancel_capture(player);
    player->capture = capture_create(request, &player->mounts);
    player->context->focus_is_stale = true;
    player->tree.has_new_use = true;
    follow_rest(player);
}

void player_cancel_capture(struct player *player)
{
    if (player->capture)
        end_capture(player, NULL);
}

void player_cancel(struct player *player)
{
    bindings_cancel(player->bindings, NULL);
    step(player);
}

void player_tick(struct player *player)
{
    if (player->capture)
        follow_capture(player, capture_tick(player->capture, player->context->time));
    else
        step(player);
}

static bool is_muted(const struct player *player, const struct device *device)
{
    if (player->context->is_typing && device->device_class->has_keys)
        return true;
    return !device_is_heard(device, player->context->owner, player->context->heard);
}

static const struct device_class *find_repeated_class(const void *mounts, path_id path)
{
    const struct device *whole = mounts_find_repeated(mounts, path);
    if (!whole)
        return NULL;
    return whole->device_class;
}

static void follow_twins(struct player *player)
{
    bindings_follow_twins(player->bindings, find_repeated_class, &player->mounts);
}

void player_add_device(struct player *player, const struct device *device,
                       const struct device_rule *rule, bool swallow)
{
    if (player->mounts.personal_count == 0 && device_is_personal(device))
        set_active_class(player, device);
    mounts_add(&player->mounts, device, rule, swallow, is_muted(player, device));
    follow_twins(player);
    player_stage(player)->follow_device(player, device);
    if (!device->lacks_motors)
        feedback_add_paths(player, device->device_class);
    metadata_refresh(player);
    bindings_hold_off(player->bindings);
    step(player);
}

static bool hears_class(const struct player *player, const struct device_class *device_class)
{
    for (size_t i = 0; i < player->mounts.count; i++) {
        const struct mount *mount = &player->mounts.list[i];
        if (mount->device->device_class == device_class && !mount->is_muted)
            return true;
    }
    return false;
}

static void interrupt_absent_classes(struct player *player)
{
    for (size_t i = 0; device_class_at(i); i++) {
        if (!hears_class(player, device_class_at(i)))
            bindings_interrupt(player->bindings, device_class_at(i));
    }
}

void player_remove_device(struct player *player, const struct device *device)
{
    player->interrupted = true;
    bindings_cancel(player->bindings, device->device_class);
    mounts_remove(&player->mounts, device);
    follow_twins(player);
    player_stage(player)->follow_device(player, device);
    mixer_review(&player->mixer);
    metadata_refresh(player);
    if (!hears_class(player, device->device_class))
        interrupt_absent_classes(player);
    if (player->capture && !capture_can_go_on(player->capture, &player->mounts))
        player_cancel_capture(player);
    bindings_hold_off(player->bindings);
    step(player);
}

/* A capture that could have heard a device ends when it can hear none of that kind any more. */
static bool has_capture_gone_deaf(const struct player *player)
{
    const struct device_class *wanted = capture_class(player->capture);
    if (wanted)
        return !hears_class(player, wanted) && mounts_find_class(&player->mounts, wanted);
    return !(player->context->heard & PADS_INPUT);
}

void player_follow_hearing(struct player *player)
{
    bool has_changed = false;
    bool has_lost = false;
    for (size_t i = 0; i < player->mounts.count; i++) {
        struct mount *mount = &player->mounts.list[i];
        if (mount->is_muted == is_muted(player, mount->device))
            continue;
        mounts_set_muted(&player->mounts, mount, !mount->is_muted);
        player_stage(player)->follow_device(player, mount->device);
        has_changed = true;
        has_lost |= mount->is_muted;
        if (mount->is_muted)
            bindings_cancel(player->bindings, mount->device->device_class);
    }
    if (has_lost && player->capture && has_capture_gone_deaf(player))
        player_cancel_capture(player);
    if (!has_changed || player->mounts.resting)
        return;
    if (has_lost) {
        player->interrupted = true;
        interrupt_absent_classes(player);
    }
    bindings_hold_off(player->bindings);
    step(player);
}

void player_report(struct player *player, const struct device *device)
{
    /* If the timer is late, what was due before this report still comes first. */
    if (player_due(player) <= player->context->time)
        step(player);

    /* The first mount is that of the device which was last used on purpose. */
    bool other_device = player->mounts.list[0].device != device;
    player->interrupted = device->interrupted;
    mounts_report(&player->mounts, device);
    bindings_set_reporter(player->bindings, device->device_class, device->is_grabbed);
    player_stage(player)->follow_device(player, device);
    if (device->purposeful) {
        set_active_class(player, device);
        if (other_device || player->tree.paths[player->active_class].written)
            metadata_refresh(player);
        if (other_device)
            mixer_review(&player->mixer);
    }
    step(player);
    if (!device_is_personal(device))
        messages_emit(player, device);
    if (player->capture && !device->interrupted)
        follow_capture(player, capture_report(player->capture, mounts_find(&player->mounts, device),
                                              player->context->time));
}

void player_set_focus(struct player *player, bool focused)
{
    player->focused = focused;
    if (!focused) {
        mixer_stop(&player->mixer, 0);
        player_cancel_capture(player);
    }
    follow_rest(player);
}

void player_retire(struct player *player, struct player *successor)
{
    player_set_focus(player, false);
    player_stage(player)->end_takeover(successor, player);
    for (path_id id = 0; id < player->tree.count; id++)
        path_tree_write(&player->tree, id, &value_rest);
    player_publish(player);
}

/* Returns true if the remaps are the same. The old remap then stays, with what it holds. */
static bool swap_config(struct player *player, struct player_config *config)
{
    struct player_config old = player->config;
    player->config = *config;
    bool has_same_remaps = layers_agree(&config->layers, &old.layers, is_remap, NULL);
    if (has_same_remaps) {
        player->config.remap = old.remap;
        old.remap = config->remap;
    } else {
        remap_destroy(old.remap);
        old.remap = NULL;
        remap_install(player->config.remap, &player->tree);
        mounts_refresh(&player->mounts);
    }
    *config = old;
    return has_same_remaps;
}

void player_rebind(struct player *player, struct player_config *config, struct bindings **bindings)
{
    bool has_same_remaps = swap_config(player, config);
    player->context->focus_is_stale = true;
    player->outputs.changed = true;
    mixer_set_strength(&player->mixer, player_config_number(&player->config, SETTING_HAPTICS));
    player_stage(player)->follow_config(player, config);
    player_scripts_wake(player);
    struct bindings *old = player->bindings;
    player->bindings = *bindings;
    *bindings = old;
    bindings_attach(player->bindings, &player->config.table, &player->config.settings,
                    &player->tree);
    bool has_kept_bindings = bindings_inherit(player->bindings, old);
    follow_twins(player);
    if (!has_same_remaps)
        bindings_cancel(player->bindings, NULL);
    remap_follow_modes(player->config.remap);
    metadata_refresh(player);
    bindings_hold_off(player->bindings);
    player->interrupted |= !has_same_remaps || !has_kept_bindings;
    step(player);
}

void player_follow_sets(struct player *player)
{
    for (size_t i = 0; i < player->actions.set_count; i++)
        player->interrupted |= player->actions.sets[i].stopping;
    bindings_follow_sets(player->bindings);
    step(player);
}

void player_follow_watches(struct player *player)
{
    player->tree.has_new_use = true;
    metadata_refresh(player);
    resolve_watches(player);
    path_tree_update_watches(&player->tree, 0, SIZE_MAX);
    player_publish(player);
}

nanoseconds player_due(const struct player *player)
{
    if (player->mounts.resting)
        return NEVER;
    return bindings_due(player->bindings);
}

bool player_needs_ticks(const struct player *player)
{
    if (player->capture || player->derived.needs_ticks || bindings_need_ticks(player->bindings))
        return true;
    if (output_list_needs_time(&player->outputs) || player_stage(player)->needs_ticks(player))
        return true;
    return player_scripts_need_ticks(player);
}
