/*
 * The part of a step that turns a player's inputs into actions. It is compiled from a binding table
 * (compile.c), and in each step it works out the actions whose inputs have changed (bindings.c).
 * program.h has the way from an input to an action.
 */
#pragma once

#include "binding_table.h"
#include "player_settings.h"

struct bindings;

/* Borrows the settings, the tree, and all that the table owns or borrows. */
struct bindings *bindings_create(const struct binding_table *table,
                                 const struct player_settings *settings, struct path_tree *tree);
void bindings_destroy(struct bindings *bindings);

/*
 * bindings_create() in two steps, for one table. The first does most of the work and touches no
 * player, so a job can do it. Until the second, the bindings can only be destroyed.
 */
struct bindings *bindings_prepare(const struct binding_table *table);
void bindings_attach(struct bindings *bindings, const struct binding_table *table,
                     const struct player_settings *settings, struct path_tree *tree);

/*
 * Takes over what is held through the bindings that are still there. The actions are the same. If
 * any binding or macro differs, it does as bindings_cancel(). Returns false if some binding has
 * gone, so that an action may come to rest.
 */
bool bindings_inherit(struct bindings *bindings, const struct bindings *old);

/*
 * Says which class of device the coming presses are made on, whatever they are remapped to. An
 * action that stands for a key passes on only those presses of it that are kept from the game.
 */
void bindings_set_reporter(struct bindings *bindings, const struct device_class *device_class,
                           bool is_kept_from_game);

/* What the keys do that the game's defaults bind to a virtual pad. */
enum stock_keys {
    STOCK_KEYS_PLAY_TOO, /* they work the pad, and type as ever */
    STOCK_KEYS_ONLY_PLAY,
    STOCK_KEYS_SILENT, /* they only type */
};

void bindings_set_stock_keys(struct bindings *bindings, enum stock_keys stock_keys);

/* Returns the class of the device whose twin supplies that input, or NULL if no twin does. */
typedef const struct device_class *twin_finder(const void *data, path_id path);

/* Call whenever a device comes or goes. The game's lines give way to the user's for a twin. */
void bindings_follow_twins(struct bindings *bindings, twin_finder *find, const void *data);

/* True if that line of the table has given way so. */
bool bindings_line_is_replaced(const struct bindings *bindings, size_t row,
                               const struct device_class *device_class,
                               const struct bound_line *line);

/* True if that chord of the line has the gyro, and the setting "gyro" keeps it from acting. */
bool settings_switch_off(const struct player_settings *settings, const struct bound_line *line,
                         const struct chord *chord);

/* True if some binding has the gyro, and the settings let it act. */
bool bindings_use_gyro(const struct bindings *bindings);

/* Says how fast the gyro turns from the next step on, in degrees a second. Sticks go by that. */
void bindings_set_gyro_speed(struct bindings *bindings, const double speed[2]);

struct step_time {
    nanoseconds now;
    double dt;           /* seconds since the last step */
    bool is_interrupted; /* inputs that come to rest now have not been let go by the player */
};

/* Gives every action its bound value. Returns true if a mode has come on or gone off. */
bool bindings_step(struct bindings *bindings, struct step_time time);

/* Notes which actions the script or XR has overwritten, so that the next step puts them back. */
void bindings_end_step(struct bindings *bindings);

/* Writes the last step's values again, over whatever a script has made of them. */
void bindings_write(const struct bindings *bindings);

/* Has the next step treat inputs that are newly down as held from before: they press no button. */
void bindings_hold_off(struct bindings *bindings);

/*
 * Ends the macros and toggled modes that were begun on a class, and forgets the presses on it that
 * could still become a tap or the like. NULL is for every class.
 */
void bindings_cancel(struct bindings *bindings, const struct device_class *device_class);

/* As bindings_cancel(), and it also lets go of what the options toggle and debounce hold. */
void bindings_interrupt(struct bindings *bindings, const struct device_class *device_class);

/* Call this after an action set has been switched on or off. */
void bindings_follow_sets(struct bindings *bindings);

/* Whether an action changes all the time, as a delta does that a stick drives. */
bool bindings_need_ticks(const struct bindings *bindings);

/*
 * Returns when an action will next change with no new input, as at the start of a hold; or NEVER.
 */
nanoseconds bindings_due(const struct bindings *bindings);

/* Whether another step has to follow at once, as between the press and the release of a notch. */
bool bindings_pulsing(const struct bindings *bindings);

bool bindings_mode_is_on(const struct bindings *bindings, mode_id mode);

/* True if a press of the chord, which is from a line in that mode, would reach the line now. */
bool bindings_mode_allows(const struct bindings *bindings, mode_id mode, const struct chord *chord);

/* Returns the name of the profile that a binding has asked for, or NULL. */
const char *bindings_wanted_profile(const struct bindings *bindings);
void bindings_clear_wanted_profile(struct bindings *bindings);
