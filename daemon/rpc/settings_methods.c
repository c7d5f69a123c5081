/* The methods for tools that look after the user's settings. */
#include "alloc.h"
#include "descriptions.h"
#include "inquiry.h"
#include "known_apps.h"
#include "save.h"

enum {
    MAX_DEVICE_KEYS = 70
};

static bool app_list(struct call *call)
{
    if (!parameters_check(call->parameters))
        return false;
    char **apps = known_apps_list(call->service->user_files.store);
    writer_begin_list(call->result, NULL);
    for (char **app = apps; *app; app++) {
        writer_begin_map(call->result, NULL);
        writer_text(call->result, "app", *app);
        writer_bool(call->result, "running", service_find_game(call->service, *app) != NULL);
        writer_end(call->result);
    }
    writer_end(call->result);
    store_free_list(apps);
    return true;
}

static void check_service_file(struct settings *file, struct problems *problems)
{
    struct device_rules *rules = device_rules_create(settings_ref(file));
    problems_add_all(problems, &rules->problems);
    device_rules_destroy(rules);
}

static void check_descriptions(struct settings *file, struct problems *problems)
{
    struct descriptions descriptions = {0};
    descriptions_read(&descriptions, file, problems);
    descriptions_finish(&descriptions);
}

/* Without a function, as a user file. */
static void check_file(struct inquiry *inquiry, void (*check)(struct settings *, struct problems *))
{
    struct settings *file = settings_parse(inquiry->texts[0], inquiry->texts[1]);
    struct problems problems = {0};
    if (check)
        check(file, &problems);
    else
        binding_view_check(&inquiry->view, file, false, &problems);
    writer_begin_map(&inquiry->result, NULL);
    write_problems(&inquiry->result, &problems, NULL);
    writer_end(&inquiry->result);
    problems_finish(&problems);
    settings_unref(file);
}

static void check_as_user_file(struct inquiry *inquiry)
{
    check_file(inquiry, NULL);
}

static void check_as_service_file(struct inquiry *inquiry)
{
    check_file(inquiry, check_service_file);
}

static void check_as_descriptions(struct inquiry *inquiry)
{
    check_file(inquiry, check_descriptions);
}

static bool settings_check(struct call *call)
{
    static const char *const kinds[] = {"user", "service", "devices", NULL};
    static void (*const checks[])(struct inquiry *) = {check_as_user_file, check_as_service_file,
                                                       check_as_descriptions};
    parameters_require(call->parameters, "text");
    const char *text = parameters_text(call->parameters, "text", MAX_FILE_SIZE);
    const char *name = parameters_text(call->parameters, "name", MAX_PATH_LENGTH);
    int kind = parameters_choice(call->parameters, "kind", kinds);
    const char *app = parameters_file_name(call->parameters, "app");
    if (!parameters_check(call->parameters))
        return false;
    struct binding_scope scope = {.session = app ? NULL : call->session, .player = 1};
    snprintf(scope.app, sizeof scope.app, "%s", app ? app : "");
    device_rules_slot_profile(NULL, scope.player, scope.profile);
    call_inquire(call, &scope, (const char *[3]){name ? name : "user.ini", text}, checks[kind],
                 NULL);
    return true;
}

static const struct device *find_device(const struct service *service, const char *text)
{
    struct device_rule wanted = {.match = text};
    for (size_t i = 0; i < service->device_count; i++) {
        if (service_device_is_public(service, service->devices[i]) &&
            device_rule_matches(&wanted, service->devices[i]))
            return service->devices[i];
    }
    return NULL;
}

/*
 * Finds the section for what the user calls a device, which need not be plugged in if it has one.
 */
static const struct device_rule *find_rule(const struct device_rules *rules,
                                           const struct device *device, const char *text)
{
    for (size_t i = 0; i < rules->count; i++) {
        const struct device_rule *rule = &rules->rules[i];
        if (strcasecmp(rule->name, text) == 0 ||
            (rule->match && strcasecmp(rule->match, text) == 0))
            return rule;
    }
    return device ? device_rules_find(rules, device) : NULL;
}

static void invent_name(const struct device_rules *rules, const struct device *device,
                        char out_name[MAX_NAME + 1])
{
    uint32_t index;
    int count = 1;
    do
        snprintf(out_name, MAX_NAME + 1, "%s%d", device->device_class->name, count++);
    while (name_map_find(&rules->names, out_name, strlen(out_name), &index));
}

/* Gives the name of the device's section, and what it matches. */
static bool choose_section(struct call *call, const struct device_rules *rules, const char *text,
                           const char *name, char out_name[MAX_NAME + 1], const char **out_match)
{
    const struct device *device = find_device(call->service, text);
    const struct device_rule *rule = find_rule(rules, device, text);
    /* A new name says that this is a second stick, and not the first one on another port. */
    if (rule && device && name && strcasecmp(name, rule->name) != 0 &&
        !device_rule_matches(rule, device))
        rule = NULL;
    uint32_t index;
    if (!rule && !device)
        return fail(
            call->failure, FAILURE_NOT_FOUND,
            "there is no device \"%s\"; `interactctl devices` shows those that are plugged in",
            text);
    if (rule && name && strcasecmp(name, rule->name) != 0)
        return fail(call->failure, FAILURE_EXISTS,
                    "the device is already called \"%s\", which bindings may use; rename it "
                    "in " SERVICE_FILE,
                    rule->name);
    if (!rule && !name)
        invent_name(rules, device, out_name);
    else
        snprintf(out_name, MAX_NAME + 1, "%s", rule ? rule->name : name);
    setting_lower(out_name);
    if (!rule && name_map_find(&rules->names, out_name, strlen(out_name), &index))
        return fail(call->failure, FAILURE_EXISTS, "another device is called \"%s\"", out_name);
    *out_match = rule && rule->match ? rule->match : device ? device->id : "";
    return true;
}

static bool check_device_edits(const struct edit *edits, size_t count, struct failure *failure)
{
    for (size_t i = 0; i < count; i++) {
        if (edits[i].value && !edit_check(&edits[i], failure))
            return false;
    }
    char *text = edits_apply(edits, count, "");
    struct settings *file = settings_parse("", text);
    struct problems problems = {0};
    check_service_file(file, &problems);
    bool valid = problems_check_causes(&problems, failure);
    settings_unref(file);
    free(text);
    return valid;
}

static bool read_device_edits(struct call *call, const msgpack_object_map *map, const char *section,
                              struct edit *out_edits)
{
    for (uint32_t i = 0; i < map->size; i++) {
        const msgpack_object *given = &map->ptr[i].val;
        if (map->ptr[i].key.via.str.size > MAX_INI_LINE ||
            (given->type == MSGPACK_OBJECT_STR && given->via.str.size > MAX_INI_LINE))
            return fail(call->failure, FAILURE_LIMIT, "a line is longer than the limit of 4 KiB");
        char *key = (char *)object_to_text(&map->ptr[i].key, call->parameters->zone);
        const char *value = object_to_text(&map->ptr[i].val, call->parameters->zone);
        if (!key || (!value && map->ptr[i].val.type != MSGPACK_OBJECT_NIL))
            return fail(call->failure, FAILURE_INVALID,
                        "each of \"settings\" is a string, or null to remove it");
        setting_lower(key);
        out_edits[i] = (struct edit){section, key, value, NULL};
    }
    return true;
}

static bool device_configure(struct call *call)
{
    parameters_require(call->parameters, "device");
    parameters_require(call->parameters, "settings");
    const char *text = parameters_text(call->parameters, "device", MAX_NAME);
    const char *wanted_name = parameters_text(call->parameters, "name", MAX_NAME);
    const msgpack_object_map *map =
        parameters_map(call->parameters, "settings", MAX_DEVICE_KEYS - 1);
    if (!parameters_check(call->parameters) || !call_may_save(call))
        return false;

    struct device_rules *rules = service_read_rules(call->service);
    char name[MAX_NAME + 1] = "";
    char section[sizeof name + sizeof "device "];
    struct edit edits[MAX_DEVICE_KEYS] = {{section, "match", NULL, NULL}};
    bool valid = choose_section(call, rules, text, wanted_name, name, &edits[0].value);
    snprintf(section, sizeof section, "device %s", name);
    valid = valid && read_device_edits(call, map, section, edits + 1) &&
            check_device_edits(edits, 1 + map->size, call->failure);
    if (valid) {
        writer_begin_map(call->result, NULL);
        writer_text(call->result, "name", name);
        writer_text(call->result, "file", rules->file->file);
        writer_end(call->result);
        call_await(call, save_edits(call->service, SERVICE_FILE, edits, 1 + map->size));
    }
    device_rules_destroy(rules);
    return valid;
}

static bool service_follow(struct call *call)
{
    if (!parameters_check(call->parameters))
        return false;
    connection_follow_service(call->connection, true);
    user_files_trim(&call->service->user_files); /* so that the watch starts before the reply */
    return true;
}

const struct method settings_methods[] = {
    {"service.follow", service_follow, 0},
    {"app.list", app_list, USES_FILES},
    {"settings.check", settings_check, USES_FILES},
    {"device.configure", device_configure, USES_FILES},
    {0},
};
