/* Finds a session's channels by name, counts the controls that use each, and keeps their paths. */
#pragma once

#include "control.h"

/* Returns the first channel that an action operates, or NULL. The others are chained to it. */
struct channel *channel_first_for_action(const struct controls *controls, const char *name);

/* Adds a user to the channel of this name, which is created if need be; and takes one away. */
struct channel *channel_use(struct controls *controls, const char *name,
                            const struct response *response, nanoseconds now);
void channel_leave(struct controls *controls, struct channel *channel);

/* Lists the channel for the next controls_advance(). Call it after whatever may have moved it. */
void channel_note(struct controls *controls, struct channel *channel);

/* Writes the channel's value to its path. */
void channel_write(struct controls *controls, const struct channel *channel);

/* Tells the keeper of the channel, if there is news for it. */
void channel_tell_keeper(struct controls *controls, struct channel *channel);

/* Drops the paths of removed controls once there are many. That changes the id of every path. */
void channel_table_tidy(struct controls *controls);
void channel_table_finish(struct controls *controls, struct free_batch *batch);
