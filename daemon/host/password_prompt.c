#include "password_prompt.h"

#include <string.h>

#include "alloc.h"
#include "processes.h"

/* These may read a password key by key, or pass keys on to a prompt that we cannot see. */
static bool changes_user(const struct process *process)
{
    static const char *const names[] = {"sudo", "su", "doas", "pkexec", "run0"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(process->name, names[i]) == 0)
            return true;
    }
    return false;
}

static bool is_no_daemon(const struct process *process)
{
    return strcmp(process->name, "interactd") != 0;
}

/* `interactctl watch` and `bind` hide what is typed too, and must not silence each other. */
static bool is_our_tool_alone(const struct process *job)
{
    return strcmp(job->name, "interactctl") == 0 &&
           process_count_children(job->pid, is_no_daemon) == 0;
}

/* Most prompts have the terminal collect a line without showing it. */
static bool asks_for_password(const struct process *shell)
{
    struct termios modes;
    if (!process_read_terminal_modes(shell, &modes) || (modes.c_lflag & ECHO))
        return false;
    struct process job;
    if (!process_read(shell->foreground_group, &job))
        return modes.c_lflag & ICANON;
    if (modes.c_lflag & ICANON)
        return !is_our_tool_alone(&job);
    return changes_user(&job);
}

bool password_prompt_is_shown(pid_t pid, dev_t own)
{
    struct pid_list shells = process_list_shells(pid);
    bool found = false;
    for (size_t i = 0; i < shells.count && !found; i++) {
        struct process shell;
        if (process_read(shells.pids[i], &shell) && shell.terminal != own)
            found = asks_for_password(&shell);
    }
    pid_list_finish(&shells);
    return found;
}
