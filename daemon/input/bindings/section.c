#include "section.h"

#include "alloc.h"
#include "ini_file.h"
#include "spelling.h"

enum {
    MAX_OWN_NAME =
        64, /* of a mode or a macro, so that "macro/NAME" is no longer than an action's */
};

static const char IN[] = " in ";

static const struct {
    const char *name;
    bool takes_mode;
} kinds[SECTION_UNKNOWN] = {
    [SECTION_OF_CLASS] = {"", true},
    [SECTION_SETTINGS] = {"settings", true},
    [SECTION_REMAP] = {"remap", true},
    [SECTION_HAPTICS] = {"haptics", false},
    [SECTION_MODES] = {"modes", false},
    [SECTION_MACROS] = {"macros", false},
    [SECTION_ACTIONS] = {ACTIONS_SECTION, false},
    [SECTION_SETS] = {SETS_SECTION, false},
};

static bool is_valid_name(const char *name)
{
    size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-");
    return length > 0 && length <= MAX_OWN_NAME && !name[length] && name[0] != '-';
}

bool section_check_name(const char *noun, const char *name, struct failure *failure)
{
    if (is_valid_name(name))
        return true;
    return fail(failure, FAILURE_INVALID,
                "\"%.128s\" cannot name a %s; use up to %d letters, digits, \"_\" and \"-\"", name,
                noun, MAX_OWN_NAME);
}

/* Gives what stands before "in", and returns what follows it, or NULL. */
static const char *split(const char *name, char out_head[MAX_NAME + 1])
{
    const char *in = strstr(name, IN);
    if (!in) {
        snprintf(out_head, MAX_NAME + 1, "%s", name);
        return NULL;
    }
    snprintf(out_head, MAX_NAME + 1, "%.*s", (int)(in - name), name);
    return in + strlen(IN);
}

static enum section_kind find_kind(const char *head)
{
    if (device_class_find(head, NULL))
        return SECTION_OF_CLASS;
    if (ini_section_name(head, ACTIONS_SECTION))
        return SECTION_ACTIONS;
    enum section_kind kind = SECTION_SETTINGS;
    while (kind < SECTION_UNKNOWN && strcmp(kinds[kind].name, head) != 0)
        kind++;
    return kind;
}

struct section section_parse(const char *name)
{
    static const struct section unknown = {.kind = SECTION_UNKNOWN};
    char head[MAX_NAME + 1];
    const char *mode = split(name, head);
    enum section_kind kind = find_kind(head);
    if (kind == SECTION_UNKNOWN)
        return unknown;
    if (mode && (!kinds[kind].takes_mode || !is_valid_name(mode)))
        return unknown;
    return (struct section){kind, device_class_find(head, NULL), mode};
}

static bool refuse_head(const char *head, bool is_in_defaults, struct failure *failure)
{
    struct spelling spelling = {.typed = head};
    /*
     * A game's file is taken for a player's if its [actions] is misspelt, so that is offered too.
     */
    enum section_kind end = is_in_defaults ? SECTION_UNKNOWN : SECTION_SETS;
    for (enum section_kind kind = SECTION_SETTINGS; kind < end; kind++)
        spelling_offer(&spelling, kinds[kind].name);
    for (size_t i = 0; device_class_at(i); i++)
        spelling_offer(&spelling, device_class_at(i)->name);
    fail(failure, FAILURE_INVALID,
         "[%s] is neither a device class, %s[settings], [remap], [modes], [macros] nor [haptics]",
         head, is_in_defaults ? "[actions], [sets], " : "");
    if (strncmp(head, "action", strlen("action")) == 0)
        failure_append(failure, "; a game declares actions under [actions] or [actions SET], as in "
                                "\"jump = button\"");
    else if (strchr(head, ' '))
        failure_append(failure, "; the section of a mode is written as [gamepad in items]");
    else
        spelling_suggest(&spelling, failure);
    return false;
}

bool section_check_in_layer(const char *name, bool is_in_defaults, struct failure *failure)
{
    char head[MAX_NAME + 1];
    const char *mode = split(name, head);
    enum section_kind kind = find_kind(head);
    if (kind == SECTION_UNKNOWN)
        return refuse_head(head, is_in_defaults, failure);
    if (kind >= SECTION_ACTIONS && !is_in_defaults)
        return fail(failure, FAILURE_INVALID,
                    "[%s] belongs in a game's own bindings; a player's file can only bind the "
                    "actions that the game has",
                    head);
    if (!mode)
        return true;
    if (kind == SECTION_ACTIONS)
        return fail(failure, FAILURE_INVALID, "the actions of a set go under [actions %.128s]",
                    mode);
    if (!kinds[kind].takes_mode)
        return fail(failure, FAILURE_INVALID, "[%s] cannot depend on a mode", head);
    return section_check_name("mode", mode, failure);
}

bool section_check(const char *name, struct failure *failure)
{
    return section_check_in_layer(name, false, failure);
}
