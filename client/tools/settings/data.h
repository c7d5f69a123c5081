/*
 * The app's way with memory. The texts and JSON values that these functions return are temporary:
 * they are freed when the main loop next turns, so callers never free them. Also callbacks, which
 * carry a JSON value with them.
 */
#pragma once

#include <glib.h>

#include "json.h"
#include "text.h"

/* Loops over a JSON list. Inside the loop, ITEM_index counts from 0. */
#define FOR_EACH(item, list)                                                                       \
    for (const json_t *item##_list = (list), *(item) = NULL; item##_list; item##_list = NULL)      \
        for (size_t item##_index = 0; ((item) = json_array_get(item##_list, item##_index));        \
             item##_index++)

#define FOR_EACH_MEMBER(key, object)                                                               \
    for (const char *(key) = json_object_iter_key(json_object_iter((json_t *)(object))); (key);    \
         (key) = json_object_iter_key(                                                             \
             json_object_iter_next((json_t *)(object), json_object_key_to_iter(key))))

/* Whoever needs one of these results for longer takes a copy or a reference. */
const char *format(const char *pattern, ...) G_GNUC_PRINTF(1, 2);
json_t *pack(const char *pattern, ...);

/* Returns a shallow copy of the object, with the members of the other over its own. */
json_t *merged(const json_t *object, const json_t *other);

/* Splits at a separator, and leaves out white space and empty pieces; and the reverse. */
json_t *split(const char *text, const char *separator);
const char *join(const json_t *texts, const char *separator);

/* Keeps a reference to the value, which may be NULL, in place of what was there. */
void hold(json_t **place, const json_t *value);

bool list_has(const json_t *list, const json_t *value);

/* `value` is what has happened: a reply, a choice or a slider's position. */
typedef void handler(const json_t *data, const json_t *value);

struct callback {
    handler *run; /* may be NULL */
    const json_t *data;
};

#define CALLBACK(run, data) ((struct callback){(run), (data)})
#define NO_CALLBACK CALLBACK(NULL, NULL)

/* The copy keeps its data alive. Running it may destroy it, and NULL does nothing. */
struct callback *callback_copy(struct callback callback);
void callback_destroy(void *callback);
void callback_run(const struct callback *callback, const json_t *value);
