#include "values.h"

#include <assert.h>
#include <stdlib.h>

enum {
    FIRST_CAPACITY = 32,
};

static int compare_name(const char *known, msgpack_object_str name)
{
    size_t length = strlen(known);
    size_t common = length < name.size ? length : name.size;
    int order = memcmp(known, name.ptr, common);
    if (order != 0)
        return order;
    return (length > name.size) - (length < name.size);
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
    size_t capacity = values->capacity * 2;
    if (capacity == 0)
        capacity = FIRST_CAPACITY;
    struct slot *slots = reallocarray(values->slots, capacity, sizeof *slots);
    if (!slots)
        return false;
    values->slots = slots;
    interact_path *by_name = reallocarray(values->by_name, capacity, sizeof *by_name);
    if (!by_name)
        return false;
    values->by_name = by_name;
    values->capacity = capacity;
    return true;
}

static struct slot *find_or_add(struct values *values, msgpack_object_str name,
                                enum value_type type)
{
    size_t place;
    struct slot *known = search(values, name, &place);
    if (known)
        return known;
    if (!make_room(values))
        return NULL;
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
    slot.of_session = path_is_shared(slot.name);
    memmove(&values->by_name[place + 1], &values->by_name[place],
            (values->count - place) * sizeof *values->by_name);
    values->slots[values->count++] = slot;
    values->by_name[place] = (interact_path)values->count;
    return &values->slots[values->count - 1];
}

static interact_path handle_of(const struct values *values, const struct slot *slot)
{
    assert(slot >= values->slots && slot < values->slots + values->count);
    return (interact_path)(slot - values->slots + 1);
}

interact_path values_find(const struct values *values, const char *name)
{
    size_t place;
    const struct slot *slot = search(values, string_from(name), &place);
    if (!slot || !slot->found)
        return INTERACT_NO_PATH;
    return handle_of(values, slot);
}

static void rest_cell(const struct slot *slot, struct cell *cell)
{
    if (value_has_memory(slot->type))
        free(cell->value.memory);
    cell->value = value_rest;
}

interact_path values_declare(struct values *values, const char *name, enum value_type type)
{
    struct slot *slot = find_or_add(values, string_from(name), type);
    if (!slot)
        return INTERACT_NO_PATH;
    if (slot->type != type) {
        for (int player = 0; player <= values->player_count; player++)
            rest_cell(slot, &slot->cells[player]);
    }
    slot->type = type;
    slot->found = true;
    return handle_of(values, slot);
}

/* Lists the slot among those that the next poll must reset. */
static void touch(struct values *values, struct slot *slot)
{
    if (slot->touched)
        return;
    slot->touched = true;
    slot->next_touched = values->first_touched;
    values->first_touched = handle_of(values, slot);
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

/*
 * Watching a prefix brings values of paths that have not been declared, so their type is unknown.
 * A delta cannot be told from an axis or a vector.
 */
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
        if (object->via.array.size == 2)
            return VALUE_VEC2;
        if (object->via.array.size == 3)
            return VALUE_VEC3;
        if (object->via.array.size == 7)
            return VALUE_POSE;
        return VALUE_POINTS;
    case MSGPACK_OBJECT_NIL:
        return VALUE_POSE;
    default:
        return VALUE_AXIS;
    }
}

/* When the daemon has merged changes of a button, it sends [presses, releases] with the value. */
static bool read_edges(const msgpack_object *edges, int64_t *out_presses, int64_t *out_releases)
{
    if (!edges || edges->type != MSGPACK_OBJECT_ARRAY || edges->via.array.size != 2)
        return false;
    return object_to_integer(&edges->via.array.ptr[0], out_presses) &&
           object_to_integer(&edges->via.array.ptr[1], out_releases);
}

static void count_edges(struct cell *cell, bool down, const msgpack_object *edges, double time)
{
    int64_t presses;
    int64_t releases;
    bool was_down = cell->value.numbers[0] != 0;
    if (!read_edges(edges, &presses, &releases)) {
        presses = down && !was_down;
        releases = !down && was_down;
    }
    if (cell->was_held && presses > 0) {
        cell->was_held = false;
        presses--;
    }
    cell->presses += (unsigned)presses;
    cell->releases += (unsigned)releases;
    if (presses > 0)
        cell->pressed_at = time;
    if (releases > 0)
        cell->released_at = time;
}

/* Copies a text or points. Without memory, the result is at rest. */
static union value duplicate(enum value_type type, union value value)
{
    size_t size = value_size(type, &value);
    if (size == 0)
        return value_rest;
    void *memory = malloc(size);
    if (!memory)
        return value_rest;
    value.memory = memcpy(memory, value.memory, size);
    return value;
}

static void store(struct values *values, struct slot *slot, struct cell *cell, union value value,
                  const msgpack_object *edges)
{
    if (slot->type == VALUE_BUTTON) {
        count_edges(cell, value.numbers[0] != 0, edges, values->time);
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
    cell->is_unconfirmed = false;
}

/* True if a new daemon says only that an action is as the last one left it. */
static bool only_confirms(const struct slot *slot, const struct cell *cell,
                          const union value *value, const msgpack_object *edges)
{
    if (!cell->is_unconfirmed || edges || value_is_delta(slot->type))
        return false;
    return slot->found && value_equal(slot->type, &cell->value, value);
}

/* Returns false if the value is no news. */
static bool apply_value(struct values *values, int64_t player, const msgpack_object_kv *pair,
                        const msgpack_object *edges, msgpack_zone *zone)
{
    /* A tool that has opened a session by a call of its own keeps no values for the players. */
    if (player > values->player_count)
        return true;
    struct slot *slot = find_or_add(values, pair->key.via.str, guess_type(&pair->val));
    union value value;
    if (!slot || !object_to_value(&pair->val, slot->type, zone, &value))
        return true;
    struct cell *cell = &slot->cells[player];
    const msgpack_object *own_edges = object_get(edges, slot->name);
    bool is_news = !only_confirms(slot, cell, &value, own_edges);
    store(values, slot, cell, value, own_edges);
    return is_news;
}

void values_apply(struct values *values, const msgpack_object *changes, msgpack_zone *zone)
{
    int64_t player;
    const msgpack_object *map = object_get(changes, "values");
    const msgpack_object *edges = object_get(changes, "edges");
    if (!object_to_integer(object_get(changes, "player"), &player) || player < 0)
        return;
    if (!map || map->type != MSGPACK_OBJECT_MAP)
        return;
    for (uint32_t i = 0; i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        if (pair->key.type != MSGPACK_OBJECT_STR)
            continue;
        if (!apply_value(values, player, pair, edges, zone) || !values->change_events)
            continue;
        const char *path = object_to_text(&pair->key, zone);
        if (path)
            events_push_change(values->change_events, changes, path, &pair->val);
    }
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool can_be_held(const struct slot *slot, bool with_axes)
{
    /* These can be away from their rest while nobody touches anything. */
    static const char *const states[] = {"/dev/cursor/input/mouse", "/dev/chat/input/connected",
                                         "/dev/insertable/", "/dev/battery/", NULL};
    for (const char *const *state = states; *state; state++) {
        if (starts_with(slot->name, *state))
            return false;
    }
    bool is_input = starts_with(slot->name, "/dev/") && strstr(slot->name, "/input/");
    if (!is_input && !starts_with(slot->name, "/action/"))
        return false;
    if (slot->type == VALUE_BUTTON || slot->type == VALUE_POSE)
        return true;
    /* Until a path is declared, the last movement of a delta looks like a held axis. */
    bool is_axis = slot->type == VALUE_AXIS || slot->type == VALUE_VEC2 || slot->type == VALUE_VEC3;
    return is_axis && with_axes && slot->found;
}

/* True if a value is too far from 0 to be drift. A tracked pose always is, by its rotation. */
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

static void mark_unconfirmed(struct values *values, struct slot *slot)
{
    for (int player = 0; player <= values->player_count; player++)
        slot->cells[player].is_unconfirmed = true;
}

static void release_cell(struct values *values, struct slot *slot, int player)
{
    struct cell *cell = &slot->cells[player];
    bool is_change = !value_is_delta(slot->type) && !value_at_rest(slot->type, &cell->value);
    store(values, slot, cell, value_rest, NULL);
    if (is_change && can_be_held(slot, false))
        cell->was_held = true;
    if (is_change && values->change_events)
        events_push_rest(values->change_events, player, slot->name, slot->type);
}

static void rest_slot(struct values *values, struct slot *slot)
{
    for (int player = 0; player <= values->player_count; player++)
        release_cell(values, slot, player);
}

void values_carry_actions(struct values *values)
{
    values->time = interact_now();
    values->has_unconfirmed = true;
    for (size_t i = 0; i < values->count; i++) {
        struct slot *slot = &values->slots[i];
        if (starts_with(slot->name, "/action/"))
            mark_unconfirmed(values, slot);
        else if (!slot->lasts)
            rest_slot(values, slot);
    }
}

void values_rest_unconfirmed(struct values *values)
{
    if (!values->has_unconfirmed)
        return;
    values->time = interact_now();
    values->has_unconfirmed = false;
    for (size_t i = 0; i < values->count; i++) {
        struct slot *slot = &values->slots[i];
        for (int player = 0; player <= values->player_count; player++) {
            if (slot->cells[player].is_unconfirmed)
                release_cell(values, slot, player);
        }
    }
}

void values_end_restoring(struct values *values)
{
    values_rest_unconfirmed(values);
    for (size_t i = 0; i < values->count; i++) {
        for (int player = 0; player <= values->player_count; player++)
            values->slots[i].cells[player].was_held = false;
    }
}

void values_rest(struct values *values)
{
    values_carry_actions(values);
    values_rest_unconfirmed(values);
}

void values_finish(struct values *values)
{
    values->change_events = NULL;
    values_rest(values);
    for (size_t i = 0; i < values->count; i++) {
        free(values->slots[i].name);
        free(values->slots[i].cells);
    }
    free(values->slots);
    free(values->by_name);
}
