/* Each game's actions, settings and defaults, kept so that it can be set up while it is closed. */
#pragma once

#include "service.h"

/* Writes known-apps/APP.json, unless it already says the same. */
void known_apps_remember(struct service *service, const struct session *session);

/* Returns the app ids, as the store lists things. */
char **known_apps_list(const struct store *store);

/* Returns the title that the game has last given itself, for the caller to free; or NULL. */
char *known_apps_recall_name(const struct store *store, const char *app);

/* Warns that the file is for an app that has never run, and suggests the nearest that has. */
void known_apps_warn_of_absence(const struct store *store, const char *app, const char *file,
                                struct problems *problems);

/* Adds what is known to the lists. Returns false for an app that has never run. */
bool known_apps_recall(const struct store *store, const char *app, struct path_tree *tree,
                       struct action_list *actions, struct script_settings *settings,
                       struct layers *defaults);
