/* The script and the default bindings of an emulation, by the starting point that it has. */
#pragma once

#include "game_list.h"
#include "session_files.h"

/* The texts borrow from the result, which is for the caller to free, and may be NULL. */
char *starting_point_texts(enum starting_point start, struct game_texts *out_texts);
