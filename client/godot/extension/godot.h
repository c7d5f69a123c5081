/*
 * The few parts of Godot's extension interface that we use, so that the build needs no Godot.
 * Godot keeps their layouts and numbers the same throughout version 4.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A value of any type. Godot needs 24 bytes for it, or 40 if it was built with double precision. */
typedef struct {
    uint64_t opaque[5];
} variant;

/* All zeros is null, which need not be destroyed. */
#define VARIANT_NULL ((variant){{0}})

/* A String or a StringName. All zeros is the empty one. */
typedef struct {
    void *opaque;
} godot_string;

enum variant_type {
    TYPE_NULL = 0,
    TYPE_BOOL = 1,
    TYPE_INT = 2,
    TYPE_FLOAT = 3,
    TYPE_STRING = 4,
    TYPE_STRING_NAME = 21,
    TYPE_CALLABLE = 25,
    TYPE_DICTIONARY = 27,
    TYPE_ARRAY = 28,
    TYPE_BYTES = 29,
    TYPE_LAST_ARRAY = 38, /* all from TYPE_ARRAY to this are arrays of some kind */
};

struct call_status {
    enum {
        CALL_OK,
        CALL_BAD_ARGUMENT = 2,
        CALL_TOO_MANY,
        CALL_TOO_FEW
    } kind;
    int32_t argument;
    int32_t expected; /* a type, or a count of arguments */
};

/* `out_result` starts as null. */
typedef void godot_method(void *data, void *object, const variant *const *arguments, int64_t count,
                          variant *out_result, struct call_status *out_status);

typedef void godot_function(void);
typedef godot_function *godot_lookup(const char *name);

/* Comes before all else here. Returns false if this Godot lacks one of the functions. */
bool godot_load(godot_lookup *lookup, void *library);

/* A class that has no instances, and static methods that take any arguments. */
void godot_add_class(const char *name);
void godot_add_method(const char *class_name, const char *name, godot_method *method, void *data);
void godot_remove_class(const char *name);

/* The caller destroys each variant that is returned. */
variant variant_of_bool(bool value);
variant variant_of_int(int64_t value);
variant variant_of_float(double value);
variant variant_of_text(const char *text);
variant variant_of_bytes(const uint8_t *bytes, int64_t count);
variant variant_empty(enum variant_type type);
variant variant_copy(const variant *value);
void variant_destroy(variant *value);

/* Fills a null variant of Godot's own, which may be smaller than ours, and destroys `value`. */
void variant_move(variant *out_variant, variant *value);

enum variant_type variant_type_of(const variant *value);

/* These are for a variant of that very type. */
bool variant_bool(const variant *value);
int64_t variant_int(const variant *value);
double variant_float(const variant *value);

/* Returns any value as UTF-8 that the caller frees, or NULL without memory. */
char *variant_text(const variant *value);

/* Calls a method of a built-in type, such as an Array's "size". */
variant variant_call(const variant *self, const char *method, const variant *const *arguments,
                     int64_t count);

/* These destroy `value`. */
void array_append(variant *array, variant value);
void dictionary_set(variant *dictionary, const char *key, variant value);

int64_t array_size(const variant *array);
variant array_at(const variant *array, int64_t index);
