/*
 * The part of a step that turns a player's inputs into actions. It is compiled from a binding table
 * (compile.c), and in each step it works out the actions whose inputs have changed (bindings.c and
 * evaluate.c).
 */
#pragma once

#include "binding_table.h"
#include "nanoseconds.h"

struct bindings;

/* Borrows the tree and the table's actions, but not the table. */
struct bindings *bindings_create(const struct binding_table *table, struct path_tree *tree);
void bindings_destroy(struct bindings *bindings);

/*
 * Takes over what is held through the bindings that are still there. The actions are the same.
 * Returns false if some binding has gone, so that an action may come to rest.
 */
bool bindings_inherit(struct bindings *bindings, const struct bindings *old);

/* Says which class of device the coming presses are made on, whatever they are remapped to. */
void bindings_set_reporter(struct bindings *bindings, const struct device_class *device_class);

/* Gives every action its bound value. `dt` is the time since the last step, in seconds. */
void bindings_step(struct bindings *bindings, nanoseconds now, double dt);

/* Notes which actions the script or XR has overwritten, so that the next step puts them back. */
void bindings_end_step(struct bindings *bindings);

/* Writes the last step's values again, over whatever a script has made of them. */
void bindings_write(const struct bindings *bindings);

/* Has the next step treat inputs that are newly down as held from before: they press no button. */
void bindings_hold_off(struct bindings *bindings);

/* Lets go of what toggles and debouncing hold for presses on a class; NULL for every class. */
void bindings_interrupt(struct bindings *bindings, const struct device_class *device_class);

/* Call this after an action set has been switched on or off. */
void bindings_follow_sets(struct bindings *bindings);

/* Whether time alone can change an action. */
bool bindings_need_ticks(const struct bindings *bindings);

/* Whether notches of a wheel are still to be pressed or let go, by steps that take no time. */
bool bindings_pulsing(const struct bindings *bindings);
