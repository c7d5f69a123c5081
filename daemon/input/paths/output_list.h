/*
 * The lights and forces that the game or the script has set for one player. Each is held until it
 * is given back, which returns it to the device.
 */
#pragma once

#include "nanoseconds.h"
#include "outputs.h"
#include "path_tree.h"

struct held_output {
    const struct output *output;
    union value value;
    bool by_script;     /* it ends with the script; else it is the game's, and outlasts a reload */
    nanoseconds lapses; /* when a game's OUTPUT_PUSH ends; 0 until the next follow_time */
};

/* All zeros is an empty list. */
struct output_list {
    struct held_output *held;
    size_t count;
    size_t capacity;
    bool changed; /* cleared by the code that tells the devices */
};

/* Writes the path too. The value has been checked; NULL gives the output back. */
void output_list_set(struct output_list *list, struct path_tree *tree, const struct output *output,
                     const union value *value, bool by_script);

/* Gives back the pushes that the game has stopped setting. Call it after setting any, too. */
void output_list_follow_time(struct output_list *list, struct path_tree *tree, nanoseconds now);
bool output_list_needs_time(const struct output_list *list);

/* Gives back what the script has set. */
void output_list_end_script(struct output_list *list, struct path_tree *tree);

/* Takes on what the game has set in another list. */
void output_list_inherit(struct output_list *list, struct path_tree *tree,
                         const struct output_list *old);

void output_list_finish(struct output_list *list);
