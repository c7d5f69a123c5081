/*
 * The actions that a game has declared for a player, such as "jump", and the sets in which they are
 * switched on and off. Each action has a path under /action.
 */
#pragma once

#include "name_limits.h"
#include "path_tree.h"

#define ACTION_PREFIX "/action/"

struct device_class;
struct input;

struct action {
    path_id path;
    enum value_type type;
    uint32_t set;
    bool held_off; /* a button that was down when its set came on, and still is */
    char *name;
    char *key; /* the name in lower case, as user files know it */
    char *label;
    char *file; /* where it was declared; may be empty */

    /* A virtual action is an input of a virtual device: of a pad, unless it stands for one here. */
    bool is_virtual;
    const struct device_class *stands_for_class; /* the keyboard or the mouse; or NULL */
    const struct input *stands_for;
};

struct action_set {
    char *name;
    bool on;
    bool waking;   /* switched on since the last step */
    bool stopping; /* switched off since the last step */
};

/* All zeros is an empty list. */
struct action_list {
    struct action *actions;
    size_t count;
    size_t capacity;
    struct name_map index;
    struct action_set *sets;
    size_t set_count;
    size_t set_capacity;
    struct name_map set_index;
    bool has_virtual;
    bool restricted; /* some action may have to be kept at rest */
};

/* The label and the set may be NULL: they default to the name and to "default". */
struct action_declaration {
    const char *name;
    const char *label;
    const char *set;
    const char *file; /* for the message if another file declares the name too; may be NULL */
    enum value_type type;
    bool is_virtual; /* with a name such as "keyboard/space", it stands for that input */
};

/* Fails for a name that is invalid or taken, and past a limit. */
bool action_list_add(struct action_list *list, struct path_tree *tree,
                     const struct action_declaration *declaration, struct failure *failure);

/* Takes a name in lower case. Returns NULL for an unknown one; the failure may be NULL. */
const struct action *action_list_find(const struct action_list *list, const char *key,
                                      struct failure *failure);

/* Takes a name as it was declared. Returns NULL for an unknown one. */
const struct action *action_list_find_exact(const struct action_list *list, const char *name);

/* Returns what follows "/action/" in the path, or NULL for any other path. */
const char *action_path_name(const char *path);

/* The path must be that of one of the actions. */
const struct action *action_list_at_path(const struct action_list *list, path_id path);

/* Returns NULL for an unknown name; the failure may be NULL. */
struct action_set *action_list_find_set(const struct action_list *list, const char *name,
                                        struct failure *failure);

void action_list_switch_set(struct action_list *list, struct action_set *set, bool on);

/* The same before the first step, when nothing can be held from before. */
void action_list_start_set(struct action_list *list, struct action_set *set, bool on);

/* Call at the end of a step. Puts the actions of sets that are off at rest, whoever wrote them. */
void action_list_enforce_sets(struct action_list *list, struct path_tree *tree);

void action_list_rest(const struct action_list *list, struct path_tree *tree);
void action_list_finish(struct action_list *list);
