/* What a session's players run and wear: the game's script and bindings, and the user's files. */
#include "alloc.h"
#include "log.h"
#include "session_private.h"

static void finish_game_files(struct game_files *files)
{
    free(files->script_file);
    free(files->script);
    layers_finish(&files->defaults);
    *files = (struct game_files){0};
}

static void abandon_load(struct session *session)
{
    for (struct slot *slot = session->slots; slot < session->slots + session->player_count;
         slot++) {
        if (slot->next)
            player_destroy(slot->next);
        slot->next = NULL;
    }
    finish_game_files(&session->next_files);
}

void session_finish_files(struct session *session)
{
    abandon_load(session);
    for (struct slot *slot = session->slots; slot < session->slots + session->player_count;
         slot++) {
        if (slot->player)
            player_destroy(slot->player);
        settings_unref(slot->unsaved);
    }
    finish_game_files(&session->files);
    problems_finish(&session->problems);
}

static struct layers gather_layers(const struct session *session, const struct game_files *files,
                                   int player)
{
    const struct slot *slot = &session->slots[player - 1];
    struct layers layers = layers_copy(&files->defaults);
    layers.game_count = layers.count;
    /* A script may give later players fewer actions, so only the first must have all that are
     * bound. */
    layers.strict_count = player == 1 ? layers.count : 0;
    if (session->user_files)
        user_files_push(session->user_files, slot->profile, session->app, &layers);
    else if (slot->unsaved)
        layers_push(&layers, settings_ref(slot->unsaved));
    return layers;
}

static struct player *start_player(struct session *session, const struct game_files *files,
                                   int number, struct failure *failure)
{
    struct layers layers = gather_layers(session, files, number);
    struct problems problems = {0};
    struct player *player = player_create(number, &session->context,
                                          (struct named_text){files->script_file, files->script},
                                          &layers, &problems, failure);
    problems_add_all(&session->problems, &problems);
    problems_finish(&problems);
    layers_finish(&layers);
    return player;
}

static void emit_changed(const struct session *session, int player)
{
    session_emit(session, "bindings.changed",
                 (struct event_field[]){
                     integer_field("player", player),
                     text_field("profile", session->slots[player - 1].profile),
                     {0},
                 });
}

static void inherit_sets(struct player *player, const struct player *old)
{
    for (size_t i = 0; i < old->actions.set_count; i++) {
        struct action_set *set =
            action_list_find_set(&player->actions, old->actions.sets[i].name, NULL);
        if (set)
            action_list_switch_set(&player->actions, set, old->actions.sets[i].on);
    }
    player_follow_sets(player);
}

/* The game sees the old player come to rest, and the new one take over its devices and sets. */
static void seat_player(struct session *session, struct player *player)
{
    struct slot *slot = &session->slots[player->number - 1];
    struct player *old = slot->player;
    slot->player = player;
    if (old) {
        player_retire(old);
        emit_changed(session, player->number);
        for (size_t i = 0; i < old->mounts.count; i++)
            player_add_device(player, old->mounts.list[i].device, old->mounts.list[i].rule, true);
        inherit_sets(player, old);
        player_destroy(old);
    }
    player_set_focus(player, session->focused);
    session_plan_tick(session, player);
}

static void tell_problems(struct session *session)
{
    for (; session->told_problems < session->problems.count; session->told_problems++) {
        const char *message = session->problems.messages[session->told_problems];
        log_line("%s", message);
        session_emit(session, "settings.error",
                     (struct event_field[]){text_field("message", message), {0}});
    }
}

void session_begin_load(struct session *session, const struct game_texts *texts)
{
    struct game_files *files = &session->next_files;
    bool keeps_script = !texts->script.text && session->files.script;
    files->script_file = alloc_text(keeps_script ? session->files.script_file : texts->script.file);
    files->script = alloc_text(keeps_script ? session->files.script : texts->script.text);
    if (!texts->bindings[0].text && !texts->bindings[1].text)
        files->defaults = layers_copy(&session->files.defaults);
    for (size_t i = 0; i < COUNT_OF(texts->bindings); i++) {
        if (texts->bindings[i].text)
            layers_push(&files->defaults,
                        settings_parse(texts->bindings[i].file, texts->bindings[i].text));
    }
}

enum load_state session_continue_load(struct session *session, nanoseconds now,
                                      struct failure *failure)
{
    session_catch_up(session, now);
    int number = 1;
    while (session->slots[number - 1].next)
        number++;
    session->slots[number - 1].next = start_player(session, &session->next_files, number, failure);
    if (!session->slots[number - 1].next) {
        abandon_load(session);
        return LOAD_FAILED;
    }
    if (number < session->player_count)
        return LOAD_PARTLY;

    finish_game_files(&session->files);
    session->files = session->next_files;
    session->next_files = (struct game_files){0};
    for (struct slot *slot = session->slots; slot < session->slots + session->player_count;
         slot++) {
        seat_player(session, slot->next);
        slot->next = NULL;
    }
    /* Files may have been saved while the players were starting. */
    session_follow_files(session, now);
    return LOAD_DONE;
}

/* Options and the strength of haptics are the daemon's business. */
static bool is_script_setting(const struct setting *line)
{
    const char *dot = strrchr(line->key, '.');
    return strcmp(line->section, "settings") == 0 && strcmp(line->key, "haptics") != 0 &&
           (!dot || option_find(dot + 1) == OPTION_COUNT);
}

/* A script reads its settings once, so it starts afresh when they change, if it can. */
static void apply_layers(struct session *session, struct player *player,
                         const struct layers *layers)
{
    if (!layers_agree(layers, &player->layers, is_script_setting)) {
        struct failure failure;
        struct player *fresh = start_player(session, &session->files, player->number, &failure);
        if (fresh) {
            seat_player(session, fresh);
            return;
        }
        problems_add_message(&session->problems, failure.message);
    }
    struct problems problems = {0};
    player_rebind(player, layers, &problems);
    session_plan_tick(session, player);
    emit_changed(session, player->number);
    problems_add_all(&session->problems, &problems);
    problems_finish(&problems);
}

static void choose_profile(struct session *session, int player)
{
    struct slot *slot = &session->slots[player - 1];
    if (slot->profile_chosen)
        return;
    device_rules_slot_profile(session->context.rules, player, slot->profile);
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        if ((placement->players & only_player(player)) && placement->rule &&
            placement->rule->profile) {
            snprintf(slot->profile, sizeof slot->profile, "%s", placement->rule->profile);
            return;
        }
    }
}

void session_follow_profile(struct session *session, int player, bool force)
{
    choose_profile(session, player);
    struct layers layers = gather_layers(session, &session->files, player);
    if (force || !layers_equal(&layers, &session_player(session, player)->layers))
        apply_layers(session, session_player(session, player), &layers);
    layers_finish(&layers);
    tell_problems(session);
}

/* Returns whether there are new ones. */
static bool follow_rules(struct session *session)
{
    if (!session->user_files)
        return false;
    struct settings *file = user_files_get(session->user_files, SERVICE_FILE);
    bool changed = file != session->context.rules->file;
    if (changed)
        session_replace_rules(session, device_rules_create(file));
    else
        settings_unref(file);
    if (changed || session->start == NEVER)
        problems_add_all(&session->problems, &session->context.rules->problems);
    return changed;
}

void session_follow_files(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    tell_problems(session);
    problems_finish(&session->problems);
    session->told_problems = 0;
    bool new_rules = follow_rules(session);
    for (int player = 1; player <= session->player_count; player++)
        session_follow_profile(session, player, new_rules);
}

void session_choose_profile(struct session *session, int player, const char *profile,
                            nanoseconds now)
{
    struct slot *slot = &session->slots[player - 1];
    session_catch_up(session, now);
    slot->profile_chosen = profile != NULL;
    if (profile)
        snprintf(slot->profile, sizeof slot->profile, "%s", profile);
    session_follow_profile(session, player, false);
}

void session_edit_unsaved(struct session *session, int player, const struct edit *edit,
                          nanoseconds now)
{
    struct slot *slot = &session->slots[player - 1];
    session_catch_up(session, now);
    char *text = edit_apply(edit, slot->unsaved ? slot->unsaved->text : "");
    settings_unref(slot->unsaved);
    slot->unsaved = settings_parse("(not saved)", text);
    free(text);
    session_follow_profile(session, player, false);
}
