/* What a session's players run and wear: the game's script and bindings, and the user's files. */
#include "alloc.h"
#include "log.h"
#include "preparation.h"
#include "session_private.h"

static void finish_game_files(struct game_files *files)
{
    free(files->script_file);
    free(files->script);
    layers_finish(&files->defaults);
    *files = (struct game_files){0};
}

static void abandon_load(struct session *session, const struct failure *failure)
{
    for (struct slot *slot = session->slots; slot->next; slot++) {
        job_dispose(session->context.host->jobs, player_destroy, slot->next);
        slot->next = NULL;
    }
    finish_game_files(&session->next_files);
    session->load_state = LOAD_FAILED;
    session->load_failure = *failure;
}

void session_finish_files(struct session *session)
{
    for (struct slot *slot = session->slots; slot < session->slots + session->player_count;
         slot++) {
        player_destroy(slot->player);
        player_destroy(slot->next);
        ini_unref(slot->unsaved);
    }
    finish_game_files(&session->files);
    finish_game_files(&session->next_files);
    problems_finish(&session->problems);
}

static struct layers gather_layers(const struct session *session, const struct game_files *files,
                                   int player)
{
    const struct slot *slot = &session->slots[player - 1];
    struct layers layers = layers_copy(&files->defaults);
    layers.game_count = layers.count;
    /*
     * A script may give later players fewer actions, so only the first must have all that are
     * bound.
     */
    layers.strict_count = player == 1 ? layers.count : 0;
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
static void seat_player(struct session *session, struct player *player)
{
    struct slot *slot = &session->slots[player->number - 1];
    struct player *old = slot->player;
    slot->player = player;
    if (old)
        player_stage(player)->begin_takeover(player, old);
    player_enter(player);
    if (old) {
        player->mixer.played += old->mixer.played;
        player_retire(old, player);
        output_list_inherit(&player->outputs, &player->tree, &old->outputs);
        emit_changed(session, player->number);
        for (size_t i = 0; i < old->mounts.count; i++)
            player_add_device(player, old->mounts.list[i].device, old->mounts.list[i].rule, true);
        inherit_sets(player, old);
        job_dispose(session->context.host->jobs, player_destroy, old);
    }
    player_set_focus(player, session->focused);
    session_plan_tick(session, player);
}

/* Warnings go only to the log, since they may be about another game. */
void session_tell_problems(struct session *session)
{
    const struct message_list *mistakes = &session->problems.mistakes;
    for (; session->told_mistakes < mistakes->count; session->told_mistakes++) {
        const char *message = mistakes->messages[session->told_mistakes];
        log_line("%s", message);
        session_emit(session, "settings.error",
                     (struct event_field[]){text_field("message", message), {0}});
    }
    const struct message_list *warnings = &session->problems.warnings;
    for (; session->told_warnings < warnings->count; session->told_warnings++)
        log_line("%s", warnings->messages[session->told_warnings]);
}

void session_seat_next(struct session *session, int number)
{
    seat_player(session, session->slots[number - 1].next);
    session->slots[number - 1].next = NULL;
    session->seating--;
}

static void finish_starting(struct session *session, struct preparation *preparation)
{
    if (preparation->failure.code != FAILURE_NONE) {
        abandon_load(session, &preparation->failure);
        return;
    }
    session->slots[preparation->number - 1].next = preparation->fresh;
    preparation->fresh = NULL;
    if (preparation->number < session->player_count)
        return;
    finish_game_files(&session->files);
    session->files = session->next_files;
    session->next_files = (struct game_files){0};
    session->load_state = LOAD_DONE;
    session->seating = session->player_count;
    session_add_chore(session, session_everybody(session), CHORE_SEAT);
}

static void finish_rebinding(struct session *session, struct preparation *preparation)
{
    if (preparation->failure.code != FAILURE_NONE)
        problems_add_message(&session->problems, preparation->failure.message);
    if (preparation->fresh && preparation->failure.code == FAILURE_NONE) {
        seat_player(session, preparation->fresh);
        preparation->fresh = NULL;
    } else {
        struct player *player = session_player(session, preparation->number);
        player_rebind(player, &preparation->wiring);
        session_plan_tick(session, player);
        emit_changed(session, player->number);
    }
    if (session->user_files && !session->awaits_stage)
        session->context.stage->player.check_settings(session_player(session, preparation->number),
                                                      &session->problems);
    session_tell_problems(session);
}

static void finish_preparation(struct job *job, nanoseconds now)
{
    struct preparation *preparation = (struct preparation *)job;
    struct session *session = preparation->session;
    struct job_queue *jobs = session->context.host->jobs;
    session->preparation = NULL;
    if (session->ended) {
        session_destroy(session);
    } else {
        session_catch_up(session, now);
        if (preparation->fresh)
            player_emit_prints(preparation->fresh);
        problems_add_all(&session->problems, &preparation->problems);
        (preparation->old ? finish_rebinding : finish_starting)(session, preparation);
        session_plan_preparation(session);
    }
    job_dispose(jobs, preparation_destroy, preparation);
}

static void start_preparation(struct session *session, int number, const struct player *old,
                              const struct game_files *files, struct layers layers)
{
    const struct device_rules *rules = session->context.rules;
    struct preparation *preparation = preparation_create(layers);
    preparation->job.finish = finish_preparation;
    preparation->session = session;
    preparation->number = number;
    preparation->context = &session->context;
    preparation->wiring.stage = session->context.stage;
    preparation->old = old;
    preparation->script = (struct named_text){files->script_file, files->script};
    preparation->service_file = rules ? ini_ref(rules->file) : NULL;
    session->preparation = preparation;
    session->context.host->jobs->start(session->context.host->jobs, &preparation->job);
}

/* A job reads the player that it rebinds, so none starts while a chore could replace that. */
void session_plan_preparation(struct session *session)
{
    while (session->stale && !session->preparation && !session->seating &&
           !session->context.stage->session.is_busy(session)) {
        int number = first_player(session->stale);
        const struct player *player = session_player(session, number);
        bool forced = session->rules_stale & only_player(number);
        session->stale &= ~only_player(number);
        session->rules_stale &= ~only_player(number);
        struct layers layers = gather_layers(session, &session->files, number);
        if (forced || !layers_equal(&layers, &player->wiring.layers))
            start_preparation(session, number, player, &session->files, layers);
        else
            layers_finish(&layers);
    }
    if (session->load_state == LOAD_UNDER_WAY && !session->preparation) {
        int number = 1;
        while (session->slots[number - 1].next)
            number++;
        start_preparation(session, number, NULL, &session->next_files,
                          gather_layers(session, &session->next_files, number));
    }
}

void session_load(struct session *session, const struct game_texts *texts)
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
                        ini_create(texts->bindings[i].file, texts->bindings[i].text));
    }
    session->load_state = LOAD_UNDER_WAY;
    session_plan_preparation(session);
}

void session_rebind(struct session *session, const struct game_texts *texts)
{
    session->load_state = LOAD_DONE;
    if (!texts->bindings[0].text && !texts->bindings[1].text)
        return;
    layers_finish(&session->files.defaults);
    for (size_t i = 0; i < COUNT_OF(texts->bindings); i++) {
        if (texts->bindings[i].text)
            layers_push(&session->files.defaults,
                        ini_parse(texts->bindings[i].file, texts->bindings[i].text));
    }
    session_follow_profiles(session, session_everybody(session));
}

/* A card dresses the players of its reader, unless it has a pin of its own. */
static const char *profile_of_card(const struct session *session, int player)
{
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *reader = &session->assignment.placements[i];
        const struct device_rule *card =
            reader->players && !device_is_personal(reader->device)
                ? device_rules_find_identity(session->context.rules, reader->device)
                : NULL;
        player_set players = reader->players;
        assignment_pins(&session->assignment, card, &players);
        if (card && (players & only_player(player)))
            return card->profile;
    }
    return NULL;
}

static const char *profile_of_device(const struct session *session, int player)
{
    for (size_t i = 0; i < session->assignment.count; i++) {
        const struct placement *placement = &session->assignment.placements[i];
        if ((placement->players & only_player(player)) && placement->rule &&
            placement->rule->profile)
            return placement->rule->profile;
    }
    return NULL;
}

static void choose_profile(struct session *session, int player)
{
    struct slot *slot = &session->slots[player - 1];
    if (slot->profile_chosen)
        return;
    const char *profile = profile_of_card(session, player);
    if (!profile)
        profile = profile_of_device(session, player);
    if (profile)
        snprintf(slot->profile, sizeof slot->profile, "%s", profile);
    else
        device_rules_slot_profile(session->context.rules, player, slot->profile);
}

void session_follow_profiles(struct session *session, player_set players)
{
    session->stale |= players;
    for (; players; players &= players - 1)
        choose_profile(session, first_player(players));
    session_plan_preparation(session);
}

struct device_rules *session_read_rules(struct user_files *files, const struct session_host *host)
{
    struct device_rules *rules = device_rules_create(user_files_get(files, SERVICE_FILE));
    device_rules_resolve(rules, files->store, host->check_service_line, host->data);
    return rules;
}

/* Returns whether there are new ones. */
static bool follow_rules(struct session *session)
{
    if (!session->user_files)
        return false;
    struct ini_file *file = user_files_get(session->user_files, SERVICE_FILE);
    bool changed = file != session->context.rules->file;
    ini_unref(file);
    if (changed)
        session_replace_rules(session,
                              session_read_rules(session->user_files, session->context.host));
    if (changed || session->start == NEVER)
        problems_add_all(&session->problems, &session->context.rules->problems);
    return changed;
}

void session_follow_files(struct session *session, nanoseconds now)
{
    session_catch_up(session, now);
    session_tell_problems(session);
    problems_finish(&session->problems);
    session->told_mistakes = 0;
    session->told_warnings = 0;
    if (follow_rules(session))
        session->rules_stale = session_everybody(session);
    session_tell_problems(session);
    session_follow_profiles(session, session_everybody(session));
}

bool session_is_rebinding(const struct session *session)
{
    return session->stale || (session->preparation && session->preparation->old);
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
