/* The descriptors and the messages with which interactd-openxr tells the daemon how it is doing. */
#pragma once

#include "launch.h"

enum {
    CHILD_CLIENT_FD = CHILD_FIRST_FD, /* its connection to the daemon */
    CHILD_NEWS_FD = CHILD_SECOND_FD, /* for the bytes below; it ends when the backend closes this */
};

enum child_news {
    NEWS_ALIVE = '.',
    NEWS_SUPPLYING = '+', /* it is alive, and has devices */
    NEWS_FAILED = '!',    /* the reason follows, up to the end */
    NEWS_UNFIT = '?',     /* as above, and trying again soon would not help */
};

enum {
    NEWS_MILLISECONDS = 100, /* between two signs of life */
};
