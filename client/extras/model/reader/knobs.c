#include "knobs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "property_text.h"

static const char TYPE_STRING[] = "ot_controlbone_type";

enum field {
    TYPE,
    HANDLES,
    ACCESS, /* from inside or outside a vehicle, which a scene does not know */
    NAME,
    VELOCITY,
    ACCELERATION,
    CENTERING,
    MIN_VALUE,
    MAX_VALUE,
    POSITIONS,
    CHANNEL,
    ANIMATION,
    ANIMATION_MIN,
    ANIMATION_MAX,
    FIELD_COUNT,
};

static const char *const field_names[FIELD_COUNT] = {
    [TYPE] = "type",
    [HANDLES] = "handles",
    [ACCESS] = "access",
    [NAME] = "action_name",
    [VELOCITY] = "action_velocity",
    [ACCELERATION] = "action_acceleration",
    [CENTERING] = "action_centering",
    [MIN_VALUE] = "action_min_value",
    [MAX_VALUE] = "action_max_value",
    [POSITIONS] = "action_positions",
    [CHANNEL] = "action_channel",
    [ANIMATION] = "anim_type",
    [ANIMATION_MIN] = "anim_min",
    [ANIMATION_MAX] = "anim_max",
};

static const char *const their_motions[] = {"rotateX",    "rotateY",    "rotateZ", "translateX",
                                            "translateY", "translateZ", "",        NULL};
static const char *const our_motions[] = {"rX", "rY", "rZ", "tX", "tY", "tZ", "", NULL};

enum {
    MAX_FIELD = 2048, /* bytes */
    MAX_COUNT = 255,  /* of positions, and of channels */
};

/* One node's properties, each as a field of the strings would have it. */
struct knob {
    struct loader *loader;
    const struct source *source;
    char fields[FIELD_COUNT][MAX_FIELD + 1];
    bool has_any;
};

static bool refuse(const struct knob *knob, enum field field, const char *rule)
{
    return loader_fail(knob->loader, "invalid", knob->source->name, "%s%s %s", KNOB_PREFIX,
                       field_names[field], rule);
}

/* Editors keep numbers as floats, whose digits past the seventh are noise. */
static bool read_field(struct knob *knob, enum field field, const json_t *value)
{
    char *out_text = knob->fields[field];
    knob->has_any = true;
    if (json_is_number(value)) {
        snprintf(out_text, MAX_FIELD + 1, "%.7g", json_number_value(value));
        return true;
    }
    struct text text = text_of(value);
    if (!json_is_string(value))
        return refuse(knob, field, "must be a string or a number");
    if (text.length > MAX_FIELD)
        return refuse(knob, field, "is longer than the limit of 2048 bytes");
    if (memchr(text.start, ';', text.length))
        return refuse(knob, field, "cannot have a semicolon");
    if (field == ANIMATION) {
        const char *motion = our_motions[text_choose(value, their_motions)];
        if (!motion)
            return refuse(knob, field, "must be rotateX, Y or Z, or translateX, Y or Z");
        text = (struct text){motion, strlen(motion)};
    }
    snprintf(out_text, MAX_FIELD + 1, "%.*s", (int)text.length, text.start);
    return true;
}

static bool take_fields(struct knob *knob)
{
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(knob->source->properties, next, key, value)
    {
        struct text name = text_trimmed(key, strlen(key));
        enum field field = 0;
        while (field < FIELD_COUNT && !text_is(name, KNOB_PREFIX, field_names[field]))
            field++;
        if (field == FIELD_COUNT)
            continue;
        if (!read_field(knob, field, value))
            return false;
        json_object_del(knob->source->properties, key);
    }
    return true;
}

/* An empty field is 0. */
static bool read_count(const struct knob *knob, enum field field, int *out_count)
{
    char *end;
    double number = strtod(knob->fields[field], &end);
    if (*end || !(number >= 0 && number <= MAX_COUNT) || number != floor(number))
        return refuse(knob, field, "must be a whole number from 0 to 255");
    *out_count = (int)number;
    return true;
}

/* Takes over the text, which is NULL without memory. */
static bool put_string(const struct knob *knob, const char *key, char *text)
{
    json_t *properties = knob->source->properties;
    bool is_put = text && json_object_set_new(properties, key, json_string_nocheck(text)) == 0;
    free(text);
    return is_put || loader_out_of_memory(knob->loader);
}

/* Returns the fields from the first to the last, after a start and with semicolons; or NULL. */
static char *join(const struct knob *knob, const char *start, enum field first, enum field last)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    fputs(start, stream);
    for (enum field field = first; field <= last; field++)
        fprintf(stream, ";%s", knob->fields[field]);
    fclose(stream);
    return text;
}

/* No positions is continuous, and one is a push button's. A channel is a value under the name. */
static bool put_action(struct knob *knob)
{
    int positions = 0;
    int channel = 0;
    if (!read_count(knob, POSITIONS, &positions) || !read_count(knob, CHANNEL, &channel))
        return false;
    snprintf(knob->fields[POSITIONS], MAX_FIELD + 1, "%d", positions - (positions > 1));
    const char *name = knob->fields[NAME];
    char numbered[MAX_FIELD + sizeof "/255"];
    if (channel > 0) {
        snprintf(numbered, sizeof numbered, "%.*s/%hhu", MAX_FIELD,
                 *name ? name : knob->source->name, (unsigned char)channel);
        name = numbered;
    }
    return put_string(knob, "ot_controlbone_action", join(knob, name, VELOCITY, POSITIONS));
}

static bool has_type_string(const struct source *source)
{
    const char *key;
    json_t *value;
    json_object_foreach(source->properties, key, value)
    {
        if (text_is(text_trimmed(key, strlen(key)), "", TYPE_STRING))
            return true;
    }
    return false;
}

static bool translate(struct knob *knob)
{
    if (!take_fields(knob))
        return false;
    if (!knob->has_any)
        return true;
    const char *type = knob->fields[TYPE];
    if (has_type_string(knob->source) || !*type) {
        model_warn(knob->loader->model, knob->source->name, "its %s properties are not used: %s",
                   KNOB_PREFIX,
                   *type ? "it has ot_controlbone_type too" : "it has no ot_knob_type");
        return true;
    }
    if (strcasecmp(type, "stick") == 0)
        type = "shaft";
    return put_string(knob, TYPE_STRING, join(knob, type, HANDLES, HANDLES)) && put_action(knob) &&
           put_string(knob, "ot_controlbone_animation",
                      join(knob, knob->fields[ANIMATION], ANIMATION_MIN, ANIMATION_MAX));
}

bool knobs_translate(struct loader *loader)
{
    for (size_t i = ROOT + 1; i < loader->source_count; i++) {
        if (json_object_size(loader->sources[i].properties) > 0 &&
            !translate(&(struct knob){.loader = loader, .source = &loader->sources[i]}))
            return false;
    }
    return true;
}
