/* The inside of interact_data, and its way to and from the wire. */
#pragma once

#include "interact.h"
#include "reader.h"
#include "writer.h"

enum data_fault {
    DATA_SOUND,
    DATA_NO_MEMORY,
    DATA_TOO_DEEP,
    DATA_MISUSED,
};

struct interact_data {
    interact_data_type type;
    unsigned char depth;
    unsigned char fault; /* the root's tells of the whole */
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

/* Copies a text into a member, which may be NULL. */
void data_set_text(interact_data *member, const char *text, size_t length);

/* Appends a copy of a member, under its key. Does nothing for NULL. */
void data_add_copy(interact_data *parent, const interact_data *member);

/* Takes a map, or NULL for an empty one. Returns NULL without memory. */
interact_data *data_copy(const interact_data *map);

/* Does nothing if the map has no such member. */
void data_remove(interact_data *map, const char *key);

/* NULL is equal to a null. */
bool data_equal(const interact_data *a, const interact_data *b);

/* Says why data cannot be sent, if it cannot. NULL stands for an empty map. */
bool data_check(const interact_data *data, interact_error **out_error);
void data_write(struct writer *writer, const interact_data *data);
void data_write_member(struct writer *writer, const interact_data *member);

/* Returns NULL without memory. */
interact_data *data_read(const msgpack_object *object);
void data_add_object(interact_data *parent, const char *key, const msgpack_object *object);

/*
 * Returns a copy of a map, or of NULL, with the members of another over it; or NULL without memory.
 * Nulls are left out, and so are the keys in `except`, which ends with NULL.
 */
interact_data *data_merge(const interact_data *map, const msgpack_object *over,
                          const char *const *except);
