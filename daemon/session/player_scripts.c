#include "player_scripts.h"

#include <stdlib.h>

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

bool player_scripts_need_ticks(const struct player *player)
{
    return player->script && script_has_poll(player->script);
}

void player_scripts_poll(struct player *player, double dt, struct script_outcome *out_outcome)
{
    out_outcome->has_failed = false;
    if (!player_scripts_need_ticks(player))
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
