/* An INI file as a list of lines, read the way people type it. */
#pragma once

#include <stddef.h>

#include "failure.h"

enum {
    MAX_INI_LINE = 4096, /* bytes */
};

/* Sections and keys are in lower case; values are as written. */
struct setting {
    const char *section;
    char *key;
    char *value;
    int line;
    int section_line;
};

struct settings {
    char *file;
    struct setting *lines;
    size_t count;
    size_t capacity;
    char **sections;
    size_t section_count;
    size_t section_capacity;
};

/* Files that apply one over another, the last on top. */
struct layers {
    const struct settings *const *files;
    size_t count;
};

/* Bad lines, each as "FILE:LINE: cause". All zeros is an empty list. */
struct problems {
    char **messages;
    size_t count;
    size_t capacity;
};

/* Keeps the lines that can be read, and adds the others to the problems. */
struct settings *settings_parse(const char *file, const char *text, struct problems *problems);
void settings_destroy(struct settings *settings);

/* Returns the last line with that key, or NULL. */
const struct setting *settings_find(const struct settings *settings, const char *section,
                                    const char *key);

/* The failures of these two may be NULL. */
bool setting_to_bool(const char *text, bool *out_bool, struct failure *failure);
bool setting_to_number(const char *text, double *out_number, struct failure *failure);

/* Drops the spaces at both ends, in place. */
char *setting_trim(char *text);
void setting_lower(char *text);

/* Problems past the first few are dropped; callers can ask, and spare the work of describing one.
 */
bool problems_full(const struct problems *problems);
void problems_add(struct problems *problems, const char *file, int line, const char *cause);

/* Finishes the list. If it held any problems, fails with them all, one to a line. */
bool problems_check(struct problems *problems, struct failure *failure);
void problems_finish(struct problems *problems);
