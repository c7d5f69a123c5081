#include "binding_tables.h"

#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "output.h"
#include "table.h"

/* Returns a copy of a line, which names its place if it is the user's own. */
static json_t *line_to_row(const json_t *line, const char *value_key)
{
    json_t *row = checked(json_deep_copy(line));
    if (!*member_text(line, value_key))
        json_object_set_new(row, value_key, json_string("(none)"));
    if (flag_at(line, "custom"))
        json_object_set_new(
            row, "from",
            json_sprintf("%s:%d", member_text(line, "file"), integer_at(line, "line")));
    return row;
}

/* A line that binds nothing is of interest only if the user has written it. */
static void add_bindings(json_t *rows, const json_t *lines)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (*member_text(line, "inputs") || flag_at(line, "custom"))
            json_array_append_new(rows, line_to_row(line, "inputs"));
    }
}

static bool has_row(const json_t *rows, const char *action)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const char *key = member_text(json_array_get(rows, i), "action");
        if (strcspn(key, ".") == strlen(action) && starts_with(key, action))
            return true;
    }
    return false;
}

/* There is an action for each key and mouse input, and few of those are ever bound. */
static bool is_key_or_mouse(const json_t *action)
{
    const char *name = member_text(action, "name");
    return flag_at(action, "virtual") &&
           (starts_with(name, "keyboard/") || starts_with(name, "mouse/"));
}

static void print_unbound(const json_t *actions, const json_t *rows)
{
    char *names = NULL;
    bool are_virtual = true;
    for (size_t i = 0; i < json_array_size(actions); i++) {
        const json_t *action = json_array_get(actions, i);
        const char *name = member_text(action, "name");
        if (is_key_or_mouse(action) || has_row(rows, name))
            continue;
        char *longer = format_text("%s%s%s", text_or(names, ""), names ? ", " : "", name);
        free(names);
        names = longer;
        are_virtual &= flag_at(action, "virtual");
    }
    if (names) {
        putchar('\n');
        print_line("%s: %s", are_virtual ? "Unused on the virtual pad" : "Not bound", names);
    }
    free(names);
}

/* Such a line is part of the game, and no player can change it. */
static bool is_declaration(const json_t *line)
{
    const char *section = member_text(line, "section");
    return strcmp(section, "actions") == 0 || starts_with(section, "actions ") ||
           strcmp(section, "sets") == 0;
}

static void print_other_lines(const json_t *lines)
{
    json_t *rows = checked(json_array());
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (!is_declaration(line))
            json_array_append_new(rows, line_to_row(line, "value"));
    }
    if (json_array_size(rows) > 0) {
        putchar('\n');
        print_table(rows, (const char *[]){"key", "section", "value", "from", NULL});
    }
    json_decref(rows);
}

static void print_listing(const json_t *listing)
{
    const json_t *actions = json_object_get(listing, "actions");
    print_line("%s, profile %s", nonempty_or(member_text(listing, "app"), "Every game"),
               member_text(listing, "profile"));
    json_t *rows = checked(json_array());
    add_bindings(rows, json_object_get(listing, "bindings"));
    add_bindings(rows, json_object_get(listing, "commands"));
    if (json_array_size(rows) > 0)
        print_table(rows, (const char *[]){"action", "class", "inputs", "from", NULL});
    else if (json_array_size(actions) == 0)
        puts("Nothing is bound. A game's own bindings show once it has run.");
    print_unbound(actions, rows);
    json_decref(rows);
    print_other_lines(json_object_get(listing, "settings"));
    print_problems(listing);
}

void print_listings(const json_t *listings)
{
    for (size_t i = 0; i < json_array_size(listings); i++) {
        if (i > 0)
            putchar('\n');
        print_listing(json_array_get(listings, i));
    }
}
