/*
 * Decides whether a press is a tap, a hold, a double or a plain one, and gives it to the bindings
 * that ask for that. It waits only for those kinds that some binding with the claim asks for.
 *
 *             press                 a hold's time
 *     UP -------------> UNDECIDED -----------------> HELD -----------+
 *      ^                 |  |  |   too long for the                  | release
 *      |    release: a   |  |  |   rest: a plain press               v
 *      +-- tap, or else -+  |  +------------------> DECIDED -------> UP
 *      |   a plain press    | release, while a         ^
 *      |                    v double is possible       | a second press: a double
 *      +--- too late -- AWAITING_SECOND ---------------+
 *
 * A tap, a release, and a plain press that is over before it is known, each give a short pulse.
 */
#pragma once

#include "program.h"

/* Returns the seconds after the player's setting `timing`. */
nanoseconds timed_button_scale(const struct bindings *bindings, double seconds);

/* Notes which of its bindings have the claim now. Returns true if any has. */
bool timed_button_note_claims(struct bindings *bindings, struct timed_button *button);

/* The press goes to the bindings that were last noted, and counts from the button's `down_at`. */
void timed_button_press(struct bindings *bindings, struct timed_button *button);

/* It does nothing unless the button has been pressed. */
void timed_button_release(struct bindings *bindings, struct timed_button *button);

/* Does what time has decided, and plans the next step for that. Call it after the other two. */
void timed_button_advance(struct bindings *bindings, struct timed_button *button);

/* What the press holds stays on until the release, but nothing more comes of it. */
void timed_button_cancel(struct bindings *bindings, struct timed_button *button);

/*
 * Call this when a binding gets a press. Its modifiers, and the button that holds its mode, were
 * held for that, and so are no tap or hold.
 */
void timed_button_cancel_modifiers(struct bindings *bindings, const struct binding *binding);
