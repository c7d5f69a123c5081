/* An OpenXR session that draws nothing, and so takes no focus from a game. */
#pragma once

#define XR_USE_TIMESPEC
#include <time.h>

#include <interact_openxr.h>
#include <openxr/openxr_platform.h>

/* Set the client and leave the rest zero. */
struct headless {
    interact_client *client;
    XrInstance instance;
    XrSession session;
    XrSpace base;
    PFN_xrConvertTimespecTimeToTimeKHR convert_time;
    interact_openxr *forwarder;
    bool focused;
    bool unfit;        /* the runtime lacks what this needs */
    char problem[256]; /* why a function has returned false */
};

/* It is to be closed even after a failure. */
bool headless_open(struct headless *headless);
void headless_close(struct headless *headless);

/* Follows the session's state, and forwards its input while it has focus. */
bool headless_tick(struct headless *headless);
