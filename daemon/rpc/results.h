/* Writes the parts that the results of several methods have in common. */
#pragma once

#include "history.h"
#include "session.h"
#include "writer.h"

/* Writes a text in which the paths below that folder are relative to it. NULL hides nothing. */
void write_text_hiding(struct writer *writer, const char *key, const char *text,
                       const char *folder);

/* The rest write members of a map. A hidden folder is as write_text_hiding() takes it. */

void write_actions(struct writer *result, const struct action_list *list);
void write_player_list(struct writer *result, player_set players);

void write_problems(struct writer *result, const struct problems *problems,
                    const char *hidden_folder);
void write_warnings(struct writer *result, const struct problems *problems,
                    const char *hidden_folder);

/* The lines that a change of the user's files has removed and added. */
void write_change(struct writer *result, const struct change *change, const char *hidden_folder);
