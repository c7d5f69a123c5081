#include "values.h"

#include <stdlib.h>

static int compare_name(const char *known, msgpack_object_str name)
{
    size_t length = strlen(known);
    int order = memcmp(known, name.ptr, length < name.size ? length : name.size);
    return order ? order : (length > name.size) - (length < name.size);
}

/* Returns the slot, or NULL with the place in `by_name` where it belongs. */
static struct slot *search(const struct values *values, msgpack_object_str name, size_t *out_place)
{
    size_t low = 0;
    for (size_t high = values->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        struct slot *slot = &values->slots[values->by_name[middle] - 1];
        int order = compare_name(slot->name, name);
        if (order == 0)
            return slot;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *out_place = low;
    return NULL;
}

static bool make_room(struct values *values)
{
    if (values->count < values->capacity)
        return true;
    size_t capacity = values->capacity ? values->capacity * 2 : 32;
    struct slot *slots = reallocarray(values->slots, capacity, sizeof *slots);
    if (slots)
        values->slots = slots;
    interact_path *by_name =
        slots ? reallocarray(values->by_name, capacity, sizeof *by_name) : NULL;
    if (by_name) {
        values->by_name = by_name;
        values->capacity = capacity;
    }
    return by_name != NULL;
}

static struct slot *find_or_add(struct values *values, msgpack_object_str name,
                                enum value_type type)
{
    size_t place;
    struct slot *known = search(values, name, &place);
    if (known || !make_room(values))
        return known;
    struct slot slot = {
        .name = strndup(name.ptr, name.size),
        .type = type,
        .cells = calloc((size_t)values->player_count + 1, sizeof *slot.cells),
    };
    if (!slot.name || !slot.cells) {
        free(slot.name);
        free(slot.cells);
        return NULL;
    }
    slot.of_session = path_is_of_session(slot.name);
    memmove(&values->by_name[place + 1], &values->by_name[place],
            (values->count - place) * sizeof *values->by_name);
    values->slots[values->count++] = slot;
    values->by_name[place] = (interact_path)values->count;
    return &values->slots[values->count - 1];
}

static interact_path handle_of(const struct values *values, const struct slot *slot)
{
    return slot ? (interact_path)(slot - values->slots + 1) : INTERACT_NO_PATH;
}

static msgpack_object_str to_string(const char *text)
{
    return (msgpack_object_str){(uint32_t)strlen(text), text};
}

interact_path values_find(const struct values *values, const char *name)
{
    size_t place;
    const struct slot *slot = search(values, to_string(name), &place);
    return handle_of(values, slot && slot->found ? slot : NULL);
}

static void rest_cell(const struct slot *slot, struct cell *cell)
{
    if (value_has_memory(slot->type))
        free(cell->value.memory);
    cell->value = value_rest;
}

interact_path values_declare(struct values *values, const char *name, enum value_type type)
{
    struct slot *slot = find_or_add(values, to_string(name), type);
    if (!slot)
        return INTERACT_NO_PATH;
    for (int player = 0; slot->type != type && player <= values->player_count; player++)
        rest_cell(slot, &slot->cells[player]);
    slot->type = type;
    slot->found = true;
    return handle_of(values, slot);
}

static void touch(struct values *values, struct slot *slot)
{
    if (!slot->touched) {
        slot->touched = true;
        slot->next_touched = values->first_touched;
        values->first_touched = handle_of(values, slot);
    }
}

void values_begin_poll(struct values *values)
{
    while (values->first_touched) {
        struct slot *slot = &values->slots[values->first_touched - 1];
        values->first_touched = slot->next_touched;
        slot->touched = false;
        for (struct cell *cell = slot->cells; cell <= slot->cells + values->player_count; cell++) {
            cell->presses = 0;
            cell->releases = 0;
            if (value_is_delta(slot->type))
                cell->value = value_rest;
        }
    }
}

/* A watched prefix brings paths that the game has not asked for yet. Deltas look like positions. */
static enum value_type guess_type(const msgpack_object *object)
{
    switch (object->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        return VALUE_BUTTON;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return VALUE_INTEGER;
    case MSGPACK_OBJECT_STR:
        return VALUE_TEXT;
    case MSGPACK_OBJECT_ARRAY:
        return object->via.array.size == 2   ? VALUE_VEC2
               : object->via.array.size == 3 ? VALUE_VEC3
               : object->via.array.size == 7 ? VALUE_POSE
                                             : VALUE_POINTS;
    case MSGPACK_OBJECT_NIL:
        return VALUE_POSE;
    default:
        return VALUE_AXIS;
    }
}

/* `edges` is there when the daemon has merged presses, and then counts them all. */
static void count_edges(struct cell *cell, bool down, const msgpack_object *edges)
{
    int64_t counts[2];
    if (edges && edges->type == MSGPACK_OBJECT_ARRAY && edges->via.array.size == 2 &&
        object_to_integer(&edges->via.array.ptr[0], &counts[0]) &&
        object_to_integer(&edges->via.array.ptr[1], &counts[1])) {
        cell->presses += (unsigned)counts[0];
        cell->releases += (unsigned)counts[1];
    } else if (down != (cell->value.numbers[0] != 0)) {
        cell->presses += down;
        cell->releases += !down;
    }
}

/* For want of memory, it is at rest. */
static union value duplicate(enum value_type type, union value value)
{
    size_t size = value_size(type, &value);
    void *memory = size > 0 ? malloc(size) : NULL;
    if (!memory)
        return value_rest;
    value.memory = memcpy(memory, value.memory, size);
    return value;
}

static void store(struct values *values, struct slot *slot, struct cell *cell, union value value,
                  const msgpack_object *edges)
{
    if (slot->type == VALUE_BUTTON) {
        count_edges(cell, value.numbers[0] != 0, edges);
        touch(values, slot);
    } else if (value_is_delta(slot->type)) {
        value.numbers[0] += cell->value.numbers[0];
        value.numbers[1] += cell->value.numbers[1];
        touch(values, slot);
    } else if (value_has_memory(slot->type)) {
        value = duplicate(slot->type, value);
        rest_cell(slot, cell);
    }
    cell->value = value;
}

void values_apply(struct values *values, const msgpack_object *changes, msgpack_zone *zone)
{
    int64_t player;
    const msgpack_object *map = object_get(changes, "values");
    const msgpack_object *edges = object_get(changes, "edges");
    if (!object_to_integer(object_get(changes, "player"), &player) || player < 0 ||
        player > values->player_count || !map || map->type != MSGPACK_OBJECT_MAP)
        return;
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        struct slot *slot = pair->key.type == MSGPACK_OBJECT_STR
                                ? find_or_add(values, pair->key.via.str, guess_type(&pair->val))
                                : NULL;
        union value value;
        if (slot && object_to_value(&pair->val, slot->type, zone, &value))
            store(values, slot, &slot->cells[player], value, object_get(edges, slot->name));
    }
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool can_be_held(const struct slot *slot, bool with_axes)
{
    /* These stay as they are with nobody there. */
    static const char *const states[] = {"/dev/cursor/input/mouse", "/dev/chat/input/connected",
                                         "/dev/insertable/", NULL};
    for (const char *const *state = states; *state; state++) {
        if (starts_with(slot->name, *state))
            return false;
    }
    bool is_input = starts_with(slot->name, "/dev/") && strstr(slot->name, "/input/");
    if (!is_input && !starts_with(slot->name, "/action/"))
        return false;
    if (slot->type == VALUE_BUTTON || slot->type == VALUE_POSE)
        return true;
    /* Until a path is found, its last movement looks like a position. */
    bool is_axis = slot->type == VALUE_AXIS || slot->type == VALUE_VEC2 || slot->type == VALUE_VEC3;
    return is_axis && with_axes && slot->found;
}

/* A tracked pose always is, since its rotation has the length 1. */
static bool is_past_drift(enum value_type type, const union value *value)
{
    for (size_t i = 0; i < value_width(type); i++) {
        if (value->numbers[i] > PROTOCOL_DRIFT || value->numbers[i] < -PROTOCOL_DRIFT)
            return true;
    }
    return false;
}

bool values_are_held(const struct values *values, bool with_axes)
{
    for (size_t i = 0; i < values->count; i++) {
        const struct slot *slot = &values->slots[i];
        if (!can_be_held(slot, with_axes))
            continue;
        for (int player = 1; player <= values->player_count; player++) {
            if (is_past_drift(slot->type, &slot->cells[player].value))
                return true;
        }
    }
    return false;
}

void values_rest(struct values *values)
{
    for (size_t i = 0; i < values->count; i++) {
        struct slot *slot = &values->slots[i];
        for (int player = 0; !slot->lasts && player <= values->player_count; player++)
            store(values, slot, &slot->cells[player], value_rest, NULL);
    }
}

static void end_restoring(struct writer *writer)
{
    writer_end(writer);
    writer_end(writer);
}

void values_replay(const struct values *values, struct writer *writer)
{
    static const char prefix[] = "/control/";
    size_t in_call = 0;
    for (size_t i = 0; i < values->count; i++) {
        const struct slot *slot = &values->slots[i];
        if (!slot->lasts || !starts_with(slot->name, prefix))
            continue;
        if (in_call == 0) {
            writer_begin_notification(writer, "control.restore");
            writer_begin_map(writer, NULL);
            writer_begin_map(writer, "values");
        }
        writer_number(writer, slot->name + strlen(prefix), slot->cells[0].value.numbers[0]);
        in_call = (in_call + 1) % PROTOCOL_MAX_RESTORED;
        if (in_call == 0)
            end_restoring(writer);
    }
    if (in_call > 0)
        end_restoring(writer);
}

void values_finish(struct values *values)
{
    values_rest(values);
    for (size_t i = 0; i < values->count; i++) {
        free(values->slots[i].name);
        free(values->slots[i].cells);
    }
    free(values->slots);
    free(values->by_name);
}
