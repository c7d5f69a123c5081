/*
 * A bridge's INI file. It may hold a password, and a slip can put that on any line, so no message
 * about the file quotes from it.
 */
#pragma once

#include "ini_file.h"

enum bridge_key_type {
    KEY_TYPE_TEXT,   /* a const char *, not empty, that lasts as long as the file */
    KEY_TYPE_HOST,   /* the same, and a host's name or address */
    KEY_TYPE_BOOL,   /* a bool */
    KEY_TYPE_WHOLE,  /* an int */
    KEY_TYPE_NUMBER, /* a double */
};

/* A key, and the member that takes its value. That keeps its default if there is no such line. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): tables list them in this order. */
struct bridge_key {
    const char *section;
    const char *name;
    enum bridge_key_type type;
    size_t offset;
    double lowest, highest; /* of a number */
    bool required;
};

struct bridge_format {
    const struct bridge_key *keys; /* ended by an empty one; NULL for a bridge without a file */

    /*
     * May be NULL. It is called once the keys are read, for what a table cannot say, and it reads
     * the sections that start with one of the words of `own_sections`, a list that ends with NULL.
     */
    void (*read)(void *data, const struct ini_file *file, struct problems *problems);
    const char *const *own_sections;

    bool optional; /* it runs without the file, which is only for one that reaches no network */
};

/* A value here can be a #channel, or a password with a ";" in it. */
struct ini_file *bridge_file_parse(const char *path, const char *text);

/* Fills `data`, and adds what is wrong to the problems. */
void bridge_file_read(const struct bridge_format *format, const struct ini_file *file, void *data,
                      struct problems *problems);

/* Reads one line into `data`, by the keys of the table that are in that section. */
void bridge_file_read_line(const struct bridge_key *keys, const char *section,
                           const struct ini_file *file, const struct ini_line *line, void *data,
                           struct problems *problems);
