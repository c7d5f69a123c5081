/* The line at the foot of the window, which says how the last thing went. */
#pragma once

void status_say(const char *text);
void status_complain(const char *text);

/* Adds it to the view. */
void status_show(void);
