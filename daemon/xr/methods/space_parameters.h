/* Reads the parameters that are places, directions and nodes. */
#pragma once

#include "parameters.h"
#include "scene.h"

/* Each fails the call for a bad value, and leaves its result as it is for one that is not given. */
bool parameters_pose(struct parameters *parameters, const char *key, struct pose *out_pose);
bool parameters_vector(struct parameters *parameters, const char *key, vec3s *out_vector);
bool parameters_length(struct parameters *parameters, const char *key, float *out_length);
bool parameters_id(struct parameters *parameters, const char *key, int64_t *out_id);

/* The unit is for the failure's message. */
bool parameters_between(struct parameters *parameters, const char *key, double lowest,
                        double highest, const char *unit, float *out_number);

/* Takes a vector of any length but 0, and gives one of length 1. */
bool parameters_direction(struct parameters *parameters, const char *key, vec3s *out_direction);

/* 0 is none. Whether the scene has such a node is not checked. */
bool parameters_node(struct parameters *parameters, const char *key, node_id *out_id);

/* A mask or a count, of 32 bits. */
bool parameters_unsigned(struct parameters *parameters, const char *key, uint32_t *out_number);

/*
 * The same for what has been taken out of the parameters, so also off the loop. The key is for the
 * failure's message.
 */
bool read_coordinate(const msgpack_object *object, const char *key, float *out_coordinate,
                     struct failure *failure);
bool read_coordinates(const msgpack_object *object, const char *key, size_t count,
                      float *out_coordinates, struct failure *failure);
bool read_pose(const msgpack_object *object, const char *key, struct pose *out_pose,
               struct failure *failure);

/* An id of a node or a mesh, which is not 0. */
bool read_id(const msgpack_object *object, const char *key, int64_t *out_id,
             struct failure *failure);
