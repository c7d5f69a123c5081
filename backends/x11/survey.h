/*
 * A survey is a series of questions to the X server, which finds the focused window, its process,
 * and whether the keyboard is grabbed. It never waits: each reply leads to the next question.
 */
#pragma once

#include "focus.h"

/* Starts a survey, or has the one under way start over. It ends by calling `conclude`. */
void survey_start(struct x11_focus *focus);

/* True if the server tells us when the focus enters or leaves that top-level window. */
bool survey_is_watching(const struct x11_focus *focus, xcb_window_t window);

/* Asks for no more events of the windows that surveys have watched. */
void survey_unwatch_windows(struct x11_focus *focus);
