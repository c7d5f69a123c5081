#include "installed_games.h"

#include <glib.h>
#include <stdlib.h>

#include "checked.h"
#include "game_sources.h"
#include "json.h"
#include "text.h"

static int compare_names(const void *a, const void *b)
{
    char *first = g_utf8_casefold(member_text(*(json_t *const *)a, "name"), -1);
    char *second = g_utf8_casefold(member_text(*(json_t *const *)b, "name"), -1);
    int order = g_utf8_collate(first, second);
    g_free(first);
    g_free(second);
    return order;
}

/* One game may be installed twice, as a Flatpak and from the system's packages. */
static void make_id_unique(json_t *game, json_t *taken)
{
    char *id = format_text("%s", member_text(game, "app"));
    for (int number = 2; json_object_get(taken, id); number++) {
        free(id);
        id = format_text("%s-%d", member_text(game, "app"), number);
    }
    json_object_set_new(taken, id, json_true());
    json_object_set_new(game, "app", json_string(id));
    free(id);
}

json_t *installed_games_list(void)
{
    json_t *found = checked(json_array());
    steam_games_add(found);
    desktop_games_add(found);
    GPtrArray *order = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(found); i++)
        g_ptr_array_add(order, json_array_get(found, i));
    g_ptr_array_sort(order, compare_names);

    json_t *games = checked(json_array());
    json_t *taken = checked(json_object());
    for (unsigned i = 0; i < order->len; i++) {
        make_id_unique(order->pdata[i], taken);
        json_array_append(games, order->pdata[i]);
    }
    json_decref(taken);
    g_ptr_array_unref(order);
    json_decref(found);
    return games;
}

const json_t *installed_games_find_same(const json_t *list, const json_t *game)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *other = json_object_get(json_array_get(list, i), "match");
        const char *key;
        json_t *value;
        json_object_foreach(json_object_get(game, "match"), key, value)
        {
            if (json_equal(value, json_object_get(other, key)))
                return json_array_get(list, i);
        }
    }
    return NULL;
}

json_t *installed_game_parameters(const json_t *game)
{
    json_t *parameters = checked(json_pack("{ss}", "name", member_text(game, "name")));
    json_object_update(parameters, json_object_get(game, "match"));
    return parameters;
}
