#include "alloc.h"
#include "binding_edits.h"
#include "binding_listing.h"
#include "edit_review.h"
#include "inquiry.h"
#include "profiles.h"
#include "sandbox_policy.h"

enum {
    MAX_LISTED_INPUTS = 256
};

#define CHANGE_PERMISSION "change what the player allows it; that is done outside the sandbox"

/* The texts of an inquiry. */
enum {
    SECTION,
    KEY,
    INPUTS,
};

/* Sections and keys are in lower case. Returns "" for one that is not given. */
static const char *read_key(struct call *call, const char *parameter)
{
    char *key = (char *)parameters_text(call->parameters, parameter, MAX_PATH_LENGTH);
    if (key)
        ini_lower(key);
    return key ? ini_trim(key) : "";
}

static void write_list(struct inquiry *inquiry)
{
    write_listing(&inquiry->result, &inquiry->view, inquiry->texts[SECTION], inquiry->texts[KEY],
                  false);
}

static void write_list_in_detail(struct inquiry *inquiry)
{
    write_listing(&inquiry->result, &inquiry->view, inquiry->texts[SECTION], inquiry->texts[KEY],
                  true);
}

static bool binding_list(struct call *call)
{
    bool details = parameters_bool(call->parameters, "details", false);
    const char *section = read_key(call, "class");
    const char *key = read_key(call, "action");
    struct binding_scope scope;
    if (!call_read_scope(call, &scope) || (*section && !device_class_find(section, call->failure)))
        return false;
    call_inquire(call, &scope, (const char *[3]){section, key},
                 details ? write_list_in_detail : write_list, NULL);
    return true;
}

static void edit_unsaved(struct inquiry *inquiry)
{
    const struct layers *layers = &inquiry->view.layers;
    if (!inquiry->view.unsaved)
        return;
    char *text = edit_apply(&inquiry->edit, layers->files[layers->count - 1]->text);
    if (strlen(text) > MAX_FILE_SIZE)
        fail(&inquiry->failure, FAILURE_LIMIT,
             "the player's bindings would be larger than the limit of 1 MiB");
    else
        inquiry->unsaved = ini_parse("(not saved)", text);
    free(text);
}

static bool commit(struct call *call, struct inquiry *inquiry)
{
    const struct binding_scope *scope = &inquiry->view.scope;
    if (inquiry->unsaved) {
        session_set_unsaved(scope->session, scope->player, inquiry->unsaved);
        if (call->result->depth > 0)
            writer_end(call->result);
        return true;
    }
    if (!call_may_save(call))
        return false;
    char *name = profile_file_name(scope->profile, *scope->app ? scope->app : NULL);
    call_await(call, save_edits(call->service, name, &inquiry->edit, 1));
    free(name);
    return true;
}

static const char *read_inputs(struct call *call, char text[MAX_INI_LINE + 1])
{
    parameters_require(call->parameters, "inputs");
    const msgpack_object *given = object_get(call->parameters->map, "inputs");
    if (!given || given->type != MSGPACK_OBJECT_ARRAY)
        return parameters_text(call->parameters, "inputs", MAX_INI_LINE);
    size_t count;
    const char **items =
        parameters_texts(call->parameters, "inputs", MAX_PATH_LENGTH, MAX_LISTED_INPUTS, &count);
    text[0] = '\0';
    /* What is cut here is too long for a line, and refused as that. */
    for (size_t i = 0, length = 0; i < count; i++, length = strlen(text))
        snprintf(text + length, MAX_INI_LINE + 1 - length, "%s%s", i ? ", " : "", items[i]);
    return text;
}

/* It leaves the result's map open, for what the save has to say. */
static void examine_set(struct inquiry *inquiry)
{
    char *const *texts = inquiry->texts;
    inquiry->edit = binding_edit_set(texts[SECTION], texts[KEY], texts[INPUTS]);
    if (!edit_check(&inquiry->edit, &inquiry->failure))
        return;
    edit_unsaved(inquiry);
    writer_begin_map(&inquiry->result, NULL);
    edit_review(&inquiry->result, &inquiry->view, &inquiry->edit, &inquiry->failure);
}

static bool binding_set(struct call *call)
{
    char joined[MAX_INI_LINE + 1];
    parameters_require(call->parameters, "class");
    parameters_require(call->parameters, "action");
    const char *section = read_key(call, "class");
    const char *key = read_key(call, "action");
    char *inputs = (char *)read_inputs(call, joined);
    struct binding_scope scope;
    if (!call_read_scope(call, &scope))
        return false;
    if (sandbox_is_permission(section, key) && sandbox_forbids(call, CHANGE_PERMISSION))
        return false;
    call_inquire(call, &scope, (const char *[3]){section, key, ini_trim(inputs)}, examine_set,
                 commit);
    return true;
}

static void examine_reset(struct inquiry *inquiry)
{
    inquiry->edit = binding_edit_reset(inquiry->texts[SECTION], inquiry->texts[KEY], false);
    edit_unsaved(inquiry);
}

static void examine_reset_of_options(struct inquiry *inquiry)
{
    inquiry->edit = binding_edit_reset(inquiry->texts[SECTION], inquiry->texts[KEY], true);
    edit_unsaved(inquiry);
}

static bool covers_all_but_permissions(const struct edit *edit, const struct ini_line *line)
{
    return !sandbox_is_permission(line->section, line->key) &&
           binding_edit_reset(edit->section, edit->key, false).covers(edit, line);
}

static void examine_sandboxed_reset(struct inquiry *inquiry)
{
    inquiry->edit = (struct edit){inquiry->texts[SECTION], inquiry->texts[KEY], NULL,
                                  covers_all_but_permissions};
    edit_unsaved(inquiry);
}

static void examine_exact_reset(struct inquiry *inquiry)
{
    inquiry->edit = (struct edit){inquiry->texts[SECTION], inquiry->texts[KEY], NULL, NULL};
    edit_unsaved(inquiry);
}

static bool binding_reset(struct call *call)
{
    bool options = parameters_bool(call->parameters, "options", false);
    bool exact = parameters_bool(call->parameters, "exact", false);
    if (exact) {
        parameters_require(call->parameters, "class");
        parameters_require(call->parameters, "action");
    }
    const char *section = read_key(call, "class");
    const char *key = read_key(call, "action");
    struct binding_scope scope;
    if (!call_read_scope(call, &scope))
        return false;
    if (*section && strcmp(section, "settings") != 0 && strcmp(section, "remap") != 0 &&
        strcmp(section, "haptics") != 0 && !device_class_find(section, call->failure))
        return false;
    if (sandbox_is_permission(section, key) && sandbox_forbids(call, CHANGE_PERMISSION))
        return false;
    if (!*scope.app && !exact) {
        struct edit edit = binding_edit_reset(section, key, options);
        call_await(call, profile_edit_all(call->service, scope.profile, &edit));
        return true;
    }
    inquiry_work *examine = examine_reset;
    if (exact)
        examine = examine_exact_reset;
    else if (options)
        examine = examine_reset_of_options;
    else if (call->connection->sandbox)
        examine = examine_sandboxed_reset;
    call_inquire(call, &scope, (const char *[3]){section, key}, examine, commit);
    return true;
}

const struct method binding_methods[] = {
    {"binding.list", binding_list, USES_FILES},
    {"binding.set", binding_set, USES_FILES},
    {"binding.reset", binding_reset, USES_FILES},
    {0},
};
