/* device.configure, which edits a device's section of interactd.ini. */
#include "alloc.h"
#include "ascii.h"
#include "method_tables.h"
#include "sandbox_policy.h"
#include "save.h"

enum {
    OWN_KEYS = 2, /* "match" and "like", which come before the caller's */
};

/* The section that the edits go to. */
struct target {
    char name[MAX_NAME + 1];
    const char *match;
    const char *like; /* the section that it goes over; or NULL */
};

static bool is_listed(const struct service *service, const struct device *device)
{
    return !device->whole && service_device_is_public(service, device);
}

/* Gives NULL if no device is plugged in that the text names. Fails if it names several. */
static bool find_device(const struct service *service, const char *text,
                        const struct device **out_device, struct failure *failure)
{
    const struct device *rival = NULL;
    enum device_match best = MATCH_NONE;
    *out_device = NULL;
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *device = service->devices[i];
        enum device_match match = device_match(text, device);
        if (match == MATCH_NONE || match < best || !is_listed(service, device))
            continue;
        rival = match == best ? device : NULL;
        if (match > best)
            *out_device = device;
        best = match;
    }
    if (!rival)
        return true;
    return fail(failure, FAILURE_INVALID, "\"%s\" could be %s or %s; give one of these ids", text,
                (*out_device)->id, rival->id);
}

static const struct device_rule *find_named_rule(const struct device_rules *rules, const char *text)
{
    for (size_t i = 0; i < rules->count; i++) {
        const struct device_rule *rule = &rules->rules[i];
        if (ascii_case_equal(rule->name, text))
            return rule;
        if (rule->match && ini_names_are_alike(rule->match, text))
            return rule;
    }
    return NULL;
}

static bool is_shared(const struct service *service, const struct device_rules *rules,
                      const struct device_rule *rule, const struct device *device)
{
    for (size_t i = 0; i < service->device_count; i++) {
        const struct device *other = service->devices[i];
        if (other != device && is_listed(service, other) && device_rules_find(rules, other) == rule)
            return true;
    }
    return false;
}

static bool is_taken(const struct device_rules *rules, const char *name)
{
    uint32_t index;
    return name_map_find(&rules->names, name, strlen(name), &index);
}

/* The name may be NULL. */
static bool take_section(const struct device_rule *rule, const char *name, struct target *target,
                         struct failure *failure)
{
    if (name && !ascii_case_equal(name, rule->name))
        return fail(failure, FAILURE_EXISTS,
                    "the device is already called \"%s\", which bindings may use; rename it "
                    "in " SERVICE_FILE,
                    rule->name);
    snprintf(target->name, sizeof target->name, "%s", rule->name);
    target->match = rule->match;
    if (rule->like)
        target->like = rule->like->value;
    return true;
}

static bool make_section(const struct device_rules *rules, const struct device *device,
                         const char *name, struct target *target, struct failure *failure)
{
    target->match = device->id;
    for (int number = 1; !name && (number == 1 || is_taken(rules, target->name)); number++)
        snprintf(target->name, sizeof target->name, "%s%d", device->device_class->name, number);
    if (!name)
        return true;
    snprintf(target->name, sizeof target->name, "%s", name);
    ini_lower(target->name);
    if (is_taken(rules, target->name))
        return fail(failure, FAILURE_EXISTS, "another device is called \"%s\"", target->name);
    return true;
}

/* The text names a section, which needs no device to be plugged in, or else one device. */
static bool choose_section(struct call *call, const struct device_rules *rules, const char *text,
                           const char *name, struct target *target)
{
    const struct device_rule *rule = find_named_rule(rules, text);
    if (rule)
        return take_section(rule, name, target, call->failure);
    const struct device *device;
    if (!find_device(call->service, text, &device, call->failure))
        return false;
    if (!device)
        return fail(
            call->failure, FAILURE_NOT_FOUND,
            "there is no device \"%s\"; `interactctl devices` shows those that are plugged in",
            text);

    rule = device_rules_find(rules, device);
    if (!rule)
        return make_section(rules, device, name, target, call->failure);
    if (is_shared(call->service, rules, rule, device)) {
        target->like = rule->path_name;
        return make_section(rules, device, name, target, call->failure);
    }
    /* A new name says that this is a second stick, and not the first one on another port. */
    if (name && !ascii_case_equal(name, rule->name) &&
        device_match(rule->match, device) == MATCH_NONE)
        return make_section(rules, device, name, target, call->failure);
    return take_section(rule, name, target, call->failure);
}

/* "like" is left out of the trial, since the section that it names is not in that. */
static bool check_edits(const struct service *service, const struct edit *edits, size_t count,
                        struct failure *failure)
{
    for (size_t i = 0; i < count; i++) {
        if (edits[i].value && !edit_check(&edits[i], failure))
            return false;
    }
    char *matching = edit_apply(&edits[0], "");
    char *text = edits_apply(edits + OWN_KEYS, count - OWN_KEYS, matching);
    struct device_rules *rules = device_rules_create(ini_parse("", text));
    device_rules_resolve(rules, service->user_files.store, NULL, NULL);
    bool is_valid = problems_check(&rules->problems, failure);
    device_rules_destroy(rules);
    free(text);
    free(matching);
    return is_valid;
}

static bool read_edit(struct call *call, const msgpack_object_kv *pair, struct edit *edit)
{
    const msgpack_object *given = &pair->val;
    bool is_value_long = given->type == MSGPACK_OBJECT_STR && given->via.str.size > MAX_INI_LINE;
    if (pair->key.via.str.size > MAX_INI_LINE || is_value_long)
        return fail(call->failure, FAILURE_LIMIT, "a line is longer than the limit of 4 KiB");
    char *key = (char *)object_to_text(&pair->key, call->parameters->zone);
    const char *value = object_to_text(given, call->parameters->zone);
    if (!key || (!value && given->type != MSGPACK_OBJECT_NIL))
        return fail(call->failure, FAILURE_INVALID,
                    "each of \"settings\" is a string, or null to remove it");
    ini_lower(key);
    edit->key = key;
    edit->value = value;
    return true;
}

/* Without a line of its own, a section has the pin and the profile of the one that it is like. */
static void spell_out_removal(struct edit *edit)
{
    if (!edit->value && strcmp(edit->key, "player") == 0)
        edit->value = "auto";
    if (!edit->value && strcmp(edit->key, "profile") == 0)
        edit->value = "";
}

static bool save_section(struct call *call, const struct device_rules *rules,
                         const struct target *target, const msgpack_object_map *map)
{
    char section[sizeof target->name + sizeof "device "];
    snprintf(section, sizeof section, "device %s", target->name);
    struct edit edits[OWN_KEYS + MAX_DEVICE_KEYS] = {
        {section, "match", target->match, NULL},
        {section, "like", target->like, NULL},
    };
    size_t count = OWN_KEYS + map->size;
    for (uint32_t i = 0; i < map->size; i++) {
        struct edit *edit = &edits[OWN_KEYS + i];
        *edit = (struct edit){.section = section, .key = ""};
        if (!read_edit(call, &map->ptr[i], edit))
            return false;
        if (target->like)
            spell_out_removal(edit);
    }
    if (!check_edits(call->service, edits, count, call->failure))
        return false;
    writer_begin_map(call->result, NULL);
    writer_text(call->result, "name", target->name);
    writer_text(call->result, "file", rules->file->file);
    return call_save_edits(call, SERVICE_FILE, edits, count);
}

static bool device_configure(struct call *call)
{
    const char *text = parameters_text(call->parameters, "device");
    const char *name = parameters_text(call->parameters, "name");
    const msgpack_object_map *map = parameters_map(call->parameters, "settings");
    if (!call_may_save(call))
        return false;

    /* A save of a moment ago may not have been noticed yet. */
    service_follow_files(call->service, call->now);
    struct device_rules *rules = service_read_rules(call->service);
    struct target target = {0};
    bool is_saving =
        choose_section(call, rules, text, name, &target) && save_section(call, rules, &target, map);
    device_rules_destroy(rules);
    return is_saving;
}

const struct method device_settings_methods[] = {
    {"device.configure", device_configure},
    {0},
};
