#include "own_script_slips.h"

#include <stdio.h>

#include "inputs.h"
#include "path_mentions.h"
#include "spelling.h"

bool action_name_is_known(const struct action_list *actions, const char *name)
{
    char start[MAX_NAME + 1];
    for (size_t length = 1; length <= MAX_NAME && name[length - 1]; length++) {
        start[length - 1] = name[length - 1];
        start[length] = '\0';
        bool ends_here = name[length] == '\0' || name[length] == '/' || name[length] == '.';
        if (ends_here && action_list_find_exact(actions, start))
            return true;
    }
    return false;
}

static void check_action(const struct ini_file *file, enum own_script_kind kind,
                         const struct action_list *actions, const struct path_mention *mention,
                         struct problems *problems)
{
    const char *name = action_path_name(mention->path);
    if (actions->count == 0 || mention->is_tested || action_name_is_known(actions, name))
        return;
    struct spelling spelling = {.typed = name};
    for (size_t i = 0; i < actions->count; i++)
        spelling_offer(&spelling, actions->actions[i].name);
    struct failure failure;
    fail(&failure, FAILURE_NOT_FOUND, "the game has no action \"%.128s\"", name);
    spelling_suggest(&spelling, &failure);
    if (kind == OWN_SCRIPT_FOR_ONE_GAME)
        problems_add(problems, file->file, mention->line, failure.message);
    else if (spelling_is_slip(&spelling))
        problems_warn(problems, file->file, mention->line, failure.message);
}

static bool is_about_input(const char *path)
{
    const char *last = strrchr(path, '/');
    if (!last)
        return false;
    if (strcmp(last, "/description") != 0 && strcmp(last, "/icon") != 0 &&
        strcmp(last, "/picture") != 0)
        return false;
    char subject[MAX_PATH_LENGTH + 1];
    snprintf(subject, sizeof subject, "%.*s", (int)(last - path), path);
    return input_find_path(subject, &(struct input_address){0});
}

/* It only warns, since the script may go on to make a whole path of the string. */
static void check_input(const struct ini_file *file, const struct path_mention *mention,
                        struct problems *problems)
{
    if (!strstr(mention->path, "/input/") || is_about_input(mention->path))
        return;
    struct failure failure;
    if (!input_parse_path(mention->path, &(struct input_address){0}, &failure))
        problems_warn(problems, file->file, mention->line, failure.message);
}

void own_script_find_slips(const struct ini_file *file, enum own_script_kind kind,
                           const struct action_list *actions, struct problems *problems)
{
    struct path_mentions mentions;
    path_mentions_init(&mentions, file->text);
    for (size_t i = 0; i < mentions.count; i++) {
        const struct path_mention *mention = &mentions.list[i];
        if (action_path_name(mention->path))
            check_action(file, kind, actions, mention, problems);
        else if (path_has_prefix(mention->path, "/dev"))
            check_input(file, mention, problems);
    }
    path_mentions_finish(&mentions);
}
