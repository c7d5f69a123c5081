/* The options debounce, toggle and turbo, which work on all presses of an action in one class. */
#pragma once

#include "program.h"

/* Takes whether any of the group's bindings presses the action. */
void press_options_follow(struct bound_action *action, struct group *group, bool down,
                          nanoseconds now);

/*
 * Returns whether the group presses its action now. Any group may switch a toggle off, so follow
 * all of them before reading one.
 */
bool press_options_read(struct bound_action *action, struct group *group, nanoseconds now);
