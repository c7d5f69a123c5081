/* A player's XR keyboard: a flat panel in the scene that faces its own +Z. */
#pragma once

#include "caps.h"
#include "path_tree.h"
#include "pose.h"

enum {
    NO_CAP = -1
};

enum cap_state {
    CAP_UP = '.',
    CAP_HOVERED = 'h',
    CAP_PRESSED = 'p',
};

struct keyboard {
    struct cap_layout layout;
    struct pose place; /* in the scene; or with `in_room`, in the player's tracking space */
    struct pose pose;  /* always in the scene */
    bool in_room;
    float pitch; /* metres from one letter to the next */
    bool shifted;
    bool labels_stale;
    char states[MAX_CAPS + 1]; /* of this step */
};

struct keyboard_paths {
    path_id pose;
    path_id rectangles;
    path_id labels;
    path_id states;
};

void keyboard_add_paths(struct path_tree *tree, struct keyboard_paths *out_paths);

/* Takes a point into the keyboard's own space, where Z is the height over the keys. */
vec3s keyboard_locate(const struct keyboard *keyboard, vec3s point);

/* The key over or under which a located point is, or NO_CAP. */
int keyboard_cap_at(const struct keyboard *keyboard, vec3s located);

/*
 * True if a segment of the scene enters the panel from the front. Gives how far along, and the key.
 */
bool keyboard_cross(const struct keyboard *keyboard, vec3s from, vec3s to, float *out_fraction,
                    int *out_cap);

/* Returns what the key types, or NULL for a shift, which then holds for one key. */
const char *keyboard_press(struct keyboard *keyboard, int cap);

/* Sets a key's state for this step, unless it is already pressed. Accepts NO_CAP. */
void keyboard_mark(struct keyboard *keyboard, int cap, enum cap_state state);

/* Writes the keyboard's paths at the end of a step. Pass NULL while it is hidden. */
void keyboard_write(struct keyboard *keyboard, const struct keyboard_paths *paths,
                    struct path_tree *tree);
