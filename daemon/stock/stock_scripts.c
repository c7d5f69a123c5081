#include "stock_scripts.h"

#include <assert.h>

#include "alloc.h"
#include "name_limits.h"

static const char FOLDER[] = "scripts/actions";

static bool has_script(const struct stock_scripts *scripts, const char *name)
{
    for (size_t i = 0; i < scripts->count; i++) {
        if (strcmp(scripts->files[i]->name, name) == 0)
            return true;
    }
    return false;
}

static bool add_script(struct stock_scripts *scripts, const char *name, struct failure *failure)
{
    const struct stock_file *file = stock_require(FOLDER, name, "stock script", failure);
    if (!file)
        return false;
    if (has_script(scripts, name))
        return fail(failure, FAILURE_INVALID, "the stock script \"%s\" is named twice", name);
    if (scripts->count == MAX_STOCK_SCRIPTS)
        return fail(failure, FAILURE_LIMIT, "past the limit of %d stock scripts",
                    MAX_STOCK_SCRIPTS);
    scripts->files[scripts->count++] = file;
    return true;
}

bool stock_scripts_parse(const char *names, struct stock_scripts *out_scripts,
                         struct failure *failure)
{
    static const char separators[] = ", +";
    char copy[MAX_NAME + 1];
    snprintf(copy, sizeof copy, "%s", names);
    ini_lower(copy);
    *out_scripts = (struct stock_scripts){0};
    char *rest = copy;
    for (char *name = ini_next_item(&rest, separators); name;
         name = ini_next_item(&rest, separators)) {
        if (!add_script(out_scripts, name, failure))
            return false;
    }
    if (out_scripts->count == 0)
        return add_script(out_scripts, names, failure);

    /* Its bindings take the dead zone off every action, which would make the others' drift. */
    if (out_scripts->count > 1 && has_script(out_scripts, "gamepad"))
        return fail(failure, FAILURE_INVALID,
                    "the stock script \"gamepad\" stands for a whole pad, and goes with no other");
    return true;
}

/* Takes over the text, which may be NULL, and returns it with more at its end. */
static char *join(char *text, const char *separator, const char *more)
{
    if (!text)
        return alloc_text(more);
    char *joined = alloc_format("%s%s%s", text, separator, more);
    free(text);
    return joined;
}

struct ini_file *stock_scripts_bindings(const struct stock_scripts *scripts)
{
    assert(scripts->count > 0);
    char *name = NULL;
    char *text = NULL;
    for (size_t i = 0; i < scripts->count; i++) {
        const struct stock_file *bindings = stock_find("config/bindings", scripts->files[i]->name);
        assert(bindings);
        name = join(name, " + ", bindings->file);
        text = join(text, "\n", bindings->text);
    }
    struct ini_file *file = ini_create(name, text);
    free(name);
    free(text);
    return file;
}

const char *stock_script_own_set(const struct stock_file *script)
{
    /* A menu has the same buttons as the game behind it, so the two take turns. */
    if (strcmp(script->name, "menu") == 0)
        return script->name;
    return NULL;
}
