/* Starts interactd-openxr, which lies beside the daemon. */
#pragma once

#include <sys/types.h>

/* Takes over the child's ends of its two sockets. Returns 0 with errno set on failure. */
pid_t launch_child(int client_fd, int news_fd);
