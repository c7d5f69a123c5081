#include "results.h"

#include "alloc.h"
#include "name_order.h"
#include "text_stream.h"

void write_text_hiding(struct writer *writer, const char *key, const char *text, const char *folder)
{
    if (!folder || !*folder) {
        writer_text(writer, key, text);
        return;
    }
    struct text_stream *out = text_open();
    for (const char *found; (found = strstr(text, folder));) {
        text_put_bytes(out, text, (size_t)(found - text));
        text = found + strlen(folder);
        if (*text == '/')
            text++;
        else
            text_put(out, "the settings folder");
    }
    text_put(out, text);
    char *shown = text_close(out);
    writer_text(writer, key, shown);
    free(shown);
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
        if (action->is_virtual)
            writer_bool(result, "virtual", true);
        writer_end(result);
    }
    writer_end(result);
}

static void write_messages(struct writer *result, const char *key, const struct message_list *list,
                           const char *hidden_folder)
{
    const char *sorted[MAX_LISTED_MESSAGES];
    for (size_t i = 0; i < list->count; i++)
        sorted[i] = list->messages[i];
    /* A message starts with "FILE:LINE:", so this orders by file and then by line. */
    qsort(sorted, list->count, sizeof *sorted, name_compare_items);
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

void write_player_list(struct writer *result, player_set players)
{
    writer_begin_list(result, "players");
    for (; players; players &= players - 1)
        writer_integer(result, NULL, first_player(players));
    writer_end(result);
}
