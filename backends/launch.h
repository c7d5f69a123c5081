/*
 * Starts the daemon's child programs, such as interactd-effects. They are installed in the daemon's
 * own folder, and this is the one place that looks for them.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* The numbers under which the child finds the two descriptors that it is given. */
enum {
    CHILD_FIRST_FD = 3,
    CHILD_SECOND_FD = 4,
};

struct launch_options {
    const char *program; /* the name of its file */
    int fds[2];          /* the caller's own stay open */
    bool may_print;

    /* Entries such as "DISPLAY=:0", which replace those of the daemon's environment. */
    char *const *variables;
    size_t variable_count;
};

/* Returns 0 with errno set on failure. */
pid_t launch_child(const struct launch_options *options);

/*
 * Gives the child `fd` as its first descriptor, and one end of a new packet socket as its second.
 * Returns the other end, or -1 with errno set.
 */
int launch_with_socket(const char *program, int fd, bool may_print, pid_t *out_child);
