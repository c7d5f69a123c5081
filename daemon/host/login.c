/*
 * A user unit belongs to no login session, so all of the user's that have a seat are asked about.
 * Nothing here waits for the bus.
 */
#include "login.h"

#include <assert.h>
#include <poll.h>
#include <systemd/sd-bus.h>
#include <unistd.h>

#include "alloc.h"
#include "desktops.h"
#include "log.h"
#include "peer.h"

#define LOGIND "org.freedesktop.login1"
#define MANAGER_PATH "/org/freedesktop/login1"

/* From worst to best; the user's best session counts. */
enum presence {
    PRESENCE_UNKNOWN,
    PRESENCE_SWITCHED_AWAY,
    PRESENCE_LOCKED,
    PRESENCE_THERE,
};

/* What the user's sessions amount to. */
struct sessions {
    enum presence presence;
    uint32_t active_console; /* its number, if the active one is a text login; or 0 */
    bool has_inactive;
};

struct login {
    struct host *host;
    sd_bus *bus;
    uv_poll_t *poll;
    struct sessions sessions;
    bool asleep;

    /* A survey asks logind for the user's sessions, and then for the state of each. */
    unsigned open_questions; /* 0 unless one is under way */
    struct sessions found;   /* so far */
    bool outdated;           /* something has changed since it began, so another must follow */
};

static void start_survey(struct login *login);

/* Returns NULL while the user is there, or may be. */
static const char *reason_for_absence(const struct login *login)
{
    if (login->asleep)
        return "suspended";
    if (login->sessions.presence == PRESENCE_LOCKED)
        return "locked";
    if (login->sessions.presence == PRESENCE_SWITCHED_AWAY)
        return "switched_away";
    return NULL;
}

static void tell_service(const struct login *login)
{
    login->host->switched_to_console = 0;
    if (login->sessions.has_inactive)
        login->host->switched_to_console = login->sessions.active_console;
    desktop_set_locate_again(login->host->desktops);
    service_set_away(&login->host->service, reason_for_absence(login), host_now());
}

static void close_question(struct login *login)
{
    assert(login->open_questions > 0);
    login->open_questions--;
    if (login->open_questions > 0)
        return;
    login->sessions = login->found;
    tell_service(login);
    if (login->outdated)
        start_survey(login);
}

struct session_state {
    int is_active;
    int is_locked;
    uint32_t console;
    const char *type; /* in the reply */
};

/* Returns false for a property that it has not read. */
static bool read_property(sd_bus_message *reply, const char *name, struct session_state *state)
{
    if (strcmp(name, "Active") == 0)
        return sd_bus_message_read(reply, "v", "b", &state->is_active) > 0;
    if (strcmp(name, "LockedHint") == 0)
        return sd_bus_message_read(reply, "v", "b", &state->is_locked) > 0;
    if (strcmp(name, "VTNr") == 0)
        return sd_bus_message_read(reply, "v", "u", &state->console) > 0;
    if (strcmp(name, "Type") == 0)
        return sd_bus_message_read(reply, "v", "s", &state->type) > 0;
    return false;
}

static bool read_session(sd_bus_message *reply, struct session_state *out_state)
{
    *out_state = (struct session_state){.type = ""};
    if (sd_bus_message_is_method_error(reply, NULL) ||
        sd_bus_message_enter_container(reply, 'a', "{sv}") <= 0)
        return false;
    const char *name;
    while (sd_bus_message_enter_container(reply, 'e', "sv") > 0 &&
           sd_bus_message_read(reply, "s", &name) > 0) {
        if (!read_property(reply, name, out_state))
            sd_bus_message_skip(reply, "v");
        sd_bus_message_exit_container(reply);
    }
    return true;
}

static enum presence presence_in(const struct session_state *state)
{
    if (!state->is_active)
        return PRESENCE_SWITCHED_AWAY;
    if (state->is_locked)
        return PRESENCE_LOCKED;
    return PRESENCE_THERE;
}

static void count_session(struct sessions *sessions, const struct session_state *state)
{
    if (presence_in(state) > sessions->presence)
        sessions->presence = presence_in(state);
    if (state->is_active && strcmp(state->type, "tty") == 0)
        sessions->active_console = state->console;
    sessions->has_inactive |= !state->is_active;
}

static int on_session(sd_bus_message *reply, void *data, sd_bus_error *error)
{
    struct login *login = data;
    struct session_state state;
    if (read_session(reply, &state))
        count_session(&login->found, &state);
    close_question(login);
    return 0;
}

static void ask_about_session(struct login *login, const char *path)
{
    int result =
        sd_bus_call_method_async(login->bus, NULL, LOGIND, path, "org.freedesktop.DBus.Properties",
                                 "GetAll", on_session, login, "s", LOGIND ".Session");
    if (result >= 0)
        login->open_questions++;
}

static int on_sessions(sd_bus_message *reply, void *data, sd_bus_error *error)
{
    struct login *login = data;
    bool listed = !sd_bus_message_is_method_error(reply, NULL) &&
                  sd_bus_message_enter_container(reply, 'a', "(susso)") > 0;
    login->host->service.follows_login = listed;
    uint32_t user;
    const char *seat;
    const char *path;
    while (listed && sd_bus_message_read(reply, "(susso)", NULL, &user, NULL, &seat, &path) > 0) {
        if (user == geteuid() && *seat)
            ask_about_session(login, path);
    }
    close_question(login);
    return 0;
}

static void start_survey(struct login *login)
{
    login->outdated = login->open_questions > 0;
    if (login->outdated)
        return;
    login->found = (struct sessions){0};
    int result = sd_bus_call_method_async(login->bus, NULL, LOGIND, MANAGER_PATH, LOGIND ".Manager",
                                          "ListSessions", on_sessions, login, "");
    if (result >= 0)
        login->open_questions = 1;
}

static int on_signal(sd_bus_message *message, void *data, sd_bus_error *error)
{
    struct login *login = data;
    int asleep;
    if (sd_bus_message_is_signal(message, LOGIND ".Manager", "PrepareForSleep") &&
        sd_bus_message_read(message, "b", &asleep) > 0) {
        login->asleep = asleep;
        if (asleep)
            tell_service(login);
    }
    /* A new logind would never say that its predecessor's sleep has ended. */
    if (sd_bus_message_is_signal(message, NULL, "NameOwnerChanged"))
        login->asleep = false;
    start_survey(login);
    return 0;
}

static void free_poll(uv_handle_t *poll)
{
    free(poll);
}

static void close_bus(struct login *login)
{
    if (login->poll)
        uv_close((uv_handle_t *)login->poll, free_poll);
    sd_bus_close_unref(login->bus);
    login->host->service.follows_login = false;
    *login = (struct login){.host = login->host};
}

static void on_ready(uv_poll_t *poll, int status, int events);

/* Handles all that has come. Returns the poll events to wait for, or a negative errno. */
static int read_bus(sd_bus *bus)
{
    for (;;) {
        int result = sd_bus_process(bus, NULL);
        if (result < 0)
            return result;
        if (result == 0)
            return sd_bus_get_events(bus);
    }
}

static void process(struct login *login)
{
    int events = read_bus(login->bus);
    if (events < 0) {
        log_line(
            "lost the system bus, so a locked screen goes unnoticed until the next game starts");
        close_bus(login);
        tell_service(login);
        return;
    }
    int wanted = UV_READABLE;
    if (events & POLLOUT)
        wanted |= UV_WRITABLE;
    uv_poll_start(login->poll, wanted, on_ready);
}

static void on_ready(uv_poll_t *poll, int status, int events)
{
    struct login *login = poll->data;
    process(login);
    host_settle(login->host);
}

static bool subscribe(struct login *login)
{
    static const char *const matches[] = {
        "type='signal',sender='" LOGIND "',interface='" LOGIND ".Manager'",
        "type='signal',sender='" LOGIND "',member='PropertiesChanged',arg0='" LOGIND ".Session'",
        "type='signal',sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='" LOGIND "'",
    };
    for (size_t i = 0; i < COUNT_OF(matches); i++) {
        if (sd_bus_add_match_async(login->bus, NULL, matches[i], on_signal, NULL, login) < 0)
            return false;
    }
    return true;
}

void login_retry(struct login *login)
{
    if (!login || login->bus)
        return;
    if (sd_bus_open_system(&login->bus) < 0 || !subscribe(login)) {
        close_bus(login);
        return;
    }
    login->poll = alloc_zeroed(1, sizeof *login->poll);
    login->poll->data = login;
    uv_poll_init(&login->host->loop, login->poll, sd_bus_get_fd(login->bus));
    start_survey(login);
    uv_poll_start(login->poll, UV_READABLE | UV_WRITABLE, on_ready);
}

struct login *login_create(struct host *host)
{
    struct login *login = alloc_zeroed(1, sizeof *login);
    login->host = host;
    login_retry(login);
    return login;
}

void login_destroy(struct login *login)
{
    if (login)
        close_bus(login);
    free(login);
}
