/* The handlers that list games: those of games.ini, those that have run, and open windows. */
#pragma once

#include "call.h"

bool list_games(struct call *call);
bool list_apps(struct call *call);
bool list_windows(struct call *call);
