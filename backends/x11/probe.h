/* Finds out whether an X server is awake. Connecting through xcb would wait for ever if not. */
#pragma once

/* Returns the number of a display on this machine, such as ":1.0", or -1. */
int probe_parse_display(const char *name);

/* Returns a socket that becomes readable once the server is there to answer; -1 without one. */
int probe_open(int display);
