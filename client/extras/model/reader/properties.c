#include "properties.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "knobs.h"
#include "property_text.h"
#include "utf8.h"

static const char CONTROL[] = "ot_controlbone_";
static const char OURS[] = "interact_";

static const char *const colliders[] = {"mesh", "none", NULL};

/* Takes a number, or a string that is one. Returns NaN for anything else. */
static double number_of(const json_t *value)
{
    if (json_is_number(value))
        return json_number_value(value);
    struct text text = text_of(value);
    char *end;
    double number = strtod(text.start, &end);
    if (text.length == 0 || end != text.start + text.length)
        return NAN;
    return number;
}

static bool read_integer(const json_t *value, uint32_t *out_integer)
{
    double number = number_of(value);
    if (!(number >= 0 && number <= UINT32_MAX && number == floor(number)))
        return false;
    *out_integer = (uint32_t)number;
    return true;
}

static bool read_control_string(struct loader *loader, struct node *node, int part,
                                const json_t *value)
{
    struct text text = text_of(value);
    if (!json_is_string(value) || utf8_valid_length(text.start, text.length) < text.length)
        return loader_fail(loader, "invalid", node->name, "%s%s must be a string, in UTF-8",
                           CONTROL, control_keys[part]);
    if (text.length == 0)
        return true;
    free(node->control[part]);
    node->control[part] = strndup(text.start, text.length);
    if (!node->control[part])
        return loader_out_of_memory(loader);
    return true;
}

/* Older versions of Blender have no booleans, and FBX writes them as numbers. */
static bool read_flag(struct loader *loader, const struct node *node, const char *name,
                      const json_t *value, bool *out_flag)
{
    struct text text = text_of(value);
    *out_flag = json_is_true(value) || number_of(value) == 1 || text_is(text, "", "true");
    if (*out_flag || json_is_false(value) || number_of(value) == 0 || text_is(text, "", "false"))
        return true;
    return loader_fail(loader, "invalid", node->name, "%s%s must be true or false, or 1 or 0", OURS,
                       name);
}

static bool read_attach(struct loader *loader, struct node *node, const json_t *value)
{
    node->holding.attach = (interact_attach)text_choose(value, attach_names);
    if (attach_names[node->holding.attach])
        return true;
    return loader_fail(loader, "invalid", node->name,
                       "%sattach must be none, left, right, either, support or socket", OURS);
}

static bool read_anchor(struct loader *loader, struct node *node, const json_t *value)
{
    node->anchor = (interact_anchor)text_choose(value, anchor_names);
    if (anchor_names[node->anchor])
        return true;
    return loader_fail(loader, "invalid", node->name, "%sanchor must be none, position or facing",
                       OURS);
}

static bool read_socket(struct loader *loader, struct node *node, const json_t *value)
{
    double radius = number_of(value);
    if (!(radius >= 0 && radius <= MAX_COORDINATE))
        return loader_fail(loader, "invalid", node->name, "%ssocket must be a radius in metres",
                           OURS);
    node->holding.socket = (float)radius;
    return true;
}

static bool is_meant_for_us(struct text key)
{
    static const char *const prefixes[] = {OURS,    "ot_",         "ot-",          "ot ",
                                           "knob_", "controlbone", "control_bone", NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++) {
        if (text_starts_with(key, *prefix))
            return true;
    }
    return false;
}

static bool read_property(struct loader *loader, struct node *node, struct text key,
                          const json_t *value)
{
    struct traits *traits = &node->traits;
    for (int i = 0; i < CONTROL_STRING_COUNT; i++) {
        if (text_is(key, CONTROL, control_keys[i]))
            return read_control_string(loader, node, i, value);
    }
    for (int i = 0; i < INTEGER_TRAIT_COUNT; i++) {
        if (!text_is(key, OURS, integer_keys[i]))
            continue;
        traits->has_integer[i] = read_integer(value, &traits->integers[i]);
        if (traits->has_integer[i])
            return true;
        return loader_fail(loader, "invalid", node->name,
                           "%s%s must be a whole number from 0 to 4294967295", OURS,
                           integer_keys[i]);
    }
    if (text_is(key, OURS, "role")) {
        traits->role = (interact_role)text_choose(value, role_names);
        if (role_names[traits->role])
            return true;
        return loader_fail(loader, "invalid", node->name,
                           "%srole must be obstacle, interactable, teleport, panel or climb", OURS);
    }
    if (text_is(key, OURS, "whole"))
        return read_flag(loader, node, "whole", value, &node->holding.whole);
    if (text_is(key, OURS, "pull"))
        return read_flag(loader, node, "pull", value, &node->holding.pull);
    if (text_is(key, OURS, "attach"))
        return read_attach(loader, node, value);
    if (text_is(key, OURS, "anchor"))
        return read_anchor(loader, node, value);
    if (text_is(key, OURS, "socket"))
        return read_socket(loader, node, value);
    if (text_is(key, OURS, "collider")) {
        traits->only_drawn = text_is(text_of(value), "", "none");
        if (colliders[text_choose(value, colliders)])
            return true;
        return loader_fail(loader, "invalid", node->name, "%scollider must be mesh or none", OURS);
    }
    if (text_starts_with(key, "single_bone_"))
        model_warn(loader->model, node->name,
                   "the property \"%.*s\" is of Outerra's oldest form, which is not read; use %s*",
                   (int)key.length, key.start, KNOB_PREFIX);
    else if (is_meant_for_us(key))
        model_warn(loader->model, node->name, "the property \"%.*s\" is not known; is it misspelt?",
                   (int)key.length, key.start);
    return true;
}

bool properties_read(struct loader *loader, const struct source *source, struct node *node)
{
    const char *key;
    json_t *value;
    json_object_foreach(source->properties, key, value)
    {
        if (!read_property(loader, node, text_trimmed(key, strlen(key)), value))
            return false;
    }
    if (node_is_control(node) || source->is_handle) {
        node->traits.is_worked = true;
        node->traits.role = INTERACT_ROLE_OBSTACLE; /* below it, any other would not count as it */
    }
    return true;
}

/* Returns what follows the first semicolon of a source's type. */
static const char *handles_of(const struct source *source)
{
    const char *key;
    json_t *value;
    json_object_foreach(source->properties, key, value)
    {
        if (text_is(text_trimmed(key, strlen(key)), CONTROL, control_keys[CONTROL_TYPE]))
            return strchrnul(text_of(value).start, ';');
    }
    return "";
}

/* `names` has every node's name. This sets those of the source's handles to true. */
static void note_handles(struct loader *loader, const struct source *source, json_t *names)
{
    for (const char *rest = handles_of(source); *rest;) {
        rest++; /* past the separator */
        size_t length = strcspn(rest, ",;");
        struct text name = text_trimmed(rest, length);
        rest += length;
        if (json_object_getn(names, name.start, name.length))
            json_object_setn_new_nocheck(names, name.start, name.length, json_true());
        else if (name.length > 0)
            model_warn(loader->model, source->name,
                       "its control names the handle \"%.*s\", but no node has that name",
                       (int)name.length, name.start);
    }
}

bool properties_mark_handles(struct loader *loader)
{
    json_t *names = json_object();
    bool listed = true;
    for (size_t i = 0; listed && i < loader->source_count; i++)
        listed = json_object_set_new_nocheck(names, loader->sources[i].name, json_false()) == 0;
    for (size_t i = 0; listed && i < loader->source_count; i++)
        note_handles(loader, &loader->sources[i], names);
    for (size_t i = ROOT + 1; i < loader->source_count; i++) {
        struct source *source = &loader->sources[i];
        source->is_handle = *source->name && json_is_true(json_object_get(names, source->name));
    }
    json_decref(names);
    if (!listed)
        return loader_out_of_memory(loader);
    return true;
}

void properties_warn_of_strays(struct loader *loader)
{
    for (size_t i = 0; i < loader->model->node_count; i++) {
        if (node_is_control(&loader->model->nodes[i]))
            return;
    }
    const char *prefix = CONTROL;
    if (!memmem(loader->bytes, loader->size, prefix, strlen(prefix)))
        prefix = KNOB_PREFIX;
    if (memmem(loader->bytes, loader->size, prefix, strlen(prefix)))
        model_warn(loader->model, NULL,
                   "it has %s properties, but no control; put them on an object or a bone, and "
                   "not on its data",
                   prefix);
}
