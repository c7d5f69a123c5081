#include "player_job.h"

#include "alloc.h"
#include "doubtful_lines.h"
#include "own_script.h"
#include "player_scripts.h"
#include "player_start.h"

/* True for a key of [settings] that only `interact.user` gives to a script. */
static bool is_undeclared(const struct ini_line *line, const void *declared)
{
    if (strcmp(line->section, "settings") != 0)
        return false;
    return line_key_parse(line->section, line->key).kind == KEY_OF_SETTING &&
           service_setting_find(line->key) == SERVICE_SETTING_COUNT &&
           !declared_settings_find(declared, line->key);
}

static bool needs_restart(const struct player *player, const struct player_config *new)
{
    const struct script_settings *script = &player->script_settings;
    if (player_settings_need_restart(&player->config.settings, &new->settings, script))
        return true;
    return script->reads_user_file &&
           !layers_agree(&new->layers, &player->config.layers, is_undeclared, &script->declared);
}

static void rebind(struct player_job *job)
{
    const struct player *old = job->old;
    const struct declared_settings *declared = &old->script_settings.declared;
    struct player_config *config = &job->config;
    player_config_read_settings(config, job->service_file, &job->problems);
    player_config_bind(config, &old->actions, declared, job->service_file, &job->problems);
    doubtful_lines_warn(config, &old->script_settings, &job->problems);
}

static void restart_changed_own_scripts(struct player_job *job)
{
    const struct player *old = job->old;
    const struct player_config *config = &job->config;
    for (enum own_script_kind kind = 0; kind < OWN_SCRIPT_COUNT; kind++) {
        if (own_script_is_current(old->own_scripts[kind], config->layers.scripts[kind],
                                  &old->config.settings, &config->settings))
            continue;
        job->own_swaps[kind].is_wanted = true;
        job->own_swaps[kind].script = player_scripts_start_own(old, config, kind);
    }
}

static bool start_fresh_player(struct player_job *job)
{
    struct problems problems = {0};
    job->fresh = player_create(job->number, job->context);
    bool has_started = player_start(job->fresh, &job->stock, job->script, &job->config.layers,
                                    job->service_file, &problems, &job->failure);
    /* What was wrong for the old script may be right for the new one. */
    if (has_started)
        problems_finish(&job->problems);
    problems_add_all(&job->problems, &problems);
    problems_finish(&problems);
    return has_started;
}

/* If the script has to start afresh and fails to, the old player gets the new bindings. */
static void work(struct job *base)
{
    struct player_job *job = (struct player_job *)base;
    struct layers *layers = &job->config.layers;
    for (size_t i = 0; i < layers->game_count; i++)
        ini_read(layers->files[i]);

    if (!job->old) {
        start_fresh_player(job);
        return;
    }
    rebind(job);
    if (needs_restart(job->old, &job->config) && start_fresh_player(job))
        return;
    restart_changed_own_scripts(job);
    job->bindings = bindings_prepare(&job->config.table);
}

struct player_job *player_job_create(struct layers layers)
{
    struct player_job *job = alloc_zeroed(1, sizeof *job);
    job->base.work = work;
    job->config.layers = layers;
    return job;
}

void player_job_destroy(void *data)
{
    struct player_job *job = data;
    player_destroy(job->fresh);
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++)
        own_script_destroy(job->own_swaps[i].script);
    bindings_destroy(job->bindings);
    player_config_finish(&job->config);
    ini_unref(job->service_file);
    problems_finish(&job->problems);
    free(job);
}
