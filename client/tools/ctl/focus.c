#include "focus.h"

#include <stdlib.h>
#include <string.h>

#include "findings.h"
#include "json.h"
#include "output.h"

static bool is_in_state(const json_t *focus, const char *state)
{
    return text_is(focus, "state", state);
}

static char *describe_holder(const json_t *focus)
{
    const char *program = member_text(focus, "program");
    int pid = integer_at(focus, "pid");
    if (is_in_state(focus, "locked"))
        return format_text("the lock screen");
    if (is_in_state(focus, "grabbed"))
        return format_text("a lock screen, launcher or menu that has taken the keyboard");
    if (pid)
        return format_text("%s (pid %d)", program, pid);
    if (*program)
        return format_text("the window named \"%s\"", program);
    return format_text("no window");
}

char *describe_focus(const json_t *status)
{
    const json_t *focus = json_object_get(status, "focus");
    if (!json_object_get(focus, "source"))
        return format_text("no desktop tells, so each game's own word counts");
    char *holder = describe_holder(focus);
    char *text = format_text("%s, as the desktop %s tells", holder, member_text(focus, "source"));
    free(holder);
    return text;
}

void examine_focus(json_t *findings, const json_t *status)
{
    char *text = describe_focus(status);
    bool is_on_desktop = getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
    if (json_object_get(json_object_get(status, "focus"), "source") || !is_on_desktop)
        add_finding(findings, "focus", LEVEL_OK, NULL, "%s", text);
    else
        add_finding(findings, "focus", LEVEL_NOTE,
                    "under GNOME, run `interactctl service enable` and log in again; X11, "
                    "Plasma and wlroots compositors such as sway need nothing",
                    "%s", text);
    free(text);
}
