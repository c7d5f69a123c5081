#include "preparation.h"

#include "alloc.h"

/* The daemon applies options and a few settings itself, so the script need not restart for them. */
static bool is_script_setting(const struct setting *line)
{
    const char *dot = strrchr(line->key, '.');
    return strcmp(line->section, "settings") == 0 && strcmp(line->key, "haptics") != 0 &&
           strcmp(line->key, "game_lights") != 0 && strcmp(line->key, "background_pads") != 0 &&
           (!dot || option_find(dot + 1) == OPTION_COUNT);
}

/* A script reads its settings once, so it starts afresh when they change, if it can. */
static void work(struct job *job)
{
    struct preparation *preparation = (struct preparation *)job;
    const struct player *old = preparation->old;
    struct layers *layers = &preparation->wiring.layers;
    for (size_t i = 0; i < layers->game_count; i++)
        settings_read(layers->files[i]);

    if (!old || !layers_agree(layers, &old->wiring.layers, is_script_setting)) {
        preparation->fresh = player_create(preparation->number, preparation->context);
        if (player_start(preparation->fresh, preparation->script, layers, preparation->service_file,
                         &preparation->problems, &preparation->failure))
            return;
    }
    if (!old)
        return;
    wiring_read_settings(&preparation->wiring, preparation->service_file, &preparation->problems);
    wiring_bind(&preparation->wiring, &old->actions, preparation->service_file,
                &preparation->problems);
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
    settings_unref(preparation->service_file);
    problems_finish(&preparation->problems);
    free(preparation);
}
