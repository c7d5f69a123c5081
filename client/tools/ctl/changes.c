/* What a command has changed, and interactctl undo. */
#include "changes.h"

#include <string.h>

#include "commands.h"
#include "connect.h"
#include "json.h"
#include "output.h"

/* Prints "HEADING FILE:" and under it that file's lines, for each file. */
static bool print_lines(const json_t *result, const char *key, const char *heading)
{
    const json_t *lines = json_object_get(result, key);
    const char *file = "";
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const json_t *line = json_array_get(lines, i);
        if (strcmp(member_text(line, "file"), file) != 0) {
            file = member_text(line, "file");
            print_line("%s %s:", heading, file);
        }
        const char *value = member_text(line, "value");
        if (ends_with(file, "/gamecontrollerdb.txt"))
            print_line("  %s,%s", member_text(line, "key"), value);
        else
            print_line("  [%s] %s =%s%s", member_text(line, "section"), member_text(line, "key"),
                       *value ? " " : "", value);
    }
    return json_array_size(lines) > 0;
}

static bool print_move(const json_t *result)
{
    if (!json_object_get(result, "moved_from"))
        return false;
    print_line("Moved %s to %s", member_text(result, "moved_from"),
               member_text(result, "moved_to"));
    return true;
}

static bool print_loss(const json_t *result, const char *heading)
{
    bool has_lost = print_lines(result, "removed", heading);
    has_lost |= print_move(result);
    if (has_lost)
        puts("`interactctl undo` takes this back.");
    return has_lost;
}

bool print_removed(const json_t *result)
{
    return print_loss(result, "Removed from");
}

bool print_replaced(const json_t *result)
{
    return print_loss(result, "It takes the place of this, in");
}

static void print_undone(const json_t *result)
{
    bool has_changed = print_lines(result, "removed", "Removed from");
    has_changed |= print_lines(result, "added", "Put back into");
    has_changed |= print_move(result);
    print_lines(result, "not_restored", "Not put back, since you have changed it in");
    if (!has_changed)
        puts("No line has changed.");
}

int run_undo(const struct arguments *arguments)
{
    return ask(arguments, "settings.undo", NULL, print_undone);
}
