/*
 * Finds the paths that a script's text spells out, such as "/action/jump". A slip in one can then
 * be told when the file is saved, even if its line seldom runs.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    MAX_MENTIONS = 256, /* different paths; further ones are left out */
};

struct path_mention {
    char *path;
    int line;       /* the first that has it */
    bool is_tested; /* the script asks has_action() about it, so it expects that it may be absent */
};

struct path_mentions {
    struct path_mention list[MAX_MENTIONS];
    size_t count;
};

/* It leaves out comments, and strings that look like only a piece of a path. It never fails. */
void path_mentions_init(struct path_mentions *mentions, const char *text);
void path_mentions_finish(struct path_mentions *mentions);
