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

/* "Cross", "Ctrl+S" or "W/A/S/D"; or with `icons`, the names of their icons, joined by ";". */
void prompt_for_action(const struct player *player, const struct action *action, bool icons,
                       struct phrase *phrase);

/* The same for physical inputs. */
void prompt_for_chord(const struct player *player, const struct chord *chord, bool icons,
                      struct phrase *phrase);
