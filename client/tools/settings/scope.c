#include "scope.h"

#include "chooser.h"
#include "devices.h"
#include "sheet.h"

enum {
    ACTIONS_AT_A_TIME = 40
};

static size_t first_shown;

static void on_player(const json_t *unused, const json_t *player)
{
    model_choose(NULL, (int)json_integer_value(player));
}

static void on_game(const json_t *unused, const json_t *app)
{
    first_shown = 0;
    model_choose(json_string_value(app), 0);
}

/* Returns NULL if there is nothing to add to the game's name. */
static const char *detail_of(const json_t *app)
{
    if (!flag_at(app, "names_itself"))
        return flag_at(app, "running") ? "Running" : NULL;
    if (flag_at(app, "running"))
        return format("%s, running", member_text(app, "app"));
    return member_text(app, "app");
}

void show_scope(void)
{
    json_t *players = pack("[]");
    for (int player = 1; player <= shown_player_count(); player++)
        choices_add(players, format("Player %d", player), NULL, pack("i", player));
    json_t *games = pack("[]");
    FOR_EACH (app, model_get("apps"))
        choices_add(games, member_text(app, "name"), detail_of(app), json_object_get(app, "app"));

    view_row(NULL, "scope");
    chooser_show("Player", players, pack("i", model_player()), "", CALLBACK(on_player, NULL));
    if (*model_app())
        chooser_show("Game", games, pack("s", model_app()), "game", CALLBACK(on_game, NULL));
    const json_t *chosen = find_by(model_get("apps"), "app", model_app());
    if (flag_at(chosen, "names_itself"))
        view_label(model_app(), "detail long");
    if (flag_at(chosen, "running"))
        view_label("Running", "tag good middle");
    view_label("", "grow");
    view_label(format("Saved in profile %s", member_text(model_get("game"), "profile")),
               "detail long");
    view_end();
}

static void on_range(const json_t *unused, const json_t *first)
{
    first_shown = (size_t)json_integer_value(first);
}

json_t *page_of_actions(const json_t *actions)
{
    size_t count = json_array_size(actions);
    size_t first = first_shown;
    if (first >= count)
        first = 0;
    json_t *ranges = pack("[]");
    for (size_t from = 0; from < count; from += ACTIONS_AT_A_TIME)
        choices_add(ranges,
                    format("Actions %zu to %zu", from + 1, MIN(from + ACTIONS_AT_A_TIME, count)),
                    NULL, pack("i", (int)from));
    if (count > ACTIONS_AT_A_TIME)
        chooser_show("Shown", ranges, pack("i", (int)first), "game end", CALLBACK(on_range, NULL));
    json_t *some = pack("[]");
    for (size_t i = first; i < MIN(first + ACTIONS_AT_A_TIME, count); i++)
        json_array_append(some, json_array_get(actions, i));
    return some;
}

const json_t *game_action(const char *name)
{
    FOR_EACH (action, json_object_get(model_get("game"), "actions")) {
        if (g_ascii_strcasecmp(member_text(action, "name"), name) == 0)
            return action;
    }
    return NULL;
}
