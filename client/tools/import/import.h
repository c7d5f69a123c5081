/*
 * Turns a Steam Input layout, an AntiMicroX profile or an exported file into the lines of a user
 * file. It prints nothing and calls no method, so any tool can show the result in its own way:
 *
 *  1. import_read() translates the file.
 *  2. Call settings.import with import_parameters() and "preview", and give the result to
 *     import_take_preview(). The service has then taken out the lines that it would not save.
 *  3. Show `lines`, `script`, `keys` and `notes`, and ask.
 *  4. Call settings.import with import_parameters() again, without "preview".
 *
 * Every text in a struct import is UTF-8, and has no control character but the line ends and tabs
 * of `lines` and `script`. It may still hold markup.
 */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "failure.h"

enum import_note_kind {
    IMPORT_LEFT_OUT, /* it has no equivalent */
    IMPORT_CHANGED,  /* it carries over, but does not work quite as it did */
    IMPORT_UNUSED,   /* it did nothing in the original either */
    IMPORT_NOTE_KIND_COUNT,
};

/* The headings under which people see the notes. */
extern const char *const import_note_headings[IMPORT_NOTE_KIND_COUNT];

struct import_note {
    enum import_note_kind kind;
    char *text;   /* whole sentences */
    int line;     /* the first in the original that it is about; 0 for none */
    int count;    /* of the places that it is about */
    int bindings; /* how many of the original's it stands for */
};

struct import {
    const char *format; /* "Steam Input", "AntiMicroX" or "Interact" */
    char *name;         /* what the file calls itself or its game; may be "" */
    char *start;        /* as settings.import takes it; "" for a game with its own actions */
    char *lines;        /* in the format of a user file */
    char *script;       /* the player's Lua; may be "" */

    struct import_note *notes;
    size_t note_count;
    size_t note_capacity;
    int carried; /* how many of another program's bindings no note stands for */
};

/* What the service says of the user's hardware. Each may be NULL. */
struct import_desk {
    const json_t *devices; /* from device.list; a raw joystick's profile looks for it there */
    const json_t *keys;    /* from key.list; without it, the keyboard is a US one */
};

/* Returns NULL if the file cannot be read, is damaged or has another format. */
struct import *import_read(const char *path, struct import_desk desk, struct failure *failure);

/* The same for bytes. The name is for messages. */
struct import *import_parse(const char *name, const char *bytes, size_t size,
                            struct import_desk desk, struct failure *failure);

void import_destroy(struct import *import);

/* Returns new parameters for settings.import. The caller adds the game and the profile. */
json_t *import_parameters(const struct import *import);
void import_take_preview(struct import *import, const json_t *result);

/* Returns a new list of the keys that the lines can press, such as "leftctrl", each once. */
json_t *import_keys(const struct import *import);

/* Returns the text of a file to share, from the result of settings.export. The caller frees it. */
char *import_format_export(const json_t *result);
