#include "space_parameters.h"

static bool is_list_of(const msgpack_object *object, size_t count)
{
    return object->type == MSGPACK_OBJECT_ARRAY && object->via.array.size == count;
}

static bool read_finite(const msgpack_object *object, const char *key, double *out_number,
                        struct failure *failure)
{
    return object_to_number(object, out_number) ||
           fail(failure, FAILURE_INVALID, "\"%s\" takes only finite numbers", key);
}

static bool read_numbers(const msgpack_object *object, const char *key, size_t count,
                         double *out_numbers, struct failure *failure)
{
    bool valid = is_list_of(object, count) ||
                 fail(failure, FAILURE_INVALID, "\"%s\" must be %zu numbers", key, count);
    for (size_t i = 0; valid && i < count; i++)
        valid = read_finite(&object->via.array.ptr[i], key, &out_numbers[i], failure);
    return valid;
}

static bool check_range(double coordinate, const char *key, struct failure *failure)
{
    return fabs(coordinate) <= MAX_COORDINATE ||
           fail(failure, FAILURE_LIMIT, "\"%s\" has %.9g, which is past the limit of 1,000 km", key,
                coordinate);
}

/* Makes the largest part 1, so that no square overflows or vanishes. Returns false for zeros. */
static bool rescale(double *parts, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fabs(parts[i]) > largest ? fabs(parts[i]) : largest;
    for (size_t i = 0; largest > 0 && i < count; i++)
        parts[i] /= largest;
    return largest > 0;
}

bool read_coordinate(const msgpack_object *object, const char *key, float *out_coordinate,
                     struct failure *failure)
{
    double number;
    if (!read_finite(object, key, &number, failure) || !check_range(number, key, failure))
        return false;
    *out_coordinate = (float)number;
    return true;
}

bool read_coordinates(const msgpack_object *object, const char *key, size_t count,
                      float *out_coordinates, struct failure *failure)
{
    bool valid = is_list_of(object, count) ||
                 fail(failure, FAILURE_INVALID, "\"%s\" must be %zu numbers", key, count);
    for (size_t i = 0; valid && i < count; i++)
        valid = read_coordinate(&object->via.array.ptr[i], key, &out_coordinates[i], failure);
    return valid;
}

bool read_pose(const msgpack_object *object, const char *key, struct pose *out_pose,
               struct failure *failure)
{
    double numbers[7] = {0};
    if (!is_list_of(object, 7))
        return fail(failure, FAILURE_INVALID, "\"%s\": a pose is [x, y, z, qx, qy, qz, qw]", key);
    bool valid = read_numbers(object, key, 7, numbers, failure);
    for (size_t i = 0; valid && i < 3; i++)
        valid = check_range(numbers[i], key, failure);
    if (!valid)
        return false;
    if (!rescale(&numbers[3], 4))
        return fail(failure, FAILURE_INVALID,
                    "\"%s\" has a zero quaternion; no rotation is 0, 0, 0, 1", key);
    *out_pose = pose_from_numbers(numbers);
    return true;
}

bool read_id(const msgpack_object *object, const char *key, int64_t *out_id,
             struct failure *failure)
{
    return (object_to_integer(object, out_id) && *out_id > 0) ||
           fail(failure, FAILURE_INVALID, "\"%s\": an id is a whole number from 1 up", key);
}

bool parameters_pose(struct parameters *parameters, const char *key, struct pose *out_pose)
{
    const msgpack_object *object = parameters_object(parameters, key);
    return object && read_pose(object, key, out_pose, parameters->failure);
}

bool parameters_vector(struct parameters *parameters, const char *key, vec3s *out_vector)
{
    const msgpack_object *object = parameters_object(parameters, key);
    vec3s vector = {0};
    if (!object || !read_coordinates(object, key, 3, vector.raw, parameters->failure))
        return false;
    *out_vector = vector;
    return true;
}

bool parameters_length(struct parameters *parameters, const char *key, float *out_length)
{
    const msgpack_object *object = parameters_object(parameters, key);
    float length;
    if (!object || !read_coordinate(object, key, &length, parameters->failure))
        return false;
    if (length < 0)
        return fail(parameters->failure, FAILURE_INVALID, "\"%s\" must not be negative", key);
    *out_length = length;
    return true;
}

bool parameters_direction(struct parameters *parameters, const char *key, vec3s *out_direction)
{
    const msgpack_object *object = parameters_object(parameters, key);
    double parts[3] = {0};
    if (!object || !read_numbers(object, key, 3, parts, parameters->failure))
        return false;
    if (!rescale(parts, 3))
        return fail(parameters->failure, FAILURE_INVALID, "\"%s\" must not be zero", key);
    *out_direction = glms_vec3_normalize(VECTOR((float)parts[0], (float)parts[1], (float)parts[2]));
    return true;
}

node_id parameters_node(struct parameters *parameters, const char *key, node_id fallback)
{
    const msgpack_object *object = parameters_object(parameters, key);
    node_id id;
    if (object_to_integer(object, &id) && id >= 0)
        return id;
    if (object)
        fail(parameters->failure, FAILURE_INVALID, "\"%s\" must be a node's id, or 0 for none",
             key);
    return fallback;
}

uint32_t parameters_unsigned(struct parameters *parameters, const char *key, uint32_t fallback)
{
    const msgpack_object *object = parameters_object(parameters, key);
    int64_t integer;
    if (object_to_integer(object, &integer) && integer >= 0 && integer <= UINT32_MAX)
        return (uint32_t)integer;
    if (object)
        fail(parameters->failure, FAILURE_INVALID, "\"%s\" must be a whole number from 0 to %u",
             key, UINT32_MAX);
    return fallback;
}
