/*
 * The rule that says which kinds of input a session may use. It goes by where the desktop finds the
 * client, and by whether the client has given the focus up. It changes nothing.
 */
#pragma once

#include "session.h"

/*
 * Returns the kinds of input that the facts give a session, unless the user is away. With
 * `keeps_pads`, the user lets it have pads in the background too.
 */
unsigned focus_grant(const struct focus_facts *facts, bool is_sandboxed, bool keeps_pads);

/* True if the desktop and the client agree that it has the focus. */
bool focus_is_held(const struct focus_facts *facts);

/*
 * True if the session hears the keyboard and mouse of its own window, whatever backends there are.
 */
bool focus_needs_window_devices(const struct session *session);

/* True for a sandboxed game whose window cannot be found, which gets none of the service's pads. */
bool focus_needs_forwarded_pads(const struct session *session);
