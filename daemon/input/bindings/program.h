/*
 * The compiled form of a player's bindings, which is private to this folder. Each action has a
 * group for each device class that binds it, and each group has a binding for each chord.
 *
 *   input --> precedence.c      which binding may have it, by modes and by longer chords
 *         --> timed_inputs.c    whether it is a part of an "&" chord       (only where some
 *         --> timed_button.c    whether it is a tap, a hold or a double     binding asks that)
 *         --> press.c           whether one binding is pressed
 *         --> evaluate.c        the action's value, with motion_actions.c and press_options.c
 *
 * Commands are evaluated as button actions are, and run_commands.c then carries them out.
 */
#pragma once

#include <math.h>

#include "bindings.h"

enum {
    WORD_BITS = 64,
    HALVES = 3, /* negative, whole, positive */
    STALE_WORDS = (MAX_ACTIONS + MAX_COMMANDS) / WORD_BITS + 1,
};

/* An input of a chord. Its half is as in struct chord_input. */
struct source {
    path_id path;
    path_id pair; /* that it is an axis of or shares its control with, else the input itself */
    path_id
        contact; /* a button without which it is at rest, as a touchpad's finger; or PATH_NONE */
    int half;
    uint8_t axis; /* 1 for the y of a pair, and else 0 */
    enum value_type type;
    unsigned flags;
};

struct binding_state {
    bool modifiers_held;
    bool in_mode;     /* for a trigger that gives an amount: the modes leave it to this binding */
    bool down;        /* the input itself */
    bool armed;       /* the press is this binding's: it began while the binding had the claim */
    bool on;          /* and it has reached the binding, which for a hold takes time */
    bool was_pressed; /* in the last step, by `on` or by a pulse */
    bool is_latched;  /* by the word "toggle" */
    const struct device_class *pressed_on; /* through a remap too */
    double notches;         /* that a wheel has turned, and that have not been pressed yet */
    nanoseconds next_notch; /* that a held button turns a virtual wheel by; 0 while it is up */

    /* These are only for a binding that has a timed button. */
    bool is_eligible;      /* it had the claim as the input last went down */
    bool is_muted;         /* a trigger whose press went elsewhere, until it is back at rest */
    bool needs_gap;        /* a pulse has begun during another, so it is off for one step */
    nanoseconds pulse_end; /* it is pressed until then, though the input is up */
};

/* One without any sources is a press in a macro, which sets its `on`. */
struct binding {
    struct source input; /* a copy of the last source */
    struct binding_state state;
    struct timed_button *button; /* NULL if it simply follows its input */
    enum part part;
    mode_id mode;          /* that its line is in */
    mode_id switched_mode; /* that it switches on; NO_MODE for any other binding */
    bool takes_held;       /* it gives an amount, so an input that was down before counts too */
    bool is_default;       /* its line is the game's */
    bool is_stock_key;     /* its line is the game's, and puts a key on a virtual pad */
    bool passes; /* it has no line: its action stands for its input, if nothing takes that */
    bool is_switched_off; /* it has the gyro, which is not to act through it */
    bool is_replaced;     /* by the user's line for a twin of its device: see twin_lines.c */
    uint32_t action;
    enum activator activator;
    bool toggles;
    double seconds; /* of the activator, before the player's timing */
    double window;  /* likewise, of an "&" chord; 0 for any other */

    uint8_t modifier_count; /* these come first among the sources */
    uint8_t source_count;
    struct source sources[MAX_CHORD];
};

struct group_state {
    const struct device_class *pressed_on; /* that last pressed it, through a remap too */
    bool down;                             /* after debouncing */
    nanoseconds steady_until;
    bool held; /* after toggling */
    nanoseconds held_since;

    /* For an axis action that works as a button. */
    bool is_pushed;
    bool is_armed;
    double sign;

    bool was_pushed[2][2]; /* by axis, whether a part pushed up and down it in the last step */
    size_t latest[2];      /* which of those two began last */
    double speed[2];       /* of a stick that drives a delta, since the last step */
};

/* The bindings of an action in one class, which share their options. */
struct group {
    const struct device_class *device_class; /* NULL for macros, and for an input that passes */
    const struct options *own_options;       /* outside any mode */
    struct options options;                  /* in the modes that are on */
    struct binding *bindings;
    size_t count;
    struct group_state state;
};

/* The push with which one axis of a stick makes a turn that it owes. Speeds are degrees a second.
 */
struct payout {
    double speed;
    nanoseconds end;
    double excess; /* by which the gyro and this push have been faster than a full stick */
    nanoseconds excess_since;
};

/* One of the game's actions, or a command. */
struct bound_action {
    path_id path; /* PATH_NONE for a command */
    enum value_type type;
    bool is_wheel; /* it stands for one, so its unit is a notch */
    bool on;
    bool moving;     /* it changes with each step */
    bool waking;     /* its set has just come on */
    nanoseconds due; /* when time alone will change it, or NEVER */
    union value value;
    struct group *groups;
    size_t group_count;
    const struct group *toggled_by; /* NULL while the option toggle does not hold it */
    struct payout payouts[2];
};

/* timed_button.h has a diagram. */
enum press_phase {
    PHASE_UP,
    PHASE_UNDECIDED,
    PHASE_HELD,
    PHASE_DECIDED,
    PHASE_AWAITING_SECOND,
};

struct button_state {
    bool is_down;
    bool is_gathering; /* it waits for the other members of an "&" chord */
    nanoseconds down_at;
    const struct device_class *pressed_on;

    enum press_phase phase;
    nanoseconds pressed_at; /* as down_at, but a second press leaves it */
    nanoseconds press_length;
};

/* An input or an "&" chord, for whose presses several bindings compete. */
struct timed_button {
    struct source source;          /* of an input */
    const struct options *options; /* those with the lowest threshold among its bindings' */
    bool is_member;                /* of some "&" chord */

    struct timed_button *members[MAX_CHORD]; /* of a chord */
    size_t member_count;

    bool switches_mode; /* or helps to, as a member */
    struct binding **bindings;
    size_t binding_count;
    size_t binding_capacity;
    struct button_state state;
};

struct command_state {
    bool was_on;

    /* Of a macro. */
    bool is_running;
    size_t step;
    nanoseconds step_end;
    const struct device_class *pressed_on;
};

struct bound_command {
    const struct command *command;
    struct bound_action *action;
    path_id path;             /* of a mode, under /mode */
    struct binding **presses; /* one for each press of a macro */
    struct command_state state;
};

/* An action that depends on a path, in a list of all that do. */
struct reader {
    uint32_t action;
    uint32_t next; /* counted from 1; 0 ends the list */
};

struct gyro_state {
    bool is_bound;                  /* by some binding that is not switched off */
    bool needs_aim;                 /* the setting is "aiming" */
    const struct bound_action *aim; /* NULL unless it is needed, and the game has it */
    bool is_aiming;
    double speed[2]; /* in degrees a second */
};

struct bindings {
    struct path_tree *tree;
    struct path_tree draft; /* takes the inputs' paths until bindings_attach(), and is then empty */
    const struct action_list *list;
    const struct player_settings *settings;
    struct bound_action *actions; /* one for each row of the table */
    size_t row_count;
    struct group *groups;
    struct binding *all;
    size_t count;
    struct options plain_options; /* of the groups that have no class */

    uint32_t *first_readers; /* by path, for the paths that existed at the start */
    size_t path_count;
    struct reader *readers;
    size_t reader_count;
    size_t reader_capacity;

    /*
     * Of the chords that end in one input and have their modifiers held, the longest claim it. For
     * each half of each input, this is how many modifiers those have.
     */
    uint8_t *claims;
    size_t claim_count;
    bool *taken; /* laid out as the claims: some binding uses that input, so it does not pass */
    enum stock_keys stock_keys;
    bool *modifier_paths; /* by path, like first_readers */

    /* A mode's rank is 0 while it is off, and else higher than that of any that came on earlier. */
    uint64_t mode_ranks[MAX_MODES + 1];
    uint64_t last_rank;
    uint64_t *mode_claims; /* by path, the highest rank of a mode that binds it */
    const struct mode_option *mode_options;
    size_t mode_option_count;

    struct timed_button *buttons; /* first the inputs, and then the chords from the longest down */
    size_t button_count;
    size_t input_button_count;

    struct bound_command *commands; /* all modes, and those of the others that are bound */
    size_t command_count;
    const char *wanted_profile;
    bool is_gyro_stopped; /* by gyro/off, or for want of gyro/on */
    struct gyro_state gyro;

    /* The step that is under way, and what it leaves for the next. */
    struct step_time time;
    uint64_t stale[STALE_WORDS];         /* the actions to work out */
    const struct device_class *reporter; /* of the device that reported last; or NULL */
    bool is_reporter_kept;
    nanoseconds due;
    bool all_stale;
    bool holding_off;
    bool needs_ticks;
    bool pulsing;
};

static inline void mark_stale(struct bindings *bindings, size_t action)
{
    bindings->stale[action / WORD_BITS] |= (uint64_t)1 << action % WORD_BITS;
}

/* Asks for a step at that time, unless an earlier one is due. */
static inline void plan_step(nanoseconds *due, nanoseconds time)
{
    *due = nanoseconds_min(*due, time);
}

/* Returns NULL if the action has no binding in that class. */
static inline struct group *find_group(const struct bound_action *action,
                                       const struct device_class *device_class)
{
    for (size_t i = 0; i < action->group_count; i++) {
        if (action->groups[i].device_class == device_class)
            return &action->groups[i];
    }
    return NULL;
}

static inline bool sources_are_same(const struct source *a, const struct source *b)
{
    return a->path == b->path && a->half == b->half;
}

/* Moves an input's one number to the part's axis and direction. A whole position stays. */
static inline void place_on_part(enum part part, double position[2])
{
    if (part == PART_WHOLE)
        return;
    const struct part_info *info = &part_infos[part];
    double push = position[0];
    if (info->direction)
        push = info->direction * fmax(push, 0);
    position[info->axis] = push;
    position[1 - info->axis] = 0;
}

/* True if a press that begins now may reach the binding, as far as its action is concerned. */
static inline bool accepts_press(const struct bindings *bindings, const struct binding *binding)
{
    const struct bound_action *action = &bindings->actions[binding->action];
    return binding->takes_held || (action->on && !action->waking && !bindings->holding_off);
}
