#include "preparation.h"

#include "alloc.h"
#include "doubtful_lines.h"

/* True for a key of [settings] that only `interact.user` gives to a script. */
static bool is_undeclared(const struct ini_line *line, const void *declared)
{
    if (strcmp(line->section, "settings") != 0)
        return false;
    return line_key_parse(line->section, line->key).kind == KEY_OF_SETTING &&
           service_setting_find(line->key) == SERVICE_SETTING_COUNT &&
           !declared_settings_find(declared, line->key);
}

static bool needs_restart(const struct player *player, const struct wiring *new)
{
    const struct script_settings *script = &player->script_settings;
    if (player_settings_need_restart(&player->wiring.settings, &new->settings, script))
        return true;
    return script->reads_user_file &&
           !layers_agree(&new->layers, &player->wiring.layers, is_undeclared, &script->declared);
}

static void rebind(struct preparation *preparation)
{
    const struct player *old = preparation->old;
    const struct declared_settings *declared = &old->script_settings.declared;
    struct wiring *wiring = &preparation->wiring;
    wiring_read_settings(wiring, preparation->service_file, &preparation->problems);
    wiring_bind(wiring, &old->actions, declared, preparation->service_file, &preparation->problems);
    doubtful_lines_warn(wiring, &old->script_settings, &preparation->problems);
}

/* If the script has to start afresh and fails to, the old player gets the new bindings. */
static void work(struct job *job)
{
    struct preparation *preparation = (struct preparation *)job;
    struct layers *layers = &preparation->wiring.layers;
    for (size_t i = 0; i < layers->game_count; i++)
        ini_read(layers->files[i]);

    if (preparation->old) {
        rebind(preparation);
        if (!needs_restart(preparation->old, &preparation->wiring))
            return;
    }
    struct problems problems = {0};
    preparation->fresh = player_create(preparation->number, preparation->context);
    /* What was wrong for the old script may be right for the new one. */
    if (player_start(preparation->fresh, preparation->script, layers, preparation->service_file,
                     &problems, &preparation->failure))
        problems_finish(&preparation->problems);
    problems_add_all(&preparation->problems, &problems);
    problems_finish(&problems);
}

struct preparation *preparation_create(struct layers layers)
{
    struct preparation *preparation = alloc_zeroed(1, sizeof *preparation);
    preparation->job.work = work;
    preparation->wiring.layers = layers;
    return preparation;
}

void preparation_destroy(void *data)
{
    struct preparation *preparation = data;
    player_destroy(preparation->fresh);
    wiring_finish(&preparation->wiring);
    ini_unref(preparation->service_file);
    problems_finish(&preparation->problems);
    free(preparation);
}
