#include "own_script.h"

#include <stdio.h>

#include "alloc.h"
#include "feedback.h"
#include "log.h"
#include "own_script_slips.h"

enum {
    /* So few effects cannot push the game's out of the mixer. */
    MAX_EFFECTS = 4,
    /* The log takes only so many lines from the whole daemon, and errors need room there too. */
    PRINTS_IN_PERIOD = 20,
    MAX_PRINT_SIZE = 256,
};

static const nanoseconds PRINT_PERIOD = 30 * SECOND;

struct print_limit {
    bool is_muted;
    int64_t period;
    int count; /* of lines in that period */
    char last[MAX_PRINT_SIZE];
};

struct own_script {
    /* These do not change once it has started, so a job may read them while it runs. */
    struct ini_file *file;
    struct script_settings settings;
    struct problems start_problems;

    struct script *script; /* NULL once it has failed, or if it has no `poll` */
    struct player *player; /* NULL until it is attached */
    struct failure poll_failure;
    int64_t effects[MAX_EFFECTS]; /* the ids of the latest, or 0 */
    size_t effect_count;          /* of all that it has played */
    struct print_limit prints;
};

/* A `print` in `poll` runs 250 times a second, so a line that repeats the last is left out. */
static void print_to_log(void *data, const char *text)
{
    struct own_script *own = data;
    struct print_limit *prints = &own->prints;
    if (prints->is_muted || strncmp(text, prints->last, sizeof prints->last - 1) == 0)
        return;
    snprintf(prints->last, sizeof prints->last, "%s", text);
    if (own->player && own->player->context->time / PRINT_PERIOD != prints->period) {
        prints->period = own->player->context->time / PRINT_PERIOD;
        prints->count = 0;
    }
    if (prints->count > PRINTS_IN_PERIOD)
        return;
    if (prints->count++ == PRINTS_IN_PERIOD) {
        log_line("%s: past %d printed lines in 30 s; leaving out the rest", own->file->file,
                 PRINTS_IN_PERIOD);
        return;
    }
    /* Lua puts tabs between the values, which the log would show as question marks. */
    char line[MAX_PRINT_SIZE];
    memcpy(line, prints->last, sizeof line);
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    log_line("%s: %s", own->file->file, line);
}

/* It stops only effects of this script, and all of those for the id 0. */
static void stop(void *data, int64_t id)
{
    struct own_script *own = data;
    for (size_t i = 0; i < MAX_EFFECTS; i++) {
        if (own->effects[i] != 0 && (id == 0 || id == own->effects[i]))
            mixer_stop(&own->player->mixer, own->effects[i]);
    }
}

static int64_t play(void *data, const struct effect *effect)
{
    struct own_script *own = data;
    int64_t *oldest = &own->effects[own->effect_count++ % MAX_EFFECTS];
    if (*oldest != 0)
        stop(own, *oldest);
    *oldest = feedback_play(own->player, effect);
    return *oldest;
}

static void drop_script(struct own_script *own)
{
    script_destroy(own->script);
    own->script = NULL;
}

static void start(struct own_script *own, const struct own_script_source *source)
{
    /* A player's script declares nothing, so it changes neither the actions nor the settings. */
    struct script_context context = {
        .is_own = true,
        .file = own->file->file,
        .player = source->player,
        .actions = (struct action_list *)source->actions,
        .settings = &own->settings,
        .values = (struct player_settings *)source->settings,
        .repeatable = source->repeatable,
        .cpu_time = source->cpu_time,
        .print = print_to_log,
        .data = own,
    };
    struct script_error error;
    own->script = script_create(&context, own->file->text, &error);
    if (!own->script) {
        problems_add_message(&own->start_problems, error.failure.message);
        return;
    }
    own_script_find_slips(own->file, source->kind, source->actions, &own->start_problems);
    if (script_has_poll(own->script))
        return;
    drop_script(own);
    /* A script that asks what the game has may leave `poll` out on purpose. */
    if (!strstr(own->file->text, "has_action"))
        problems_warn(&own->start_problems, own->file->file, 1,
                      "there is no global function \"poll\", so this script does nothing");
}

static bool is_empty(const struct ini_file *file)
{
    return !file || (!*file->text && !file->unreadable);
}

struct own_script *own_script_create(const struct own_script_source *source)
{
    if (is_empty(source->file))
        return NULL;
    struct own_script *own = alloc_zeroed(1, sizeof *own);
    own->file = ini_ref(source->file);
    own->prints.is_muted = source->is_trial;
    if (own->file->unreadable)
        problems_add_all(&own->start_problems, &own->file->problems);
    else if (strlen(own->file->text) > MAX_FILE_SIZE)
        problems_add(&own->start_problems, own->file->file, 1,
                     "the file is larger than the limit of 1 MiB");
    else
        start(own, source);
    return own;
}

void own_script_destroy(void *data)
{
    struct own_script *own = data;
    if (!own)
        return;
    script_destroy(own->script);
    problems_finish(&own->start_problems);
    ini_unref(own->file);
    free(own);
}

bool own_script_is_current(const struct own_script *own, const struct ini_file *file,
                           const struct player_settings *old, const struct player_settings *new)
{
    if (!own)
        return is_empty(file);
    return own->file == file && !player_settings_need_restart(old, new, &own->settings);
}

void own_script_add_start_problems(const struct own_script *own, struct problems *problems)
{
    problems_add_all(problems, &own->start_problems);
}

const char *own_script_poll_error(const struct own_script *own)
{
    if (own->poll_failure.code == FAILURE_NONE)
        return NULL;
    return own->poll_failure.message;
}

static void log_messages(const struct message_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        log_line("%s", list->messages[i]);
}

void own_script_attach(struct own_script *own, struct player *player)
{
    own->player = player;
    log_messages(&own->start_problems.mistakes);
    log_messages(&own->start_problems.warnings);
    if (!own->script)
        return;
    struct player_context *shared = player->context;
    struct script_context *context = script_context_of(own->script);
    context->tree = &player->tree;
    context->session_tree = shared->shared_tree;
    context->type_of_absent_path = shared->stage->session.type_of_absent_path;
    context->actions = &player->actions;
    context->values = &player->config.settings;
    context->patterns = &player->config.patterns;
    context->shared_budget = &shared->own_budget;
    context->play = play;
    context->stop = stop;
}

bool own_script_is_running(const struct own_script *own)
{
    return own && own->script;
}

bool own_script_needs_ticks(const struct own_script *own)
{
    return own_script_is_running(own) && !script_is_idle(own->script);
}

void own_script_wake(struct own_script *own)
{
    if (own_script_is_running(own))
        script_wake(own->script);
}

void own_script_poll(struct own_script *own, double dt)
{
    struct player *player = own->player;
    struct player_context *context = player->context;
    struct script_error error;
    if (script_poll(own->script, context->time, dt, player->interrupted, &error))
        return;
    own->poll_failure = error.failure;
    log_line("%s", error.failure.message);
    drop_script(own);
    own_script_end_effects(own);
    /* What it held comes to rest without the player letting go. */
    player->interrupted = true;
    /* If it has used up the second's budget, the other scripts must not fail for that too. */
    context->own_budget = (struct shared_budget){0};
    context->problems_changed = true;
}

void own_script_end_effects(struct own_script *own)
{
    stop(own, 0);
}
