/*
 * The inside of interact_data, the tree of maps, lists and plain values that games use for
 * parameters, results and events. A failure while building one is noted in its root, and reported
 * when it is sent.
 */
#pragma once

#include "interact.h"
#include "reader.h"
#include "writer.h"

enum data_fault {
    DATA_NO_FAULT,
    DATA_NO_MEMORY,
    DATA_TOO_DEEP,
    DATA_MISUSED,
};

struct interact_data {
    interact_data_type type;
    unsigned char depth;
    unsigned char fault; /* an enum data_fault; set only in the root, for the whole tree */
    interact_data *root;
    char *key;
    union {
        bool boolean;
        int64_t integer;
        double number;
        char *text;
        struct {
            interact_data **members;
            uint32_t count;
            uint32_t capacity;
        };
    };
};

/* Appends an empty member. Returns NULL, with the fault noted, on failure. */
interact_data *data_append(interact_data *parent, const char *key, size_t key_length,
                           interact_data_type type);

/* As data_append(), for a key that is NULL or ends with a NUL. */
interact_data *data_add(interact_data *parent, const char *key, interact_data_type type);

/* Copies a text into a member, which may be NULL. */
void data_set_text(interact_data *member, const char *text, size_t length);

/* Appends a copy of a member, under its key. Does nothing for NULL. */
void data_add_copy(interact_data *parent, const interact_data *member);

/* Takes a map, or NULL for an empty one. Returns NULL without memory. */
interact_data *data_copy(const interact_data *map);

/*
 * Takes over a root, which may be NULL. Returns it; or, if it has a fault, frees it and returns
 * NULL.
 */
interact_data *data_unless_faulty(interact_data *root);

/* Returns the text under a key, or "" if there is none. */
const char *data_text_of(const interact_data *map, const char *key);

/* Returns the list of three numbers under a key, with 0 for whatever is missing. */
interact_vec3 data_vec3_of(const interact_data *map, const char *key);

/* Does nothing if the map has no such member. */
void data_remove(interact_data *map, const char *key);

/* NULL is equal to a null. */
bool data_equal(const interact_data *a, const interact_data *b);

/* Says why data cannot be sent, if it cannot. NULL stands for an empty map. */
bool data_check(const interact_data *data, interact_error **out_error);

/* The functions from here on convert to and from MessagePack, and are in data_codec.c. */

/* NULL is written as an empty map. */
void data_write(struct writer *writer, const interact_data *data);

/* These write into a map or list that the writer has open. */
void data_write_member(struct writer *writer, const interact_data *member);
void data_write_members(struct writer *writer, const interact_data *container);

/* Returns NULL without memory. */
interact_data *data_read(const msgpack_object *object);
void data_add_object(interact_data *parent, const char *key, const msgpack_object *object);

/*
 * Returns a copy of a map, or of NULL, with the members of another over it; or NULL without memory.
 * Nulls are left out, and so are the keys in `except`, which ends with NULL.
 */
interact_data *data_merge(const interact_data *map, const msgpack_object *over,
                          const char *const *except);

/* Replaces the map by such a copy. Returns false without memory, and then nothing has changed. */
bool data_merge_into(interact_data **map, const msgpack_object *over, const char *const *except);
