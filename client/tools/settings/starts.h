/* The starting points of a listed game, in words and as a sheet to choose from. */
#pragma once

#include "data.h"

#define DESKTOP_GAME "desktop"

const char *start_title(const char *start);

/* The callback gets a name, such as "pad". `current` and `footnote` may be NULL. */
void choose_start(const char *game_name, const char *current, const char *footnote,
                  struct callback on_start);
