#include "session_files.h"

#include "alloc.h"
#include "declared_actions.h"
#include "player_job.h"
#include "player_scripts.h"
#include "player_start.h"
#include "profile_choice.h"

static void abandon_load(struct session *session, const struct failure *failure)
{
    for (struct slot *slot = session->slots; slot->next; slot++) {
        job_dispose(session->context.host->jobs, player_destroy, slot->next);
        slot->next = NULL;
    }
    game_files_finish(&session->reload.files);
    session->load_state = LOAD_FAILED;
    session->load_failure = *failure;
}

/* Returns the files that apply to a player: the game's defaults, and the user's over them. */
static struct layers gather_layers(const struct session *session, const struct game_files *files,
                                   int player)
{
    const struct slot *slot = &session->slots[player - 1];
    struct layers layers = layers_copy(&files->defaults);
    layers.game_count = layers.count;
    /* A script may give later players fewer actions, so only the first needs all the bound ones. */
    layers.strict_count = 0;
    if (player == 1)
        layers.strict_count = layers.count;
    if (session->user_files)
        user_files_push(session->user_files, slot->profile, session->app, &layers);
    else if (slot->unsaved)
        layers_push(&layers, ini_ref(slot->unsaved));
    return layers;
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
static void hand_over(struct session *session, struct player *old, struct player *player)
{
    player_stage(player)->begin_takeover(player, old);
    player_enter(player);
    player->mixer.played += old->mixer.played;
    player_retire(old, player);
    output_list_inherit(&player->outputs, &player->tree, &old->outputs);
    emit_changed(session, player->number);
    for (size_t i = 0; i < old->mounts.count; i++)
        player_add_device(player, old->mounts.list[i].device, old->mounts.list[i].rule, true);
    inherit_sets(player, old);
    job_dispose(session->context.host->jobs, player_destroy, old);
}

static void install_player(struct session *session, struct player *player)
{
    struct slot *slot = &session->slots[player->number - 1];
    struct player *old = slot->player;
    slot->player = player;
    player_scripts_attach_own(player);
    if (old)
        hand_over(session, old, player);
    else
        player_enter(player);
    player_set_focus(player, session->focused);
    session_plan_tick(session, player);
}

void session_take_over(struct session *session, int number)
{
    struct slot *slot = &session->slots[number - 1];
    assert(slot->next && session->reload.takeovers_left > 0);
    install_player(session, slot->next);
    slot->next = NULL;
    session->reload.takeovers_left--;
}

/* No new player takes over until all have started, so that a failed load changes nothing. */
static void finish_starting(struct session *session, struct player_job *job)
{
    if (job->failure.code != FAILURE_NONE) {
        abandon_load(session, &job->failure);
        return;
    }
    session->slots[job->number - 1].next = job->fresh;
    job->fresh = NULL;
    if (job->number < session->player_count)
        return;
    game_files_finish(&session->files);
    session->files = session->reload.files;
    session->reload.files = (struct game_files){0};
    session->load_state = LOAD_DONE;
    session->reload.takeovers_left = session->player_count;
    session_add_work(session, session_everybody(session), WORK_TAKEOVER);
}

static void finish_rebinding(struct session *session, struct player_job *job)
{
    if (job->failure.code != FAILURE_NONE)
        problems_add_message(&session->problems, job->failure.message);
    if (job->fresh && job->failure.code == FAILURE_NONE) {
        install_player(session, job->fresh);
        job->fresh = NULL;
    } else {
        struct player *player = session_player(session, job->number);
        for (enum own_script_kind kind = 0; kind < OWN_SCRIPT_COUNT; kind++) {
            if (job->own_swaps[kind].is_wanted)
                player_scripts_swap_own(player, kind, &job->own_swaps[kind].script);
        }
        player_rebind(player, &job->config, &job->bindings);
        session_plan_tick(session, player);
        emit_changed(session, player->number);
    }
    if (session->user_files && !session->awaits_stage)
        session->context.stage->player.check_settings(session_player(session, job->number),
                                                      &session->problems);
    session_tell_problems(session);
}

static void apply_result(struct session *session, struct player_job *job)
{
    if (job->fresh)
        player_emit_prints(job->fresh);
    problems_add_all(&session->problems, &job->problems);
    if (job->old)
        finish_rebinding(session, job);
    else
        finish_starting(session, job);
}

static void finish_job(struct job *base, nanoseconds now)
{
    struct player_job *job = (struct player_job *)base;
    struct session *session = job->session;
    struct job_queue *jobs = session->context.host->jobs;
    assert(session->player_job == job);
    session->player_job = NULL;
    if (session->ended) {
        session_dispose(session);
    } else {
        session_catch_up(session, now);
        apply_result(session, job);
        session_start_next_job(session);
    }
    job_dispose(jobs, player_job_destroy, job);
}

static void start_job(struct session *session, int number, const struct player *old,
                      const struct game_files *files, struct layers layers)
{
    assert(!session->player_job);
    const struct device_rules *rules = session->context.rules;
    struct player_job *job = player_job_create(layers);
    job->base.finish = finish_job;
    job->session = session;
    job->number = number;
    job->context = &session->context;
    job->config.stage = session->context.stage;
    job->old = old;
    job->stock = files->stock;
    job->script = (struct named_text){files->script_file, files->script};
    if (rules)
        job->service_file = ini_ref(rules->file);
    session->player_job = job;
    session->context.host->jobs->start(session->context.host->jobs, &job->base);
}

/* A job reads the player that it rebinds, so none starts while a takeover could replace that. */
static bool may_start_rebinding(const struct session *session)
{
    if (session->player_job || session->reload.takeovers_left > 0)
        return false;
    return !session->context.stage->session.is_busy(session);
}

/* It starts no job if the player's files turn out to be the same as before. */
static void rebind_first_stale_player(struct session *session)
{
    struct reload *reload = &session->reload;
    int number = first_player(reload->stale);
    const struct player *player = session_player(session, number);
    bool forced = reload->forced & only_player(number);
    reload->stale &= ~only_player(number);
    reload->forced &= ~only_player(number);
    struct layers layers = gather_layers(session, &session->files, number);
    if (forced || !layers_equal(&layers, &player->config.layers))
        start_job(session, number, player, &session->files, layers);
    else
        layers_finish(&layers);
}

static void start_next_player(struct session *session)
{
    const struct game_files *files = &session->reload.files;
    int number = 1;
    while (session->slots[number - 1].next)
        number++;
    start_job(session, number, NULL, files, gather_layers(session, files, number));
}

void session_start_next_job(struct session *session)
{
    while (session->reload.stale && may_start_rebinding(session))
        rebind_first_stale_player(session);
    if (session->load_state == LOAD_UNDER_WAY && !session->player_job)
        start_next_player(session);
}

static bool has_bindings(const struct game_texts *texts)
{
    return texts->stock.count > 0 || texts->bindings[0].text || texts->bindings[1].text;
}

/* Returns the defaults that the texts make, not read yet. The stock bindings may stay. */
static struct layers make_defaults(const struct game_files *old, const struct game_texts *texts,
                                   bool keeps_stock)
{
    if (!has_bindings(texts))
        return layers_copy(&old->defaults);
    struct layers layers = {0};
    if (texts->stock.count > 0)
        layers_push(&layers, stock_scripts_bindings(&texts->stock));
    else if (texts->bindings[0].text)
        layers_push(&layers, ini_create(texts->bindings[0].file, texts->bindings[0].text));
    else if (keeps_stock && old->stock.count > 0)
        layers_push(&layers, ini_ref(old->defaults.files[0]));
    if (texts->bindings[1].text)
        layers_push(&layers, ini_create(texts->bindings[1].file, texts->bindings[1].text));
    return layers;
}

/*
 * Later reloads make no difference to it. The library repeats only the last of those after a
 * reconnection, and the game must then get the same actions.
 */
static enum stock_use stock_use_of(const struct game_files *files)
{
    if (files->stock_use != STOCK_JUST_NAMED)
        return files->stock_use;
    struct layers defaults = files->defaults;
    defaults.game_count = defaults.count;
    if (files->stock.count == 1 && !*files->script && !declared_actions_exist(&defaults))
        return STOCK_ALONE;
    return STOCK_COMBINED;
}

void session_load(struct session *session, const struct game_texts *texts)
{
    const struct game_files *old = &session->files;
    struct game_files *files = &session->reload.files;
    struct named_text script = texts->script;
    files->stock = texts->stock;
    files->stock_use = STOCK_JUST_NAMED;
    if (texts->stock.count == 0) {
        files->stock_use = stock_use_of(old);
        if (!script.text || files->stock_use == STOCK_COMBINED)
            files->stock = old->stock;
        if (!script.text && old->script)
            script = (struct named_text){old->script_file, old->script};
    }
    files->script_file = alloc_text(script.file);
    files->script = alloc_text(script.text);
    files->defaults = make_defaults(old, texts, files->stock.count > 0);
    session->load_state = LOAD_UNDER_WAY;
    session_start_next_job(session);
}

/* Stock bindings declare no actions, so only the top file can. Returns NULL if there is none. */
static const struct ini_file *top_file(const struct layers *defaults)
{
    if (defaults->count == 0)
        return NULL;
    return defaults->files[defaults->count - 1];
}

void session_rebind(struct session *session, const struct game_texts *texts)
{
    session->load_state = LOAD_DONE;
    if (!has_bindings(texts))
        return;
    struct layers defaults = make_defaults(&session->files, texts, true);
    for (size_t i = 0; i < defaults.count; i++)
        ini_read(defaults.files[i]);
    if (!declared_actions_agree(top_file(&defaults), top_file(&session->files.defaults))) {
        layers_finish(&defaults);
        session->load_state = LOAD_FAILED;
        fail(&session->load_failure, FAILURE_INVALID, "a change to [actions] needs \"restart\"");
        return;
    }
    layers_finish(&session->files.defaults);
    session->files.defaults = defaults;
    session_follow_profiles(session, session_everybody(session));
}

void session_follow_profiles(struct session *session, player_set players)
{
    session->reload.stale |= players;
    for (; players; players &= players - 1)
        profile_choice_update(session, first_player(players));
    session_start_next_job(session);
}

bool session_is_rebinding(const struct session *session)
{
    return session->reload.stale || (session->player_job && session->player_job->old);
}

void session_choose_profile(struct session *session, int player, const char *profile)
{
    struct slot *slot = &session->slots[player - 1];
    slot->profile_chosen = profile != NULL;
    if (profile)
        snprintf(slot->profile, sizeof slot->profile, "%s", profile);
    session_follow_profiles(session, only_player(player));
}

void session_set_unsaved(struct session *session, int player, struct ini_file *unsaved)
{
    struct slot *slot = &session->slots[player - 1];
    ini_unref(slot->unsaved);
    slot->unsaved = ini_ref(unsaved);
    session_follow_profiles(session, only_player(player));
}
