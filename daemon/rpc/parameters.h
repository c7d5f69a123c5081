/*
 * Reads the parameters of a call. A method asks for each one that it knows, and then checks once:
 * the first thing wrong is kept, and later getters return their fallback.
 */
#pragma once

#include "failure.h"
#include "reader.h"

enum {
    MAX_PARAMETERS = 32, /* that one method knows */
};

struct parameters {
    const msgpack_object *map;
    msgpack_object shortened;
    msgpack_zone *zone; /* holds the texts, until the method returns */
    struct failure *failure;
    const char *known[MAX_PARAMETERS];
    size_t known_count;
    size_t found_count;
};

/* The failure's code must be FAILURE_NONE. */
void parameters_init(struct parameters *parameters, const msgpack_object *map, msgpack_zone *zone,
                     struct failure *failure);

/* Fails the call unless the parameter is given. A null counts as not given, here and below. */
void parameters_require(struct parameters *parameters, const char *key);

bool parameters_bool(struct parameters *parameters, const char *key, bool fallback);
int parameters_integer(struct parameters *parameters, const char *key, int lowest, int highest,
                       int fallback);
double parameters_number(struct parameters *parameters, const char *key, double fallback);

/* Returns an index into `choices`, which ends with NULL; the first is the fallback. */
int parameters_choice(struct parameters *parameters, const char *key, const char *const *choices);

/* These return NULL for a parameter that is not given. */
const msgpack_object *parameters_object(struct parameters *parameters, const char *key);
const char *parameters_text(struct parameters *parameters, const char *key, size_t max_length);
const msgpack_object_map *parameters_map(struct parameters *parameters, const char *key,
                                         size_t max_count);
const msgpack_object_array *parameters_list(struct parameters *parameters, const char *key,
                                            size_t max_count);
const char **parameters_texts(struct parameters *parameters, const char *key, size_t max_length,
                              size_t max_count, size_t *out_count);

/* A text that is safe as the name of a file. */
const char *parameters_file_name(struct parameters *parameters, const char *key);

/* Returns whether all was well, and no parameter is unknown. */
bool parameters_check(struct parameters *parameters);
