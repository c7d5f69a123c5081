/*
 * What the parts of the Steam translator share. A layout has presets, which are its action sets and
 * layers. A preset gives each source, such as a stick, a group. A group has a style and inputs, an
 * input has activators, and an activator has bindings.
 */
#pragma once

#include "layout.h"

enum {
    MAX_PRESETS = 256,
};

#define STEAM_FULL 32767.0 /* a radius that is all the way out */

enum source_kind {
    SOURCE_SWITCHES,
    SOURCE_BUTTONS,
    SOURCE_STICK,
    SOURCE_TRIGGER,
    SOURCE_TOUCHPAD,
    SOURCE_GYRO,
};

struct source {
    const char *name;  /* Steam's */
    const char *words; /* a player's */
    enum source_kind kind;
    bool is_right;
    const char *input;         /* of a stick or a trigger */
    const char *click;         /* may be NULL */
    const char *directions[5]; /* up, down, left and right, ended by NULL; or none */
    const char *const *all;    /* every input that it has, ended by NULL */
};

struct preset {
    struct node *node;
    const char *title;
    const char *parent; /* the name of a layer's set; NULL for a set */
    int mode;           /* NO_MODE until something switches to it */
    bool is_done;
};

/* A mode shift gives one source another group for as long as a button is held. */
struct mode_shift {
    struct preset *preset;
    const struct source *source;
    struct node *group;
    int mode;
    bool is_done;
};

struct numbered_group {
    const char *id;
    struct node *node;
};

struct steam {
    struct layout *layout;
    struct notes *notes;
    struct node *mappings;
    bool has_no_right_stick; /* it is for a Steam Controller, whose trackpads stand in */
    const char *touchpad;    /* the source that a pad's one touchpad plays */
    struct numbered_group groups[MAX_CHILDREN];
    size_t group_count;
    size_t work; /* nodes that have been gone through; a group may be used many times */
    struct preset presets[MAX_PRESETS];
    size_t preset_count;
    struct mode_shift shifts[MAX_LAYOUT_MODES];
    size_t shift_count;
};

/* A group at work on one source. */
struct group {
    struct steam *steam;
    struct preset *preset;
    const struct source *source;
    struct node *node;
    struct node *inherited; /* the group of the set under a layer, if it has the same style */
    int mode;
};

/* The number of a group's setting, or else of the inherited group's. */
double group_number(const struct group *group, const char *name, double lowest, double highest,
                    double fallback);

/* Later notes are about that control, in the group's mode. */
void group_move_notes(const struct group *group, const struct node *node, const char *control);
