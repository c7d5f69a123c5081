/* The messages between the daemon and its child interactd-watchdog. */
#pragma once

#include <stdint.h>

#include "backend.h"
#include "launch.h"

enum {
    WATCHDOG_LOOP_FD = CHILD_FIRST_FD, /* the daemon's epoll, readable while work waits for it */
    WATCHDOG_SOCKET_FD = CHILD_SECOND_FD,

    /* How long the daemon may take to answer, before the child releases what it guards. */
    WATCHDOG_PATIENCE_MILLISECONDS = 1000,
};

enum watchdog_news {
    /* From the child. */
    WATCHDOG_QUESTION, /* which gets WATCHDOG_WORKED or WATCHDOG_IDLE */
    WATCHDOG_RELEASED, /* the answer was late, so every key is up and every grab has ended */

    /* From the daemon. */
    WATCHDOG_WORKED,    /* the loop has done something else since the last question */
    WATCHDOG_IDLE,      /* the number is 1 if a virtual device is not at rest, and else 0 */
    WATCHDOG_WOKE,      /* unasked, at the first work after WATCHDOG_IDLE */
    WATCHDOG_SUPERVISE, /* systemd has a watchdog, whose microseconds are the number */
    WATCHDOG_GUARD,     /* comes with a descriptor, which goes by the number */
    WATCHDOG_FORGET,    /* the descriptor that goes by the number */
};

struct watchdog_message {
    enum watchdog_news news;
    enum guard_kind kind; /* of WATCHDOG_GUARD */
    uint64_t number;
};
