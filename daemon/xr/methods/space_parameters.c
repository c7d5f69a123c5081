#include "space_parameters.h"

static bool is_list_of(const msgpack_object *object, size_t count)
{
    return object->type == MSGPACK_OBJECT_ARRAY && object->via.array.size == count;
}

static bool check_count(const msgpack_object *object, const char *key, size_t count,
                        struct failure *failure)
{
    if (!is_list_of(object, count))
        return fail(failure, FAILURE_INVALID, "\"%s\" must be %zu numbers", key, count);
    return true;
}

static bool read_finite(const msgpack_object *object, const char *key, double *out_number,
                        struct failure *failure)
{
    if (!object_to_number(object, out_number))
        return fail(failure, FAILURE_INVALID, "\"%s\" takes only finite numbers", key);
    return true;
}

static bool read_numbers(const msgpack_object *object, const char *key, size_t count,
                         double *out_numbers, struct failure *failure)
{
    if (!check_count(object, key, count, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!read_finite(&object->via.array.ptr[i], key, &out_numbers[i], failure))
            return false;
    }
    return true;
}

static bool check_range(double coordinate, const char *key, struct failure *failure)
{
    if (fabs(coordinate) <= MAX_COORDINATE)
        return true;
    return fail(failure, FAILURE_LIMIT, "\"%s\" has %.9g, which is past the limit of 1,000 km", key,
                coordinate);
}

/* Makes the largest part 1, so that no square overflows or vanishes. Returns false for zeros. */
static bool rescale(double *parts, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(parts[i]));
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
    if (!check_count(object, key, count, failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!read_coordinate(&object->via.array.ptr[i], key, &out_coordinates[i], failure))
            return false;
    }
    return true;
}

bool read_pose(const msgpack_object *object, const char *key, struct pose *out_pose,
               struct failure *failure)
{
    double numbers[7] = {0};
    if (!is_list_of(object, 7))
        return fail(failure, FAILURE_INVALID, "\"%s\": a pose is [x, y, z, qx, qy, qz, qw]", key);
    if (!read_numbers(object, key, 7, numbers, failure))
        return false;
    for (size_t i = 0; i < 3; i++) {
        if (!check_range(numbers[i], key, failure))
            return false;
    }
    if (!rescale(&numbers[3], 4))
        return fail(failure, FAILURE_INVALID,
                    "\"%s\" has a zero quaternion; no rotation is 0, 0, 0, 1", key);
    *out_pose = pose_from_numbers(numbers);
    return true;
}

bool read_id(const msgpack_object *object, const char *key, int64_t *out_id,
             struct failure *failure)
{
    if (object_to_integer(object, out_id) && *out_id > 0)
        return true;
    return fail(failure, FAILURE_INVALID, "\"%s\": an id is a whole number from 1 up", key);
}

bool parameters_pose(struct parameters *parameters, const char *key, struct pose *out_pose)
{
    const msgpack_object *object = parameters_object(parameters, key);
    if (!object)
        return true;
    return read_pose(object, key, out_pose, parameters->failure);
}

bool parameters_vector(struct parameters *parameters, const char *key, vec3s *out_vector)
{
    const msgpack_object *object = parameters_object(parameters, key);
    if (!object)
        return true;
    return read_coordinates(object, key, 3, out_vector->raw, parameters->failure);
}

bool parameters_length(struct parameters *parameters, const char *key, float *out_length)
{
    const msgpack_object *object = parameters_object(parameters, key);
    if (!object)
        return true;
    if (!read_coordinate(object, key, out_length, parameters->failure))
        return false;
    if (*out_length < 0)
        return fail(parameters->failure, FAILURE_INVALID, "\"%s\" must not be negative", key);
    return true;
}

bool parameters_id(struct parameters *parameters, const char *key, int64_t *out_id)
{
    const msgpack_object *object = parameters_object(parameters, key);
    if (!object)
        return true;
    return read_id(object, key, out_id, parameters->failure);
}

bool parameters_direction(struct parameters *parameters, const char *key, vec3s *out_direction)
{
    const msgpack_object *object = parameters_object(parameters, key);
    if (!object)
        return true;
    double parts[3] = {0};
    if (!read_numbers(object, key, 3, parts, parameters->failure))
        return false;
    if (!rescale(parts, 3))
        return fail(parameters->failure, FAILURE_INVALID, "\"%s\" must not be zero", key);
    *out_direction = glms_vec3_normalize(VECTOR((float)parts[0], (float)parts[1], (float)parts[2]));
    return true;
}

bool parameters_node(struct parameters *parameters, const char *key, node_id *out_id)
{
    const msgpack_object *object = parameters_object(parameters, key);
    if (!object)
        return true;
    if (object_to_integer(object, out_id) && *out_id >= 0)
        return true;
    return fail(parameters->failure, FAILURE_INVALID, "\"%s\" must be a node's id, or 0 for none",
                key);
}

bool parameters_unsigned(struct parameters *parameters, const char *key, uint32_t *out_number)
{
    const msgpack_object *object = parameters_object(parameters, key);
    if (!object)
        return true;
    int64_t integer;
    if (!object_to_integer(object, &integer) || integer < 0 || integer > UINT32_MAX)
        return fail(parameters->failure, FAILURE_INVALID,
                    "\"%s\" must be a whole number from 0 to %u", key, UINT32_MAX);
    *out_number = (uint32_t)integer;
    return true;
}

bool parameters_between(struct parameters *parameters, const char *key, double lowest,
                        double highest, const char *unit, float *out_number)
{
    if (!parameters_has(parameters, key))
        return true;
    double number = parameters_number(parameters, key);
    if (number < lowest || number > highest)
        return fail(parameters->failure, FAILURE_INVALID, "\"%s\" must be from %g to %g %s", key,
                    lowest, highest, unit);
    *out_number = (float)number;
    return true;
}
