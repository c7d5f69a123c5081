/*
 * Reads what /proc says about the user's processes: their parents, terminals and ages. That is how
 * a game is matched to the window that it runs in.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
#include <termios.h>

struct process {
    pid_t pid;
    pid_t parent;
    pid_t group;
    pid_t session;
    dev_t terminal;         /* its controlling one, or 0 */
    pid_t foreground_group; /* of that terminal */
    uint64_t start;         /* in clock ticks since the machine started */
    bool ignores_quit;      /* the signal */
    char name[16];          /* as the kernel has it, cut to 15 bytes */
};

/* All zeros is an empty list. */
struct pid_list {
    pid_t *pids;
    size_t count;
    size_t capacity;
};

/* Does nothing for 0, or for one that is listed already. */
void pid_list_add(struct pid_list *list, pid_t pid);
bool pid_list_has(const struct pid_list *list, pid_t pid);
bool pid_list_equal(const struct pid_list *a, const struct pid_list *b);
void pid_list_finish(struct pid_list *list);

/* Returns false if there is no such process. */
bool process_read(pid_t pid, struct process *out_process);

/* Steps to the parent. Returns false at the top, and leaves the process as it is. */
bool process_climb(struct process *process);

bool process_is_foreground_job(const struct process *process);

/* True if an app id such as "org.example.Game" or "Game" could be that of the process "game". */
bool process_is_named_for(const struct process *process, const char *app_id);

/* Returns the seconds for which it has run. */
double process_age(const struct process *process);

size_t process_count_children(pid_t pid, bool (*is_wanted)(const struct process *child));

/*
 * Lists its children that lead a session on a terminal, as the shell of each of its tabs does. The
 * caller finishes the list.
 */
struct pid_list process_list_shells(pid_t pid);

/* Counts those children. */
size_t process_count_terminals(pid_t pid);

/* Returns false if the shell's input is not its terminal, or cannot be opened. */
bool process_read_terminal_modes(const struct process *shell, struct termios *out_modes);

/* Whether it has that terminal open, or any with 0. tmux has each one that is attached to it. */
bool process_has_open(pid_t pid, dev_t terminal);

/* Calls back for every process of the user's. */
void processes_visit(void (*visit)(const struct process *process, void *data), void *data);
