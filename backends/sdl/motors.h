/*
 * The rumble motors of a pad that SDL drives through hidraw. SDL's drivers queue what they send, so
 * nothing here waits.
 */
#pragma once

#include "hidraw_pad.h"

/* Sets the two motors in the grips, or the two in the triggers. Levels run from 0 to 1. */
void motors_set(struct hidraw_pad *pad, bool of_triggers, const union value *levels);

/*
 * Call after a colour has been sent. SDL 3.4 puts that in the place of levels that are still in its
 * queue, and a stop that is lost would leave the motors running. So recent levels are sent again.
 */
void motors_follow_light_bar(struct hidraw_pad *pad);

/* Sends the levels again, since SDL and the brakes both stop motors that are not renewed. */
void motors_renew(struct hidraw_pad *pad);

/* True while SDL must be updated regularly, whether or not the pad sends anything. */
bool motors_need_updates(const struct hidraw_pad *pad);

void motors_finish(struct hidraw_pad *pad);
