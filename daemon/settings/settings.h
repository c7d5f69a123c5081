/* An INI file as a list of lines, read the way people type it. */
#pragma once

#include <stddef.h>

#include "problems.h"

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

struct section {
    char *name;
    int line;
};

/* It never changes once it is parsed, and lives for as long as somebody holds a reference. */
struct settings {
    _Atomic unsigned references;
    char *file;
    char *text;
    struct setting *lines; /* those that can be read */
    size_t count;
    size_t capacity;
    struct section *sections;
    size_t section_count;
    size_t section_capacity;
    bool free_values; /* set before it is read: a value may start with "#", and hold a ";" */
    bool read;
    bool unreadable;          /* these are the lines that it had when it could last be read */
    struct problems problems; /* the other lines */
};

struct settings *settings_parse(const char *file, const char *text);

/* The same in two steps, so that a job can take the slow one. A second read does nothing. */
struct settings *settings_create(const char *file, const char *text);
void settings_read(struct settings *settings);

/* Returns a compiled-in file, or NULL. It is parsed once, and lasts without a reference. */
struct settings *settings_stock(const char *folder, const char *name);

struct settings *settings_ref(struct settings *settings);
void settings_unref(struct settings *settings); /* accepts NULL */

/* Returns the last line with that key, or NULL. */
const struct setting *settings_find(const struct settings *settings, const char *section,
                                    const char *key);

/* The failures of these two may be NULL. */
bool setting_to_bool(const char *text, bool *out_bool, struct failure *failure);
bool setting_to_number(const char *text, double *out_number, struct failure *failure);

/* Reads two or three positions of an axis. */
bool setting_to_range(const char *text, double out_positions[3], size_t *out_count,
                      struct failure *failure);

/* For changing a line that has been read. Without a comment, that is at the line's length. */
struct line_marks {
    size_t value_end; /* after any closing quote */
    size_t comment;
};

struct line_marks setting_mark_line(const char *line, size_t length);

/* Drops the spaces at both ends, in place. */
char *setting_trim(char *text);
void setting_lower(char *text);
