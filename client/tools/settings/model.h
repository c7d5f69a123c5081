/*
 * The app's copy of what the service knows about devices, players, games and bindings. It fetches
 * everything again whenever the service reports a change, and reconnects by itself.
 */
#pragma once

#include "link.h"

enum {
    MODEL_PLAYERS = 16 /* of the session that shows where a game would put each device */
};

enum service_state {
    SERVICE_ABSENT,
    SERVICE_LOADING,
    SERVICE_REFUSING,
    SERVICE_READY,
};

/* `on_change` runs after anything below has changed, and `on_record` with each "record" event. */
void model_start(const char *app, int player, void (*on_change)(void),
                 void (*on_record)(const json_t *line));
void model_stop(void);

enum service_state model_state(void);
const char *model_problem(void); /* why it is absent or refusing */
bool model_is_late(void);        /* the service has owed an answer for seconds */
bool model_is_stale(void);       /* newer lists are on their way */

/*
 * Returns the result of a method: "classes", "apps", "games", "windows", "profiles"; "slots", which
 * is player.list of every game; "devices" and "seats", which are device.list and player.list of the
 * app's own session; "game" and "common", which are binding.list for the chosen game and for every
 * game; "settings", which is settings.list for the chosen game.
 */
const json_t *model_get(const char *list);

/* Returns input.list by input, for a device of the list or else for the class. */
const json_t *model_inputs(const json_t *device, const char *class_name);

/* Returns the "profile" and "app" that the methods of bindings take, for "game" or "common". */
const json_t *model_scope(const char *listing);

/* The app is "" while no game is known. NULL or 0 keeps a choice. */
const char *model_app(void);
int model_player(void);
void model_choose(const char *app, int player);

/* A game can give itself any name, so such a name has the id after it. */
const char *model_app_name(const char *app);

/* Returns the chosen game's item of game.list, or NULL. */
const json_t *model_listed_game(void);

void model_refresh(void);

/* The session hears devices only while the window has focus. */
void model_set_focus(bool focused);

/* The connection without a session, which is the one for edits. */
struct link *model_link(void);
