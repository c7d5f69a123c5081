#include "dispatch.h"

#include "alloc.h"
#include "protocol_methods.h"
#include "spelling.h"

/* The tables end with NULL. */
static const struct method *find_in_tables(const struct method *const *tables,
                                           msgpack_object_str name)
{
    for (; *tables; tables++) {
        for (const struct method *method = *tables; method->name; method++) {
            if (string_is(name, method->name))
                return method;
        }
    }
    return NULL;
}

const struct method *method_find(const struct service *service, msgpack_object_str name)
{
    for (size_t i = 0; i < COUNT_OF(service->methods) && service->methods[i]; i++) {
        const struct method *method = find_in_tables(service->methods[i], name);
        if (method)
            return method;
    }
    return NULL;
}

static void reject_unknown(const char *typed, struct failure *failure)
{
    fail(failure, FAILURE_UNKNOWN_METHOD, "unknown method \"%s\"", typed);
    struct spelling spelling = {.typed = typed};
    for (const struct method_group *group = method_groups; group->title; group++) {
        for (const struct method_declaration *method = group->methods; method->name; method++)
            spelling_offer(&spelling, method->name);
    }
    spelling_suggest(&spelling, failure);
}

const struct method *method_require(const struct service *service, msgpack_object_str name,
                                    struct failure *failure)
{
    const struct method *method = method_find(service, name);
    if (method)
        return method;
    char typed[MAX_NAME];
    string_copy(name, typed, sizeof typed);
    if (string_is(name, typed) && method_declaration_find(typed))
        fail(failure, FAILURE_UNKNOWN_METHOD, "this interactd was built without %s", typed);
    else
        reject_unknown(typed, failure);
    return NULL;
}
