/* Listing, setting and resetting the lines of the user's files. */
#include "alloc.h"
#include "ascii.h"
#include "binding_edits.h"
#include "binding_listing.h"
#include "edit_review.h"
#include "method_tables.h"
#include "profile_folders.h"
#include "sandbox_policy.h"
#include "scope.h"
#include "view_job.h"

enum {
    MAX_LISTED_INPUTS = 256
};

#define CHANGE_PERMISSION "change what the player allows it; that is done outside the sandbox"

/* Sections and keys are in lower case. Returns "" for one that is not given. */
static const char *read_key(struct call *call, const char *parameter)
{
    char *key = (char *)parameters_text(call->parameters, parameter);
    if (!key)
        return "";
    ini_lower(key);
    ini_join_spaces(key);
    return key;
}

static struct view_job *create_job(struct call *call, const struct binding_scope *scope,
                                   view_work *work)
{
    struct view_job *job = view_job_create(call->service, scope, work);
    job->section = alloc_text(read_key(call, "class"));
    job->key = alloc_text(read_key(call, "action"));
    return job;
}

static bool write_list(struct view_job *job, struct failure *failure)
{
    write_listing(&job->base.result, &job->view, job->section, job->key, false);
    return true;
}

static bool write_list_in_detail(struct view_job *job, struct failure *failure)
{
    write_listing(&job->base.result, &job->view, job->section, job->key, true);
    return true;
}

static bool binding_list(struct call *call)
{
    struct binding_scope scope;
    if (!call_read_scope(call, &scope))
        return false;
    const char *section = read_key(call, "class");
    if (*section && !device_class_find(section, call->failure))
        return false;
    view_work *work = write_list;
    if (parameters_bool(call->parameters, "details"))
        work = write_list_in_detail;
    return call_run_job(call, &create_job(call, &scope, work)->base);
}

/* Where the user's files do not apply, the edit is made to the lines that the session keeps. */
static bool edit_unsaved(struct view_job *job, struct failure *failure)
{
    if (!job->view.unsaved)
        return true;
    const struct layers *layers = &job->view.layers;
    char *text = edit_apply(&job->edit, layers->files[layers->count - 1]->text);
    if (strlen(text) <= MAX_FILE_SIZE)
        job->unsaved = ini_parse("(not saved)", text);
    free(text);
    if (!job->unsaved)
        return fail(failure, FAILURE_LIMIT,
                    "the player's bindings would be larger than the limit of 1 MiB");
    return true;
}

/* Makes the edit that the job has found to be good. */
static bool commit_edit(struct call_job *base, struct call *call)
{
    if (call->failure->code != FAILURE_NONE)
        return false;
    struct view_job *job = (struct view_job *)base;
    const struct binding_scope *scope = &job->view.scope;
    if (job->unsaved) {
        session_set_unsaved(scope->session, scope->player, job->unsaved);
        if (call->result->depth > 0)
            writer_end(call->result);
        return true;
    }
    if (!call_may_save(call))
        return false;
    char *file = profile_file_name(scope->profile, *scope->app ? scope->app : NULL);
    call_save_line(call, file, &job->edit, job->continues);
    free(file);
    return true;
}

/* The inputs are one text, or a list of them. What is cut here is too long, and refused as that. */
static bool read_inputs(struct call *call, char out_text[MAX_INI_LINE + 1])
{
    static const struct parameter as_text = {"inputs", PARAMETER_TEXT, .limit = MAX_INI_LINE};
    static const struct parameter as_list = {"inputs", PARAMETER_TEXTS, .limit = MAX_LISTED_INPUTS,
                                             .item_limit = MAX_PATH_LENGTH};
    if (parameters_object(call->parameters, "inputs")->type != MSGPACK_OBJECT_ARRAY) {
        if (!parameters_check_as(call->parameters, &as_text))
            return false;
        snprintf(out_text, MAX_INI_LINE + 1, "%s", parameters_text(call->parameters, "inputs"));
        return true;
    }
    if (!parameters_check_as(call->parameters, &as_list))
        return false;
    size_t count;
    const char **items = parameters_texts(call->parameters, "inputs", &count);
    out_text[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(out_text);
        snprintf(out_text + length, MAX_INI_LINE + 1 - length, "%s%s", i ? ", " : "", items[i]);
    }
    return true;
}

static bool check_may_change(struct call *call)
{
    if (!sandbox_is_permission(read_key(call, "class"), read_key(call, "action")))
        return true;
    return !sandbox_forbids(call, CHANGE_PERMISSION);
}

static bool names_desk_input(const char *text)
{
    return ascii_case_find(text, "keyboard/") || ascii_case_find(text, "mouse/");
}

/* The user may later play the same app id through virtual devices, where such a line would type. */
static bool check_may_type(struct call *call, const char *inputs)
{
    bool is_macro = section_parse(read_key(call, "class")).kind == SECTION_MACROS;
    if (!names_desk_input(is_macro ? inputs : read_key(call, "action")))
        return true;
    return !sandbox_forbids(call, "save a line that presses a key or works the mouse");
}

static bool fill_slot(struct view_job *job, struct failure *failure)
{
    char *text = binding_edit_replace_slot(&job->view.table, &job->edit, job->slot, failure);
    if (!text)
        return false;
    free(job->text);
    job->text = text;
    job->edit.value = text;
    return true;
}

/* It leaves the result's map open, for what the save has to say. */
static bool examine_set(struct view_job *job, struct failure *failure)
{
    job->edit = binding_edit_set(job->section, job->key, job->text);
    if (job->slot > 0 && !fill_slot(job, failure))
        return false;
    if (!edit_check(&job->edit, failure) || !edit_unsaved(job, failure))
        return false;
    writer_begin_map(&job->base.result, NULL);
    return edit_review(&job->base.result, &job->view, &job->edit, failure);
}

static bool binding_set(struct call *call)
{
    char inputs[MAX_INI_LINE + 1];
    struct binding_scope scope;
    if (!read_inputs(call, inputs) || !call_read_scope(call, &scope) || !check_may_change(call))
        return false;
    if (!check_may_type(call, inputs))
        return false;
    struct view_job *job = create_job(call, &scope, examine_set);
    job->text = alloc_text(ini_trim(inputs));
    job->slot = (size_t)parameters_integer(call->parameters, "slot");
    job->continues = parameters_bool(call->parameters, "continues");
    job->base.conclude = commit_edit;
    return call_run_job(call, &job->base);
}

static bool examine_reset(struct view_job *job, struct failure *failure)
{
    job->edit = binding_edit_reset(job->section, job->key, false);
    return edit_unsaved(job, failure);
}

static bool examine_reset_of_options(struct view_job *job, struct failure *failure)
{
    job->edit = binding_edit_reset(job->section, job->key, true);
    return edit_unsaved(job, failure);
}

static bool covers_all_but_permissions(const struct edit *edit, const struct ini_line *line)
{
    if (sandbox_is_permission(line->section, line->key))
        return false;
    return binding_edit_reset(edit->section, edit->key, false).covers(edit, line);
}

static bool examine_sandboxed_reset(struct view_job *job, struct failure *failure)
{
    job->edit = (struct edit){
        .section = job->section,
        .key = job->key,
        .covers = covers_all_but_permissions,
    };
    return edit_unsaved(job, failure);
}

static bool examine_exact_reset(struct view_job *job, struct failure *failure)
{
    job->edit = (struct edit){.section = job->section, .key = job->key};
    return edit_unsaved(job, failure);
}

static view_work *choose_reset(const struct call *call)
{
    if (parameters_bool(call->parameters, "exact"))
        return examine_exact_reset;
    if (parameters_bool(call->parameters, "options"))
        return examine_reset_of_options;
    if (call->connection->sandbox)
        return examine_sandboxed_reset;
    return examine_reset;
}

static bool reset_in_every_game(struct call *call, const char *profile)
{
    struct edit edit = binding_edit_reset(read_key(call, "class"), read_key(call, "action"),
                                          parameters_bool(call->parameters, "options"));
    struct save_request request = {
        .work = profile_edit_all,
        .name = profile,
        .edits = &edit,
        .edit_count = 1,
    };
    return call_save(call, request);
}

static bool binding_reset(struct call *call)
{
    bool is_exact = parameters_bool(call->parameters, "exact");
    if (is_exact && !parameters_require(call->parameters, "class"))
        return false;
    if (is_exact && !parameters_require(call->parameters, "action"))
        return false;
    bool continues = parameters_bool(call->parameters, "continues");
    if (continues && !is_exact)
        return fail(call->failure, FAILURE_INVALID, "\"continues\" needs \"exact\"");
    struct binding_scope scope;
    if (!call_read_scope(call, &scope))
        return false;
    const char *section = read_key(call, "class");
    if (*section && !section_check(section, call->failure))
        return false;
    if (!check_may_change(call))
        return false;

    if (!*scope.app && !is_exact)
        return reset_in_every_game(call, scope.profile);
    struct view_job *job = create_job(call, &scope, choose_reset(call));
    job->continues = continues;
    job->base.conclude = commit_edit;
    return call_run_job(call, &job->base);
}

const struct method binding_methods[] = {
    {"binding.list", binding_list},
    {"binding.set", binding_set},
    {"binding.reset", binding_reset},
    {0},
};
