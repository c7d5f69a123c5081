/*
 * Finds the user's desktop when no client brings news of it. The service may start before the
 * desktop and outlive it, and must then still see a listed game start. The desktop's own programs
 * have its variables, whichever way it was started, so those are read.
 */
#pragma once

#include "loop.h"

struct display_search;

struct display_search *display_search_create(struct host *host);
void display_search_destroy(struct display_search *search);

/*
 * Says how things stand. While the desktop is lost, it searches for a minute, and again whenever a
 * socket appears where a desktop puts its own. In between, nothing wakes the daemon.
 */
void display_search_follow(struct display_search *search, bool is_lost, bool has_x_server);
