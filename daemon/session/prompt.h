/* What a game shows for an action: the inputs that work it on the device in the player's hands. */
#pragma once

#include "player.h"

/* A text that is cut short rather than grown, so that making one allocates nothing. */
struct phrase {
    char text[4096];
    size_t length;
};

/* Appends the word, after the separator unless it is the first. */
void phrase_add(struct phrase *phrase, const char *separator, const char *word);

enum prompt_form {
    PROMPT_WORDS,   /* "Ctrl+S" */
    PROMPT_ICONS,   /* "key;key" */
    PROMPT_PICTURE, /* "key:Ctrl;and;key:S" */
};

struct prompt_request {
    const struct action *action;
    enum part part;
    enum prompt_form form;
};

/* "Cross", "Hold X", "Ctrl+S" or "W/A/S/D". */
void prompt_for_action(const struct player *player, const struct prompt_request *request,
                       struct phrase *phrase);

/* The same for one chord of the action's line in a class's section. Slots are counted from 1. */
void prompt_for_slot(const struct player *player, const struct prompt_request *request,
                     const struct device_class *device_class, size_t slot, struct phrase *phrase);

/* The same for physical inputs. */
void prompt_for_chord(const struct player *player, const struct chord *chord, enum prompt_form form,
                      struct phrase *phrase);

/* The same for one of them. The text lasts until the next call. */
const char *prompt_for_input(const struct player *player, const struct chord_input *input,
                             enum prompt_form form);
