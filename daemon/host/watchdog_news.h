/* The messages between the daemon and its child interactd-watchdog. Each is one byte. */
#pragma once

#include "launch.h"

enum {
    WATCHDOG_LOOP_FD = CHILD_FIRST_FD, /* the daemon's epoll, readable while work waits for it */
    WATCHDOG_SOCKET_FD = CHILD_SECOND_FD,
};

enum watchdog_news {
    WATCHDOG_QUESTION, /* the child's only message, which gets one of the next two */
    WATCHDOG_WORKED,   /* the loop has done something else since the last question */
    WATCHDOG_IDLE,
    WATCHDOG_WOKE, /* unasked, at the first work after WATCHDOG_IDLE */
};
