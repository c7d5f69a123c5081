/*
 * An interactor's options, such as "pose" and "distance". They are called keys because a script or
 * a game gives them as the keys of a table.
 */
#pragma once

#include "name_limits.h"
#include "scene.h"

enum interactor_key {
    KEY_POSE, /* paths */
    KEY_GRIP,
    KEY_FINGERTIP,
    KEY_CURSOR,
    KEY_SELECT, /* actions */
    KEY_GRAB,
    KEY_ACTIVATE,
    KEY_TELEPORT,
    KEY_MOVE,
    KEY_ROTATE,
    KEY_ENABLED, /* the others */
    KEY_HAND,
    KEY_LINE,
    KEY_ROLES,
    KEY_LAYERS,
    KEY_REFERENCE,
    KEY_SAMPLES,
    KEY_DISTANCE,
    KEY_VELOCITY,
    KEY_ACCELERATION,
    KEY_GROUND_DEPTH,
    KEY_EXTRA_TIME,
    KEY_RADIUS,
    KEY_CONE,
    KEY_DWELL,
    KEY_FOV,
    KEY_ASPECT,
    KEY_COUNT,
};

enum {
    SOURCE_KEY_COUNT = KEY_ENABLED,
    MAX_SAMPLES = 128,
    MAX_KEY_WORDS = 8,
};

enum hand_choice {
    HAND_NONE,
    HAND_LEFT,
    HAND_RIGHT,
};

enum line_kind {
    LINE_AUTO, /* a projectile for a teleport, else straight */
    LINE_STRAIGHT,
    LINE_PROJECTILE,
};

/* Ended by NULL. */
extern const char *const key_names[];

/* All zeros has no key. */
struct keys {
    uint32_t given;
    char sources[SOURCE_KEY_COUNT][2 * MAX_NAME]; /* empty for none */
    double numbers[KEY_COUNT];
    node_id reference;
};

/* A value from Lua or from the wire. Numbers are finite. */
struct key_value {
    enum {
        GIVEN_OTHER,
        GIVEN_BOOL,
        GIVEN_NUMBER,
        GIVEN_INTEGER,
        GIVEN_WORD,
        GIVEN_WORDS
    } kind;
    double number; /* of a bool and an integer too */
    int64_t integer;
    const char *words[MAX_KEY_WORDS];
    size_t word_count;
};

/* Fails on an unknown name, and on a value of the wrong type or out of range. */
bool keys_set(struct keys *keys, const char *name, const struct key_value *value,
              struct failure *failure);

/* Copies each key that `over` has. */
void keys_merge(struct keys *keys, const struct keys *over);

static inline bool keys_have(const struct keys *keys, enum interactor_key key)
{
    return keys->given >> key & 1;
}

/* Returns the key's value or its default. A choice is its index, and the roles are a bit each. */
double keys_number(const struct keys *keys, enum interactor_key key);
