/* Finds what is wrong with a player's own scripts, for the tools that show or check them. */
#pragma once

#include "binding_view.h"

/* Adds the errors with which they stopped in the latest run of the scope's game. For the loop. */
void own_scripts_add_poll_errors(const struct service *service, const struct binding_scope *scope,
                                 struct problems *problems);

/* The other two start scripts for a loaded view, which is slow, and so for a job. */

/* Adds what is wrong when the scripts of the view's profile start in its game. */
void own_scripts_try(const struct binding_view *view, nanoseconds (*cpu_time)(void),
                     struct problems *problems);

/* The same for any file. It also warns of actions that no game has. */
void own_script_check(const struct binding_view *view, struct ini_file *file,
                      enum own_script_kind kind, nanoseconds (*cpu_time)(void),
                      struct problems *problems);
