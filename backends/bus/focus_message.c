#include "focus_message.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static enum focus_state state_named(const char *name)
{
    static const char *const names[] = {
        [FOCUS_KNOWN] = "known",
        [FOCUS_GRABBED] = "grabbed",
        [FOCUS_LOCKED] = "locked",
    };
    for (enum focus_state state = FOCUS_KNOWN; state <= FOCUS_LOCKED; state++) {
        if (strcmp(name, names[state]) == 0)
            return state;
    }
    return FOCUS_UNKNOWN;
}

static bool is_program(pid_t pid, pid_t compositor)
{
    return pid > 0 && pid != compositor;
}

/* An X client in a sandbox gives the number that it has there, and some give none. */
static bool is_users_process(pid_t pid)
{
    char path[32];
    struct stat status;
    snprintf(path, sizeof path, "/proc/%d", (int)pid);
    return stat(path, &status) == 0 && status.st_uid == geteuid();
}

static bool read_windows(sd_bus_message *message, pid_t compositor, struct focus_report *report)
{
    if (sd_bus_message_enter_container(message, 'a', "v") <= 0)
        return false;
    for (;;) {
        int32_t pid;
        int result = sd_bus_message_read(message, "v", "i", &pid);
        if (result <= 0)
            return result == 0;
        if (!is_program(pid, compositor))
            continue;
        struct desktop_window *windows =
            reallocarray((void *)report->windows, report->window_count + 1, sizeof *windows);
        if (!windows)
            return false;
        windows[report->window_count++] = (struct desktop_window){.pid = pid};
        report->windows = windows;
    }
}

void focus_message_read(sd_bus_message *message, pid_t compositor, struct focus_report *out_report)
{
    const char *state;
    int32_t focused;
    int32_t number;
    int is_claimed;
    if (sd_bus_message_read(message, "siib", &state, &focused, &number, &is_claimed) <= 0 ||
        !read_windows(message, compositor, out_report)) {
        focus_message_finish(out_report);
        return;
    }
    out_report->state = state_named(state);
    if (out_report->state != FOCUS_KNOWN)
        return;
    out_report->focused_number = (uint32_t)number;
    if (is_claimed && !is_users_process(focused))
        out_report->is_nested = true;
    else if (is_program(focused, compositor))
        out_report->focused.pid = focused;
}

void focus_message_finish(struct focus_report *report)
{
    free((void *)report->windows);
    *report = (struct focus_report){.state = FOCUS_UNKNOWN};
}
