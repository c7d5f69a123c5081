#include "bridge_file.h"

#include <arpa/inet.h>
#include <math.h>
#include <string.h>

#include "alloc.h"
#include "spelling.h"

enum {
    LONGEST_HOST = 253, /* bytes */
};

struct ini_file *bridge_file_parse(const char *path, const char *text)
{
    struct ini_file *file = ini_create(path, text);
    file->free_values = true;
    ini_read(file);
    return file;
}

static bool is_host(const char *text)
{
    size_t length =
        strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-");
    return (!text[length] && length <= LONGEST_HOST) ||
           inet_pton(AF_INET6, text, &(struct in6_addr){0}) == 1;
}

static bool read_number(const struct bridge_key *key, const char *text, void *member,
                        struct failure *failure)
{
    bool whole = key->type == KEY_TYPE_WHOLE;
    double number;
    if (!ini_to_number(text, &number, NULL) || number < key->lowest || number > key->highest ||
        (whole && number != floor(number)))
        return fail(failure, FAILURE_INVALID, "\"%s\" must be a %snumber from %g to %g", key->name,
                    whole ? "whole " : "", key->lowest, key->highest);
    if (whole)
        *(int *)member = (int)number;
    else
        *(double *)member = number;
    return true;
}

static bool read_bool(const struct bridge_key *key, const char *text, bool *member,
                      struct failure *failure)
{
    if (!ini_to_bool(text, member, NULL))
        return fail(failure, FAILURE_INVALID, "\"%s\" must be yes or no", key->name);
    return true;
}

static bool read_value(const struct bridge_key *key, const char *text, void *member,
                       struct failure *failure)
{
    if (!*text)
        return fail(failure, FAILURE_INVALID, "\"%s\" has no value", key->name);
    if (key->type == KEY_TYPE_BOOL)
        return read_bool(key, text, member, failure);
    if (key->type == KEY_TYPE_WHOLE || key->type == KEY_TYPE_NUMBER)
        return read_number(key, text, member, failure);
    if (key->type == KEY_TYPE_HOST && !is_host(text))
        return fail(failure, FAILURE_INVALID,
                    "\"%s\" must be a host's name or address alone, without a scheme or a port",
                    key->name);
    *(const char **)member = text;
    return true;
}

static void refuse_key(const struct bridge_key *keys, const char *section, const char *typed,
                       struct failure *failure)
{
    struct spelling spelling = {.typed = typed};
    fail(failure, FAILURE_INVALID, "[%s] has no such key", section);
    for (const struct bridge_key *key = keys; key->name; key++) {
        if (strcmp(key->name, typed) == 0) {
            failure_append(failure, "; \"%s\" belongs in [%s]", key->name, key->section);
            return;
        }
        if (strcmp(key->section, section) == 0)
            spelling_offer(&spelling, key->name);
    }
    if (spelling.nearest) {
        spelling_suggest(&spelling, failure);
        return;
    }
    size_t listed = 0;
    for (const struct bridge_key *key = keys; key->name; key++) {
        if (strcmp(key->section, section) == 0)
            failure_append_choice(failure, listed++, key->name);
    }
}

static bool read_line(const struct bridge_key *keys, const char *section,
                      const struct ini_line *line, void *data, struct failure *failure)
{
    for (const struct bridge_key *key = keys; key->name; key++) {
        if (strcmp(key->section, section) == 0 && strcmp(key->name, line->key) == 0)
            return read_value(key, line->value, (char *)data + key->offset, failure);
    }
    refuse_key(keys, section, line->key, failure);
    return false;
}

void bridge_file_read_line(const struct bridge_key *keys, const char *section,
                           const struct ini_file *file, const struct ini_line *line, void *data,
                           struct problems *problems)
{
    struct failure failure;
    if (!read_line(keys, section, line, data, &failure) || !ini_check_unique(line, &failure))
        problems_add(problems, file->file, line->line, failure.message);
}

static bool has_section(const struct bridge_key *keys, const char *section)
{
    while (keys->name && strcmp(keys->section, section) != 0)
        keys++;
    return keys->name != NULL;
}

static bool check_section(const struct bridge_format *format, const char *section,
                          struct failure *failure)
{
    const struct bridge_key *keys = format->keys;
    bool known = has_section(keys, section);
    fail(failure, FAILURE_INVALID, "there is no such section; choose from:");
    for (size_t i = 0; keys[i].name; i++) {
        if (i == 0 || strcmp(keys[i].section, keys[i - 1].section) != 0)
            failure_append(failure, " [%s]", keys[i].section);
    }
    for (const char *const *word = format->own_sections; word && *word; word++) {
        known |= ini_section_name(section, *word) != NULL;
        failure_append(failure, " [%s NAME]", *word);
    }
    return known;
}

void bridge_file_read(const struct bridge_format *format, const struct ini_file *file, void *data,
                      struct problems *problems)
{
    struct failure failure;
    problems_add_all(problems, &file->problems);
    for (size_t i = 0; i < file->section_count; i++) {
        if (!check_section(format, file->sections[i].name, &failure))
            problems_add(problems, file->file, file->sections[i].line, failure.message);
    }
    for (size_t i = 0; i < file->count; i++) {
        const struct ini_line *line = &file->lines[i];
        if (has_section(format->keys, line->section))
            bridge_file_read_line(format->keys, line->section, file, line, data, problems);
    }
    for (const struct bridge_key *key = format->keys; key->name; key++) {
        if (!key->required || ini_find(file, key->section, key->name))
            continue;
        fail(&failure, FAILURE_INVALID, "%s: [%s] needs a line \"%s = ...\"", file->file,
             key->section, key->name);
        problems_add_message(problems, failure.message);
    }
    if (format->read)
        format->read(data, file, problems);
}
