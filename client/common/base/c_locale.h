/*
 * Puts the calling thread, and no other, into the "C" locale for a while. This is for calls that
 * follow the locale, such as sscanf() and those into Lua.
 */
#pragma once

/* What a thread had before. Each system has its own use for the members. */
struct saved_locale {
    void *locale;
    int mode;
};

/* The pairs may nest. */
struct saved_locale c_locale_enter(void);
void c_locale_leave(struct saved_locale previous);
