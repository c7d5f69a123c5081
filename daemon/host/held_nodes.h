/* Finds out whether a game has opened a real pad itself, by what /proc and /sys show. */
#pragma once

#include "service_state.h"

/*
 * Says how the process holds the device that has this node, through any of that device's nodes. For
 * a Windows program, it is Wine's driver process that counts.
 */
enum node_hold held_node_find(pid_t pid, bool is_windows, const char *node);
