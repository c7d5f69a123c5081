/*
 * Reads the text of an INI file into a list of lines. Every program of ours uses it. It forgives
 * what people commonly type, such as odd spaces, quotes and capitals, and reports the other
 * mistakes with their line numbers.
 */
#pragma once

#include <stddef.h>

#include "ini_values.h"
#include "problems.h"

enum {
    MAX_INI_LINE = 4096, /* bytes */
};

/*
 * Sections and keys are in lower case, and a section's words have one space between them. A value
 * is as it was written, without the quotes around it.
 */
struct ini_line {
    const char *section;
    char *key;
    char *value;
    int line;
    int section_line;
    int earlier_line; /* the first that has this section and key too; 0 if this is the first */
};

struct ini_section {
    char *name;
    int line;
    bool has_unread_line;
};

/* It never changes once it is parsed, and lives for as long as somebody holds a reference. */
struct ini_file {
    _Atomic unsigned references;
    char *file;
    char *text;
    struct ini_line *lines; /* those that can be read */
    size_t count;
    size_t capacity;
    struct ini_section *sections;
    size_t section_count;
    size_t section_capacity;
    bool free_values; /* set before it is read: a value may start with "#", and hold a ";" */
    bool read;
    bool unreadable;          /* the file cannot be read now, so these are its earlier lines */
    struct problems problems; /* about the lines that cannot be read */
};

/* `file` is the name for messages. The caller gets the one reference. It never fails. */
struct ini_file *ini_parse(const char *file, const char *text);

/* The same in two steps, so that a job can take the slow one. A second read does nothing. */
struct ini_file *ini_create(const char *file, const char *text);
void ini_read(struct ini_file *ini);

struct ini_file *ini_ref(struct ini_file *ini);
void ini_unref(struct ini_file *ini); /* accepts NULL */

/* Returns the last line with that key, or NULL. */
const struct ini_line *ini_find(const struct ini_file *ini, const char *section, const char *key);

/* Fails for a line whose key an earlier line of its section has too. It does not quote the line. */
bool ini_check_unique(const struct ini_line *line, struct failure *failure);

/* Returns what follows the word in a section's name, as "jump" in [command jump]; else NULL. */
const char *ini_section_name(const char *section, const char *word);

/* Offsets into a line, for editing it in place. */
struct line_marks {
    size_t value_end; /* after any closing quote */
    size_t comment;   /* the line's length if it has none */
};

struct line_marks ini_mark_line(const char *line, size_t length);

struct line_span {
    size_t start;
    size_t end;
};

/*
 * Takes the last part of a line's parsed value, and finds it in the line as it was written, where
 * its spaces may be of other kinds.
 */
struct line_span ini_locate(const char *line, size_t length, const char *end_of_value);
