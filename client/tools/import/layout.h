/*
 * A layout is what a translator has made of another program's file: bindings, modes, macros and
 * options in Interact's terms. Its names come from our own tables, and only the comments from the
 * file.
 */
#pragma once

#include "notes.h"
#include "text_stream.h"

enum {
    BASE_MODE = 0, /* what holds while no mode is on */
    NO_MODE = -1,
    MAX_LAYOUT_MODES = 17,
    MAX_LAYOUT_MACROS = 56, /* the rest of a player's 64 are for silencing inputs */
    MAX_LAYOUT_BINDINGS = 2048,
    MAX_LAYOUT_SWITCHES = 128,
    MAX_TOGETHER = 12,
    WORD_SIZE = 48,
};

#define BRIEF_PRESS 0.05 /* seconds */

enum press_kind {
    PRESS_PLAIN,
    PRESS_TAP,
    PRESS_HOLD,
    PRESS_DOUBLE,
    PRESS_RELEASE,
};

/* What the player does, and in which mode. */
struct press {
    int mode;
    char input[WORD_SIZE];    /* as in a binding, such as "-thumbstick_left/y" */
    char modifier[WORD_SIZE]; /* what has to be held; may be "" */
    enum press_kind kind;
    double seconds; /* 0 for the kind's default */
    bool toggles;
    double threshold; /* for an axis; 0 for a button */
};

struct layout_binding {
    struct press press;
    char action[WORD_SIZE]; /* perhaps with a part */
    char label[WORD_SIZE];
};

struct layout_mode {
    char name[WORD_SIZE];
    char title[WORD_SIZE]; /* what the original calls it */
    int parent;            /* the mode that shows through it; NO_MODE for a set, which hides all */
    const char *const *hidden; /* inputs of the parent that it hides, ended by NULL; or NULL */
    double mouse_factor;       /* by which it slows the pointer; 0 if it does not */
};

enum switch_kind {
    SWITCH_HOLD,   /* the target is on for as long as the press */
    SWITCH_ADD,    /* it comes on, over the press's mode */
    SWITCH_REMOVE, /* it goes off */
    SWITCH_CHANGE, /* it takes the place of the press's set */
};

struct layout_switch {
    struct press press;
    enum switch_kind kind;
    int target;
};

struct layout_macro {
    char *steps;
    double turbo;
};

/* An option of an action, or with no action a setting. */
struct layout_option {
    int mode;
    char action[WORD_SIZE];
    const char *name;
    char value[WORD_SIZE];
};

/* Actions that go down together. */
struct chord_of_keys {
    char actions[MAX_TOGETHER][WORD_SIZE];
    size_t count;
};

struct layout {
    struct notes *notes;
    char joystick[WORD_SIZE]; /* the GUID of a raw joystick; "" for a pad */
    struct layout_mode modes[MAX_LAYOUT_MODES];
    int mode_count;
    struct layout_binding bindings[MAX_LAYOUT_BINDINGS];
    size_t binding_count;
    struct layout_switch switches[MAX_LAYOUT_SWITCHES];
    size_t switch_count;
    struct layout_macro macros[MAX_LAYOUT_MACROS];
    size_t macro_count;
    struct layout_option options[MAX_LAYOUT_BINDINGS];
    size_t option_count;
};

struct layout *layout_create(struct notes *notes);
void layout_destroy(struct layout *layout);

/* Copies as much of a text as fits, without its control characters. */
void word_copy(char out_word[WORD_SIZE], const char *text);

/* Returns NO_MODE if there are too many. */
int layout_add_mode(struct layout *layout, const char *title, int parent);

/* Returns the set that a mode lies over, or the mode itself if it is a set. */
int layout_set_of(const struct layout *layout, int mode);

/* These return false past a limit. The label is the original's word for what the binding does. */
bool layout_bind(struct layout *layout, const struct press *press, const char *action,
                 const char *label);
bool layout_bind_macro(struct layout *layout, const struct press *press, const char *steps,
                       double turbo, const char *label);
bool layout_switch(struct layout *layout, const struct press *press, enum switch_kind kind,
                   int target);

/* Binds a press to nothing, which keeps it from the input's other bindings. */
bool layout_silence(struct layout *layout, const struct press *press);

/* Presses the keys that many times a second, for as long as the press lasts. */
bool layout_bind_turbo(struct layout *layout, const struct press *press,
                       const struct chord_of_keys *keys, double rate, const char *label);

/* An action has one value of an option in each mode. The first holds, and another gets a note. */
void layout_option(struct layout *layout, int mode, const char *action, const char *name,
                   double value);
void layout_flag(struct layout *layout, int mode, const char *action, const char *name, bool value);
void layout_setting(struct layout *layout, const char *name, const char *value);
void layout_number_setting(struct layout *layout, const char *name, double value);

/* Returns NULL if the mode itself has no such option. */
const struct layout_option *layout_find_option(const struct layout *layout, int mode,
                                               const char *action, const char *name);

bool chord_of_keys_add(struct chord_of_keys *keys, const char *action);
bool chord_of_keys_has(const struct chord_of_keys *keys, const char *action);

/* Writes one step of a macro, such as "keyboard/leftctrl + keyboard/c 0.05", or a wait. */
void chord_of_keys_write(const struct chord_of_keys *keys, double seconds,
                         struct text_stream *stream);

/* Leaves out a binding for which one of the functions above has returned false. */
void layout_refuse(struct layout *layout, struct node *binding);
