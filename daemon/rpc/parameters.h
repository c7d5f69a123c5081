/*
 * Checks the parameters of a call against its method's declaration, and then hands them to the
 * method's handler. A null counts as a parameter that is not given.
 */
#pragma once

#include "declaration.h"
#include "failure.h"
#include "reader.h"

/* The values are in the order of the declared rows. They last until the handler returns. */
struct parameters {
    const struct parameter *declared;
    size_t count;
    struct parameter_value {
        const msgpack_object *object; /* NULL if it is not given */
        const char *text;
        const char **texts;
    } values[MAX_PARAMETERS];
    msgpack_zone *zone; /* holds the texts */
    struct failure *failure;
};

/*
 * Fails for a parameter that is unknown, missing, or not what its row says. `declared` ends with an
 * empty row, or is NULL. `player_count` is the highest value of a PARAMETER_PLAYER.
 */
bool parameters_read(struct parameters *out_parameters, const struct parameter *declared,
                     const msgpack_object *map, int player_count, msgpack_zone *zone,
                     struct failure *failure);

/* The rest take the name of a declared parameter. These cannot fail, and give its default. */

bool parameters_has(const struct parameters *parameters, const char *name);
bool parameters_bool(const struct parameters *parameters, const char *name);
int parameters_integer(const struct parameters *parameters, const char *name);
double parameters_number(const struct parameters *parameters, const char *name);

/* Returns the choice's index in `names`, which ends with NULL and has every declared choice. */
int parameters_choice(const struct parameters *parameters, const char *name,
                      const char *const *names);

/* These return NULL for a parameter that is not given. */
const msgpack_object *parameters_object(const struct parameters *parameters, const char *name);
const char *parameters_text(const struct parameters *parameters, const char *name);
const msgpack_object_map *parameters_map(const struct parameters *parameters, const char *name);
const msgpack_object_array *parameters_list(const struct parameters *parameters, const char *name);
const char **parameters_texts(const struct parameters *parameters, const char *name,
                              size_t *out_count);

/* These are for what a row cannot say. They fail the call as parameters_read() would. */

bool parameters_require(const struct parameters *parameters, const char *name);

/* Checks a PARAMETER_OTHER by another row of its name. The functions above then read it as that. */
bool parameters_check_as(struct parameters *parameters, const struct parameter *row);

/* Leaves the result as it is if the parameter is not given. */
bool parameters_integer_within(struct parameters *parameters, const char *name, int lowest,
                               int highest, int *out_integer);
