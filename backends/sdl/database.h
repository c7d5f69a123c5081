/*
 * Asks SDL what it knows of a model of pad: its name, its GUID and its mapping. The user's own
 * gamecontrollerdb.txt adds to that.
 */
#pragma once

#include <SDL.h>

#include "backend.h"
#include "node_facts.h"
#include "user_mappings.h"

/* All zeros until it is loaded. */
struct database {
    struct user_mappings own;
    const struct pad_mappings *wishes; /* the host's */
};

/* What the database has for a model. Its holder frees the text. */
struct model_line {
    char *text; /* NULL if there is none */
    bool is_users_own;
    bool is_raw; /* it is to have no mapping at all for now */
};

struct pad_model {
    char name[256];
    char guid[33];
    char other_guid[33]; /* under other versions of SDL; empty if it is the same */
    const char *layout;
};

/* Takes the user's file as the host has it now, and logs its bad lines. */
void database_load(struct database *database, struct backend_host *host);
void database_finish(struct database *database);

/* Returns SDL's index of the joystick on that node, or -1. */
int database_find_index(const char *path);

/* True if the event node belongs to this joystick, which one of SDL's own drivers has on hidraw. */
bool database_is_same_pad(SDL_Joystick *joystick, const struct node_facts *node);

/* Describes the joystick that SDL has at that index. */
struct pad_model database_model_at(int index);

/* Describes a node as SDL does, or would if it listed that one. */
struct pad_model database_model_of(const struct node_facts *facts);

/* The controller is that of a pad on hidraw, or NULL. */
struct model_line database_find_line(const struct database *database, const struct pad_model *model,
                                     SDL_GameController *controller);

/* True if database_find_line() would no longer give that line. */
bool database_has_other_line(const struct database *database, const struct pad_model *model,
                             SDL_GameController *controller, const struct model_line *line);
