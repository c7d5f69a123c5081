/*
 * Finds out whether a program reads a pad by itself, as a game does, and notices when that may have
 * changed. The desktop's session leaves the pads to such a program.
 */
#pragma once

#include "loop.h"

struct pad_readers;

struct pad_readers *pad_readers_create(struct host *host);
void pad_readers_destroy(struct pad_readers *readers);

/* See reads_pads in struct service_host. */
bool pad_readers_include(struct pad_readers *readers, pid_t pid);
