/* Parameters that are places, directions and nodes. They fail as those of parameters.h do. */
#pragma once

#include "parameters.h"
#include "scene.h"

/* Each returns whether it was given and valid, and otherwise leaves its result as it is. */
bool parameters_pose(struct parameters *parameters, const char *key, struct pose *out_pose);
bool parameters_vector(struct parameters *parameters, const char *key, vec3s *out_vector);
bool parameters_length(struct parameters *parameters, const char *key, float *out_length);

/* Takes a vector of any length but 0, and gives one of length 1. */
bool parameters_direction(struct parameters *parameters, const char *key, vec3s *out_direction);

/* 0 is none. Whether the scene has such a node is not checked. */
node_id parameters_node(struct parameters *parameters, const char *key, node_id fallback);

/* A mask or a count, of 32 bits. */
uint32_t parameters_unsigned(struct parameters *parameters, const char *key, uint32_t fallback);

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
