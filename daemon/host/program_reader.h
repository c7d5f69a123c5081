/* Finds out from /proc which program a window's process runs, and what has started it. */
#pragma once

#include <sys/types.h>

#include "window_program.h"

/* Of a process that is gone or is another user's, little or nothing becomes known. */
void program_read(pid_t pid, struct window_program *out_program);

/* Forgets what has started the program, if that has turned out to be a terminal since. */
void program_recheck(pid_t pid, struct window_program *program);

/* True if the process is Wine's. */
bool program_is_windows(pid_t pid);

/* Returns a variable that the process has started with, or "", for the caller to free. */
char *program_read_variable(pid_t pid, const char *name);
