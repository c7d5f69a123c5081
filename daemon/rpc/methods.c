#include "alloc.h"
#include "call.h"
#include "spelling.h"

static const struct method *const tables[] = {device_methods, session_methods, path_methods};

const struct method *method_find(msgpack_object_str name, struct failure *failure)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct method *method = tables[i]; method->name; method++) {
            if (string_is(name, method->name))
                return method;
        }
    }

    char typed[MAX_NAME];
    string_copy(name, typed, sizeof typed);
    fail(failure, FAILURE_UNKNOWN_METHOD, "unknown method \"%s\"", typed);
    struct spelling spelling = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct method *method = tables[i]; method->name; method++)
            spelling_offer(&spelling, method->name);
    }
    spelling_suggest(&spelling, failure);
    return NULL;
}

struct player *call_player(struct call *call)
{
    int number = parameters_integer(call->parameters, "player", 1, call->session->player_count, 1);
    return call->session->players[number - 1];
}
