#include "alloc.h"
#include "call.h"
#include "sandbox_policy.h"
#include "save.h"
#include "spelling.h"

const struct method *method_find(const struct service *service, msgpack_object_str name,
                                 struct failure *failure)
{
    char typed[MAX_NAME];
    string_copy(name, typed, sizeof typed);
    struct spelling spelling = {.typed = typed};
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < COUNT_OF(service->methods) && service->methods[i]; i++) {
            for (const struct method *const *table = service->methods[i]; *table; table++)
                for (const struct method *method = *table; method->name; method++) {
                    if (string_is(name, method->name))
                        return method;
                    if (pass)
                        spelling_offer(&spelling, method->name);
                }
        }
    fail(failure, FAILURE_UNKNOWN_METHOD, "unknown method \"%s\"", typed);
    spelling_suggest(&spelling, failure);
    return NULL;
}

struct player *call_player(struct call *call)
{
    int number = parameters_integer(call->parameters, "player", 1, call->session->player_count, 1);
    return session_player(call->session, number);
}

bool call_read_value(struct call *call, const msgpack_object *object, const char *name,
                     enum value_type type, union value *out_value)
{
    static const char *const forms[VALUE_TYPE_COUNT] = {
        [VALUE_BUTTON] = "true or false",
        [VALUE_AXIS] = "a finite number",
        [VALUE_VEC2] = "an array of 2 finite numbers",
        [VALUE_VEC3] = "an array of 3 finite numbers",
        [VALUE_DELTA] = "a finite number",
        [VALUE_DELTA2] = "an array of 2 finite numbers",
        [VALUE_POSE] = "null, or 7 finite numbers with a rotation that is not zero",
        [VALUE_INTEGER] = "a whole number",
        [VALUE_TEXT] = "a string",
    };
    return object_to_value(object, type, call->parameters->zone, out_value) ||
           fail(call->failure, FAILURE_INVALID, "\"%s\" (%s) must be %s", name,
                value_type_names[type], forms[type]);
}

bool call_may_save(struct call *call)
{
    if (call->session && !call->session->user_files)
        return fail(call->failure, FAILURE_INVALID,
                    "a session without \"profiles\" cannot change the user's files");
    /* Only the games that are remembered count towards a sandbox's limit. */
    bool is_game = call->session && session_is_game(call->session);
    return is_game ||
           !sandbox_forbids(call, "save bindings unless it has actions and is remembered");
}

static bool finish_save(struct call *call)
{
    struct save *save = call->connection->save;
    call->connection->save = NULL;
    if (save->job.failure.code != FAILURE_NONE)
        *call->failure = save->job.failure;
    write_change(call->result, &save->change, sandbox_hidden_folder(call->connection));
    writer_end(call->result);
    save_release(save);
    return call->failure->code == FAILURE_NONE;
}

void call_await(struct call *call, struct save *save)
{
    if (call->result->depth == 0)
        writer_begin_map(call->result, NULL);
    call->connection->save = save;
    call->connection->resume = finish_save;
}

void write_actions(struct writer *result, const struct action_list *list)
{
    writer_begin_list(result, "actions");
    for (size_t i = 0; i < list->count; i++) {
        const struct action *action = &list->actions[i];
        char path[MAX_PATH_LENGTH];
        snprintf(path, sizeof path, ACTION_PREFIX "%s", action->name);
        writer_begin_map(result, NULL);
        writer_text(result, "name", action->name);
        writer_text(result, "path", path);
        writer_text(result, "type", value_type_names[action->type]);
        writer_text(result, "label", action->label);
        writer_text(result, "set", list->sets[action->set].name);
        writer_end(result);
    }
    writer_end(result);
}

/* A message starts with "FILE:LINE:", so this orders by file and then by line. */
static int compare_messages(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_messages(struct writer *result, const char *key, const struct message_list *list,
                           const char *hidden_folder)
{
    const char *sorted[MAX_LISTED_MESSAGES];
    for (size_t i = 0; i < list->count; i++)
        sorted[i] = list->messages[i];
    qsort(sorted, list->count, sizeof *sorted, compare_messages);
    writer_begin_list(result, key);
    for (size_t i = 0; i < list->count; i++)
        write_text_hiding(result, NULL, sorted[i], hidden_folder);
    writer_end(result);
}

void write_problems(struct writer *result, const struct problems *problems,
                    const char *hidden_folder)
{
    write_messages(result, "problems", &problems->mistakes, hidden_folder);
}

void write_warnings(struct writer *result, const struct problems *problems,
                    const char *hidden_folder)
{
    if (problems->warnings.count > 0)
        write_messages(result, "warnings", &problems->warnings, hidden_folder);
}

static void write_lines(struct writer *result, const char *key, const struct line_list *list,
                        const char *hidden_folder)
{
    writer_begin_list(result, key);
    for (size_t i = 0; i < list->count; i++) {
        const struct changed_line *line = &list->lines[i];
        writer_begin_map(result, NULL);
        write_text_hiding(result, "file", line->file, hidden_folder);
        writer_text(result, "section", line->section);
        writer_text(result, "key", line->key);
        writer_text(result, "value", line->value);
        writer_end(result);
    }
    writer_end(result);
}

void write_change(struct writer *result, const struct change *change, const char *hidden_folder)
{
    write_lines(result, "removed", &change->lines.removed, hidden_folder);
    write_lines(result, "added", &change->lines.added, hidden_folder);
    if (change->kept.count > 0)
        write_lines(result, "not_restored", &change->kept, hidden_folder);
    if (change->moved_from) {
        write_text_hiding(result, "moved_from", change->moved_from, hidden_folder);
        write_text_hiding(result, "moved_to", change->moved_to, hidden_folder);
    }
}

void write_chords(struct writer *result, const struct chord_list *chords,
                  const struct device_class *device_class)
{
    char *text = chord_list_format(chords, device_class);
    writer_text(result, "class", device_class->name);
    writer_text(result, "inputs", text);
    free(text);
}

void write_player_list(struct writer *result, player_set players)
{
    writer_begin_list(result, "players");
    for (; players; players &= players - 1)
        writer_integer(result, NULL, first_player(players));
    writer_end(result);
}

void tell_placement(void *data, nanoseconds time, const struct placement *placement)
{
    struct connection *connection = data;
    if (!connection->follows_assignment)
        return;
    struct writer *writer = outbox_begin_event(&connection->outbox, time, "assignment");
    writer_text(writer, "device", placement->device->id);
    write_player_list(writer, placement->players);
    writer_bool(writer, "assigned", placement->assigned);
    if (placement->is_idle)
        writer_bool(writer, "idle", true);
    outbox_end_event(&connection->outbox);
}

void answer_capture(void *data, int player, const struct capture_result *result)
{
    struct connection *connection = data;
    struct ticket ticket = connection->captures[player - 1];
    if (!ticket.wants_reply)
        return;
    struct writer *writer = outbox_begin_message(&connection->outbox);
    writer_begin_response(writer, ticket.id);
    writer_null(writer, NULL);
    if (!result) {
        writer_null(writer, NULL);
        return;
    }
    writer_begin_map(writer, NULL);
    struct chord chord = result->chord;
    write_chords(writer, &(struct chord_list){&chord, 1, 1}, result->device_class);
    writer_text(writer, "path", chord_last(&chord)->path);
    writer_text(writer, "prompt", result->prompt);
    writer_end(writer);
}
