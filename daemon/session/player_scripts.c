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

static void drop_script(struct player *player, struct script **script,
                        const struct script_error *error)
{
    const char *file = script_context_of(*script)->file;
    script_destroy(*script);
    *script = NULL;
    player_emit(player, "script.error",
                (struct event_field[]){
                    integer_field("player", player->number),
                    text_field("file", file),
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

static bool polls(const struct script *script)
{
    return script && script_has_poll(script);
}

bool player_scripts_need_ticks(const struct player *player)
{
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        if (own_script_needs_ticks(player->own_scripts[i]))
            return true;
    }
    for (size_t i = 0; i < player->script_count; i++) {
        if (polls(player->scripts[i]) && !script_is_idle(player->scripts[i]))
            return true;
    }
    return false;
}

void player_scripts_wake(struct player *player)
{
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++)
        own_script_wake(player->own_scripts[i]);
    for (size_t i = 0; i < player->script_count; i++) {
        if (player->scripts[i])
            script_wake(player->scripts[i]);
    }
}

void player_scripts_poll(struct player *player, double dt, struct script_outcome *out_outcome)
{
    out_outcome->failed = NULL;
    for (size_t i = 0; i < OWN_SCRIPT_COUNT; i++) {
        if (own_script_is_running(player->own_scripts[i]))
            own_script_poll(player->own_scripts[i], dt);
    }
    for (size_t i = 0; i < player->script_count; i++) {
        struct script *script = player->scripts[i];
        if (!polls(script))
            continue;
        if (script_poll(script, player->context->time, dt, player->interrupted,
                        &out_outcome->error))
            continue;
        out_outcome->failed = &player->scripts[i];
        bindings_write(player->bindings);
        output_list_end_script(&player->outputs, &player->tree);
        return;
    }
}

void player_scripts_end_step(struct player *player, const struct script_outcome *outcome)
{
    player_emit_prints(player);
    if (outcome->failed)
        drop_script(player, outcome->failed, &outcome->error);
}
