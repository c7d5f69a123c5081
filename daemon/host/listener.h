/*
 * Creates the sockets that clients connect to, and accepts their connections. There is the main
 * socket, and a second one for sandboxed games.
 */
#pragma once

#include "loop.h"

struct listener;

/* Takes the usual path for NULL. Returns NULL, having logged why, if another daemon has it. */
struct listener *listener_create(struct host *host, const char *path);
void listener_destroy(struct listener *listener);
