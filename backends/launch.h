/* Starts one of the programs that lie beside the daemon. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* The numbers under which the child finds the two descriptors that it is given. */
enum {
    CHILD_FIRST_FD = 3,
    CHILD_SECOND_FD = 4,
};

/* The caller keeps its own descriptors. Returns 0 with errno set on failure. */
pid_t launch_child(const char *name, const int fds[2], bool may_print);
