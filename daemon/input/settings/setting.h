/*
 * A setting is one row that says what a key takes. The service's own settings, those that a script
 * declares, and the options of bindings are all such rows. Reading, checking, listing and the
 * manual's tables follow from them.
 */
#pragma once

#include "layers.h"
#include "name_limits.h"

enum setting_type {
    SETTING_BOOLEAN,
    SETTING_NUMBER,
    SETTING_INTEGER,
    SETTING_CHOICE,
    SETTING_COLOR,
    SETTING_TEXT,
    SETTING_GRASP, /* the name of a grasp or of a skeleton; scripts cannot declare one */
};

/* Indexed by type, and ended by NULL. */
extern const char *const setting_type_names[];

enum setting_flag {
    SETTING_RESTARTS = 1 << 0,      /* a change starts the player's script afresh */
    SETTING_IS_PERMISSION = 1 << 1, /* a sandboxed game cannot change it */
    SETTING_IS_USERS = 1 << 2,      /* a game's defaults cannot set it */
    SETTING_IS_FOR_XR = 1 << 3,     /* a game without XR may have a key of its own by this name */
    SETTING_IS_SHARED = 1 << 4, /* a script may declare its own by this name, for the same lines */
};

/* The part of a number's range that a slider offers. */
struct slider {
    double lowest;
    double highest;
    double step;
};

struct setting {
    const char *name;
    enum setting_type type;
    unsigned flags;
    const char *initial; /* as a user would write it; NULL if it has no default */
    const char *follows; /* an earlier row, whose value it has until it is set; or NULL */
    double lowest;
    double highest;
    const char *const *choices; /* ended by NULL */
    const char *stock_choices;  /* or else the stock folder whose files are the choices */

    const char *group; /* the heading that it stands under */
    const char *label;
    const char *help; /* whole sentences; may be NULL */
    const char *unit; /* may be NULL; "%" shows a fraction as a percentage */
    struct slider slider;
};

struct setting_value {
    double number;           /* yes and no are 1 and 0 */
    bool is_set;             /* false if it has neither a line nor a default */
    bool is_players;         /* it is from a line of the player's, and not of the game's */
    char text[MAX_NAME + 1]; /* a choice as it is declared, a colour in lower case, or a text */

    /* These point into the layers, and are NULL if there is no such line. */
    const struct ini_file *file;
    const struct ini_line *line;      /* that gives the value */
    const struct ini_line *last_line; /* that has the key, even if its value is no good */
};

static inline bool setting_is_numeric(const struct setting *setting)
{
    return setting->type == SETTING_NUMBER || setting->type == SETTING_INTEGER;
}

/* Returns NULL past the last choice. */
const char *setting_choice_at(const struct setting *setting, size_t index);

/* Sets the first three members of the value. A text that the setting does not take changes none. */
bool setting_parse(const struct setting *setting, const char *text, struct setting_value *value,
                   struct failure *failure);

struct setting_value setting_default(const struct setting *setting);
bool setting_values_equal(const struct setting_value *a, const struct setting_value *b);

/* Returns the index of the row with that name, or else `count`. */
size_t setting_find(const struct setting *rows, size_t count, const char *name);

/* Works out what the layers' [settings] say for each row. Bad lines go to the problems. */
void settings_read(const struct setting *rows, size_t count, const struct layers *layers,
                   struct setting_value *out_values, struct problems *problems);
