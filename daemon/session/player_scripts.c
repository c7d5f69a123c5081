#include "player_scripts.h"

#include <stdlib.h>

#include "own_script.h"

void player_emit_prints(struct player *player)
{
    for (size_t i = 0; i < player->prints.count; i++) {
        player_emit(player, "script.print",
                    (struct event_field[]){
                        integer_field("player", player->number),
                        text_field("text", player->prints.lines[i]),
                        {0},
                    });
        free(player->prints.lines[i]);
    }
    player->prints.count = 0;
}

static void drop_script(struct player *player, const struct script_error *error)
{
    script_destroy(player->script);
    player->script = NULL;
    player_emit(player, "script.error",
                (struct event_field[]){
                    integer_field("player", player->number),
                    text_field("file", player->script_file),
                    integer_field("line", error->line),
                    text_field("message", error->failure.message),
                    {0},
                });
}

struct own_script *player_scripts_start_own(const struct player *player,
                                            const struct player_config *config,
                                            enum own_script_kind kind)
{
    /* A session without actions is a tool's. */
    if (player->actions.count == 0)
        return NULL;
    return own_script_create(&(struct own_script_source){
        .file = config->layers.scripts[kind],
        .kind = kind,
        .player = player->number,
        .actions = &player->actions,
        .settings = &config->settings,
        .cpu_time = player->context->host->cpu_time,
        .repeatable = player->context->repeatable,
    });
}

void player_scripts_attach_own(struct player *player)
{
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        if (!player->own_scripts[i])
            continue;
        own_script_attach(player->own_scripts[i], player);
        player->context->problems_changed = true;
    }
}

void player_scripts_swap_own(struct player *player, enum own_script_kind kind,
                             struct own_script **own)
{
    struct own_script *old = player->own_scripts[kind];
    if (!old && !*own)
        return;
    if (own_script_is_running(old)) {
        own_script_end_effects(old);
        player->interrupted = true;
    }
    if (*own)
        own_script_attach(*own, player);
    player->own_scripts[kind] = *own;
    player->context->problems_changed = true;
    *own = old;
}

static bool game_script_polls(const struct player *player)
{
    return player->script && script_has_poll(player->script);
}

bool player_scripts_need_ticks(const struct player *player)
{
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        if (own_script_needs_ticks(player->own_scripts[i]))
            return true;
    }
    return game_script_polls(player) && !script_is_idle(player->script);
}

void player_scripts_poll(struct player *player, double dt, struct script_outcome *out_outcome)
{
    out_outcome->has_failed = false;
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        if (own_script_is_running(player->own_scripts[i]))
            own_script_poll(player->own_scripts[i], dt);
    }
    if (!game_script_polls(player))
        return;
    if (script_poll(player->script, player->context->time, dt, player->interrupted,
                    &out_outcome->error))
        return;
    out_outcome->has_failed = true;
    bindings_write(player->bindings);
    output_list_end_script(&player->outputs, &player->tree);
}

void player_scripts_end_step(struct player *player, const struct script_outcome *outcome)
{
    player_emit_prints(player);
    if (outcome->has_failed)
        drop_script(player, &outcome->error);
}
