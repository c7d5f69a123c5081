/* Keeps the log in a file, for a service that has no journal. */
#pragma once

/*
 * Makes $XDG_STATE_HOME/interact/interactd.log the standard error, which the daemon's children then
 * share. If that file cannot be opened, the log says so and stays where it is.
 */
void log_file_start(void);
