/*
 * Follows a compositor on the session bus, in which some JavaScript of ours runs. That sends
 * Changed, of the interface below, as a signal or as a call, and to us alone. Its arguments are:
 *
 *     s   "known"; "grabbed" while the compositor itself takes the keys; "locked"; or "unknown"
 *     i   the process of the focused window, or 0
 *     i   a number for that window, which is not 0 and stays the same; or 0
 *     b   true if the process is only what an X client says of itself
 *     av  the process of each window, as an i
 *
 * Nothing here waits for the bus, or makes it start a program.
 */
#pragma once

#include <systemd/sd-bus.h>

#include "desktop.h"

#define FOCUS_INTERFACE "interact.Focus1"
#define FOCUS_PATH "/interact/Focus1"

struct compositor;

struct compositor_kind {
    const char *bus_name;

    /* Where it has the method GetActive and the signal ActiveChanged of its lock screen. */
    const char *lock_path;
    const char *lock_interface;
    /* Changed tells of the lock too. The two above then count only while Changed cannot tell. */
    bool reports_lock;

    /* Makes it send the present state. It is called again for a compositor that has restarted. */
    void (*greet)(struct compositor *compositor);

    /* Says that it has sent its state. May be NULL. */
    void (*note_report)(struct compositor *compositor);
};

/* Its members are for reading. */
struct compositor {
    const struct compositor_kind *kind;
    struct backend_host *host;
    sd_bus *bus; /* NULL once it is lost */
    struct backend_watch *watch;

    char owner[SD_BUS_MAXIMUM_NAME_LENGTH + 1]; /* its connection, or "" while it is not running */
    pid_t pid;
    bool shares_pids; /* the daemon is in no sandbox that numbers processes in its own way */
    bool is_locked;
    bool has_answered;
    struct focus_report report; /* the last that it sent, or that it cannot tell */
};

/* Returns false if there is no session bus. Then there is nothing to finish. */
bool compositor_init(struct compositor *compositor, const struct compositor_kind *kind,
                     struct backend_host *host);
void compositor_finish(struct compositor *compositor);

/*
 * Calls one of its methods, with arguments as for sd_bus_message_append(). The handler may be NULL.
 * It gets the compositor as its data, and must check the reply with compositor_is_sender_of().
 */
void compositor_call(struct compositor *compositor, const char *path, const char *interface,
                     const char *method, sd_bus_message_handler_t on_reply, const char *types, ...);

/* Asks the bus for a name, which any number of daemons may wait for. Later calls find that done. */
void compositor_queue_for_name(struct compositor *compositor, const char *name);

/* True if the message is from the compositor that runs now. Any program could send us one. */
bool compositor_is_sender_of(const struct compositor *compositor, sd_bus_message *message);

/* Reports a message with the arguments of Changed. Any other means that it cannot tell. */
void compositor_take_state(struct compositor *compositor, sd_bus_message *message);

/* Reports that it cannot tell, unless the screen is locked. */
void compositor_give_up(struct compositor *compositor);
