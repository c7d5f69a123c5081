#include "method_listing.h"

#include "dispatch.h"
#include "protocol_methods.h"

static const char *const sandbox_names[] = {
    [SANDBOX_REFUSED] = "refused",
    [SANDBOX_WITH_SESSION] = "with_session",
    [SANDBOX_ALLOWED] = "allowed",
};

static void write_parameter(struct writer *result, const struct parameter *parameter)
{
    writer_begin_map(result, NULL);
    writer_text(result, "name", parameter->name);
    writer_text(result, "type", parameter_type_names[parameter->type]);
    writer_bool(result, "required", parameter->is_required);
    if (parameter->initial != 0)
        writer_number(result, "default", parameter->initial);
    if (parameter->type == PARAMETER_INTEGER) {
        writer_integer(result, "min", parameter->lowest);
        writer_integer(result, "max", parameter->highest);
    }
    if (parameter->choices) {
        writer_begin_list(result, "choices");
        for (const char *const *choice = parameter->choices; *choice; choice++)
            writer_text(result, NULL, *choice);
        writer_end(result);
    }
    if (parameter->meaning)
        writer_text(result, "meaning", parameter->meaning);
    writer_end(result);
}

static void write_method(struct writer *result, const struct method_group *group,
                         const struct method_declaration *method)
{
    writer_begin_map(result, NULL);
    writer_text(result, "method", method->name);
    writer_text(result, "group", group->title);
    writer_text(result, "summary", method->summary);
    if (method->result)
        writer_text(result, "result", method->result);
    writer_bool(result, "needs_session", method->needs_session);
    writer_bool(result, "restored", method->restore.how != HOW_NEVER);
    writer_text(result, "sandbox", sandbox_names[method->sandbox]);
    writer_begin_list(result, "parameters");
    for (const struct parameter *row = method->parameters; row && row->name; row++)
        write_parameter(result, row);
    writer_end(result);
    writer_end(result);
}

bool method_list(struct call *call)
{
    writer_begin_list(call->result, NULL);
    for (const struct method_group *group = method_groups; group->title; group++) {
        for (const struct method_declaration *method = group->methods; method->name; method++) {
            msgpack_object_str name = {.size = (uint32_t)strlen(method->name), .ptr = method->name};
            if (method_find(call->service, name))
                write_method(call->result, group, method);
        }
    }
    writer_end(call->result);
    return true;
}
