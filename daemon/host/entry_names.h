/* Looks up what people call a program, in the desktop entries of the XDG data folders. */
#pragma once

/* The id is without ".desktop". Returns the name for the caller to free, or NULL. */
char *entry_name_find(const char *id);
