/*
 * Asks SDL what it knows of a model of pad: its name, its GUID and its mapping. The user's own
 * gamecontrollerdb.txt adds to that.
 */
#pragma once

#include <SDL.h>

#include "backend.h"
#include "node_facts.h"

/* The GUIDs that the user's file has a line for. All zeros is an empty list. */
struct database {
    SDL_JoystickGUID *users_guids;
    size_t count;
    size_t capacity;
};

struct pad_model {
    char name[256];
    char guid[33];
    char other_guid[33]; /* under other versions of SDL; empty if it is the same */
    const char *layout;
};

/* Gives SDL the file from the settings folder, if it is there. With `complains`, logs bad lines. */
void database_init(struct database *database, struct backend_host *host, bool complains);
void database_finish(struct database *database);

/* Returns SDL's index of the joystick on that node, or -1. */
int database_find_index(const char *path);

/* True if the event node belongs to this joystick, which one of SDL's own drivers has on hidraw. */
bool database_is_same_pad(SDL_Joystick *joystick, const struct node_facts *node);

/* Describes the joystick that SDL has at that index. */
struct pad_model database_model_at(int index);

/* Describes a node as SDL does, or would if it listed that one. */
struct pad_model database_model_of(const struct node_facts *facts);

/* Returns the model's mapping, for the caller to SDL_free(); or NULL. */
char *database_find_line(const struct pad_model *model);

/* True if the user's file has a line for this very version of the model. */
bool database_is_users_own(const struct database *database, const struct pad_model *model);
