#include "bone_parameters.h"

#include "alloc.h"

/* Reads a list of that many numbers, and scales it to a length of 1. */
static bool read_unit(const msgpack_object *list, size_t count, float *out_numbers)
{
    if (!object_is_list(list) || list->via.array.size != count)
        return false;
    double numbers[4];
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        if (!object_to_number(&list->via.array.ptr[i], &numbers[i]))
            return false;
        length = hypot(length, numbers[i]);
    }
    if (length == 0 || !isfinite(length))
        return false;
    for (size_t i = 0; i < count; i++)
        out_numbers[i] = (float)(numbers[i] / length);
    return true;
}

static bool read_whole(const msgpack_object *map, const char *key, int highest, int *out_whole)
{
    int64_t whole;
    if (!object_to_integer(object_get(map, key), &whole) || whole < 0 || whole > highest)
        return false;
    *out_whole = (int)whole;
    return true;
}

/* Returns NULL, or what the bone lacks. The first bone settles the count of steps. */
static const char *add_bone(struct animated_hand *hand, const msgpack_object *map,
                            msgpack_zone *zone)
{
    struct animated_bone *bone = &hand->bones[hand->bone_count++];
    const char *name = object_to_text(object_get(map, "name"), zone);
    if (!name || strlen(name) > MAX_NAME)
        return "a \"name\" of 128 bytes at most";
    memcpy(bone->name, name, strlen(name));
    if (!read_whole(map, "finger", NO_FINGER, &bone->finger))
        return "a \"finger\" from 0 to 5";
    if (!read_whole(map, "type", NO_BONE_TYPE, &bone->type))
        return "a \"type\" from 0 to 4";

    const msgpack_object *rotations = object_get(map, "rotations");
    size_t count = object_is_list(rotations) ? rotations->via.array.size : 0;
    if (hand->step_count == 0)
        hand->step_count = count;
    if (count < 2 || count > MAX_GRASP_STEPS || count != hand->step_count)
        return "from 2 to 256 \"rotations\", and as many as every other bone";
    for (size_t step = 0; step < count; step++) {
        if (!read_unit(&rotations->via.array.ptr[step], 4, bone->rotations[step].raw))
            return "\"rotations\" that are quaternions, as [x, y, z, w]";
    }
    return NULL;
}

static bool read_hand(struct parameters *parameters, struct animated_hand *hand)
{
    const msgpack_object_array *bones = parameters_list(parameters, "bones");
    if (!read_unit(parameters_object(parameters, "bone_axis"), 3, hand->along.raw))
        return fail(parameters->failure, FAILURE_INVALID,
                    "\"bones\" need a \"bone_axis\", which is a direction as [x, y, z]");
    if (bones->size == 0 || bones->size > MAX_BONES)
        return fail(parameters->failure, FAILURE_INVALID, "\"bones\" takes from 1 to %d bones",
                    MAX_BONES);
    for (size_t i = 0; i < bones->size; i++) {
        const char *lack = add_bone(hand, &bones->ptr[i], parameters->zone);
        if (lack)
            return fail(parameters->failure, FAILURE_INVALID, "bone %zu of \"bones\" needs %s", i,
                        lack);
    }
    return true;
}

struct animated_hand *bone_parameters_read(struct parameters *parameters)
{
    struct animated_hand *hand = alloc_zeroed(1, sizeof *hand);
    if (read_hand(parameters, hand))
        return hand;
    free(hand);
    return NULL;
}
