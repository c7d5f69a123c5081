#include "history_record.h"

#include "alloc.h"

char *history_record_format(const struct history_record *record)
{
    if (record->kind == STEP_MOVED)
        return alloc_format("moved %s %s\n", record->name, record->target);
    if (record->kind == STEP_CREATED)
        return alloc_format("created %s\n%s", record->name, record->after);
    return alloc_format("edited %zu %s\n%.*s%s", record->before_length, record->name,
                        (int)record->before_length, record->before, record->after);
}

/* Moves past a word and the character `end`. Returns false if either is missing, or too long. */
static bool take_word(const char **text, char end, char out_word[MAX_PATH_LENGTH])
{
    size_t length = strcspn(*text, " \n");
    if (length == 0 || length >= MAX_PATH_LENGTH || (*text)[length] != end)
        return false;
    snprintf(out_word, MAX_PATH_LENGTH, "%.*s", (int)length, *text);
    *text += length + 1;
    return true;
}

/* Refuses a name that could lead out of the settings folder. */
static bool take_name(const char **text, char end, char out_name[MAX_PATH_LENGTH])
{
    if (!take_word(text, end, out_name))
        return false;
    return out_name[0] != '/' && out_name[0] != '.' && !strstr(out_name, "/.");
}

static bool parse_edit(const char *text, struct history_record *record)
{
    char digits[MAX_PATH_LENGTH];
    if (!take_word(&text, ' ', digits) || !take_name(&text, '\n', record->name))
        return false;
    char *end;
    record->before_length = strtoul(digits, &end, 10);
    if (*end || record->before_length > strlen(text))
        return false;
    record->before = text;
    record->after = text + record->before_length;
    return true;
}

bool history_record_parse(const char *text, struct history_record *out_record)
{
    *out_record = (struct history_record){.before = "", .after = ""};
    char kind[MAX_PATH_LENGTH];
    if (!take_word(&text, ' ', kind))
        return false;
    if (strcmp(kind, "edited") == 0) {
        out_record->kind = STEP_EDITED;
        return parse_edit(text, out_record);
    }
    if (strcmp(kind, "moved") == 0) {
        out_record->kind = STEP_MOVED;
        return take_name(&text, ' ', out_record->name) &&
               take_name(&text, '\n', out_record->target);
    }
    if (strcmp(kind, "created") != 0 || !take_name(&text, '\n', out_record->name))
        return false;
    out_record->kind = STEP_CREATED;
    out_record->after = text;
    return true;
}
